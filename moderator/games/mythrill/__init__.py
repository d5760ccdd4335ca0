"""Battle for Mythrill Hall. The rules are the files in data/; see docs/rules-data.md."""

from moderator.games.mythrill.ruleset import Mythrill

RULESET = Mythrill
