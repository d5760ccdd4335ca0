"""The orders of a character on a map: the shared reader, and the dungeon's own warnings."""
