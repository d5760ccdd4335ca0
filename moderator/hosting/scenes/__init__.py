"""Several scenes in one game: their rounds, their waiting orders and their posts."""
