"""A whole game on the practice board, played by the bot against itself."""
