"""Characters: making one, its growth by XP, its cards and what it carries."""
