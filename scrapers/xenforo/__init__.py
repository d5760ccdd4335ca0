"""XenForo 2, through its REST API."""
