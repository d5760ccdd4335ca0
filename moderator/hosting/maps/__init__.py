"""Hosts' own maps, as text and from Tiled."""
