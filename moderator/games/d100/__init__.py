"""The card-and-dice game. The rules' figures are the files in data/; see docs/d100.md."""

from moderator.games.d100.ruleset import D100

RULESET = D100
