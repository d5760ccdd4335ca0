"""SMF 2.1, in Curve2 or a theme built on it."""
