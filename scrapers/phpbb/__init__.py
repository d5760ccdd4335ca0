"""phpBB 3.3, in prosilver or a style built on it."""
