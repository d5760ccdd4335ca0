"""What a host changes or takes back: a seat, a turn, the deal or the game."""
