"""What the adapters that call a forum's API with a key share."""
