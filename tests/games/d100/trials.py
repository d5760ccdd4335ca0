"""What the game's tests share."""

import json
from functools import cache
from pathlib import Path

from moderator import games
from moderator.engine.datafiles import read_toml
from moderator.engine.dice import Dice
from moderator.engine.scenario import play

SCENARIOS = Path(__file__).parents[2] / "scenarios" / "d100"
RULES = games.load("d100")


@cache
def _rules(settings):
    return games.load("d100", json.loads(settings)) if settings != "{}" else RULES


def reports(document):
    return play(document, "test", lambda _, settings: _rules(json.dumps(settings)), float)


def scenario(name):
    return read_toml(SCENARIOS / f"{name}.toml")


def position(**tables):
    """The state and the roster."""
    return RULES.stage().position(tables, Dice(b"key", "main", 0), "test")
