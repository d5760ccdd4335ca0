"""The kinds of table in the dungeon's data. docs/dungeon-data.md describes them."""
