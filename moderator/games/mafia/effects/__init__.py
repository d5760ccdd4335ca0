"""What actions and triggers can do. Importing this registers them all."""

from moderator.games.mafia.effects import allegiance, knowledge, life, steering

__all__ = ["allegiance", "knowledge", "life", "steering"]
