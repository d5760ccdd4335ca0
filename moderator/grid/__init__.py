"""Boards of squares, and what stands on them."""
