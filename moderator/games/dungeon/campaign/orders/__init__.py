"""Orders that are no part of a round on a map: from a player's words to requests, and back."""
