"""The town siege. The rules' figures are the files in data/; see docs/siege.md."""

from moderator.games.siege.ruleset import Siege

RULESET = Siege
