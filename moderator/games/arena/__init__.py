"""The Arena: a team skirmish played with areas of effect. See docs/arena.md."""

from moderator.games.arena.ruleset import Arena

RULESET = Arena
