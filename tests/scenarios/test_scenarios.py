"""Plays every scenario file in this folder."""

import json
from functools import cache
from pathlib import Path

import pytest

from moderator import games
from moderator.engine.datafiles import read_toml
from moderator.engine.scenario import play

FOLDER = Path(__file__).parent
EXAMPLES = FOLDER.parents[2] / "shared" / "scenarios"


@cache
def ruleset(game, settings):
    return games.load(game, json.loads(settings))


def load(game, settings):
    """Loading the rules takes longer than playing a scenario, and most share their settings."""
    return ruleset(game, json.dumps(settings))


def mismatches(file):
    reports = play(read_toml(file), file.name, load, clock=float)
    assert reports, "it has no turns"
    return [(turn, wrong) for turn, report in enumerate(reports, 1) for wrong in report.mismatches]


@pytest.mark.parametrize(
    "file", sorted(FOLDER.rglob("*.toml")), ids=lambda file: str(file.relative_to(FOLDER))
)
def test_scenario(file):
    assert mismatches(file) == []


@pytest.mark.parametrize("game", games.names())
def test_the_example_that_defines_the_format(game):
    if not (example := EXAMPLES / f"{game}.toml").exists():
        pytest.skip("the reference material is absent")
    assert mismatches(example) == []
