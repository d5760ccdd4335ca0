"""What a game leaves behind: seals, the archive, explanations and `mod verify`."""
