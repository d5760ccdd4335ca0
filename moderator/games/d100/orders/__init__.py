"""A player's words: standing orders are read here, and the rest by the reader that grids share."""
