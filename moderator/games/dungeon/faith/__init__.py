"""The deities: covenants, piety and miracles. See docs/dungeon-gods.md."""
