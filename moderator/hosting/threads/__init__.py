"""A game's threads: the opening post, side threads and moves."""
