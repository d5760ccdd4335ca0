"""What a host does: sign-ups, turns, votes, letters and seats."""
