"""Classic Mafia. The roles are the files in data/; see docs/mafia.md."""

from moderator.games.mafia.ruleset import Mafia

RULESET = Mafia
