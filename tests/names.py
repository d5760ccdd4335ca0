class Names(dict):
    """In a scenario, a seat is its player's name."""

    def __missing__(self, seat):
        return seat
