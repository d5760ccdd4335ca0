"""The dungeon crawl. The rules' figures are the files in data/; see docs/dungeon.md."""

from moderator.games.dungeon.ruleset import Dungeon

RULESET = Dungeon
