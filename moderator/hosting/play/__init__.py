"""A turn, from its orders to its newspaper."""
