"""MyBB 1.8, in its default theme or one built on it."""
