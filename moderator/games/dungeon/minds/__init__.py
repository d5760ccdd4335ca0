"""Whoever acts without orders: monsters, familiars and runners. See docs/dungeon-monsters.md."""
