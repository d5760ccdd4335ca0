"""Between fights: time, rests and needs; checks; gifts; and the host's hand on the story."""
