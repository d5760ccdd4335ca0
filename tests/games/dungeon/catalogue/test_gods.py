"""Every miracle and rule of piety has a scenario that fails without it, and a host can add more."""

import re
import tomllib
from pathlib import Path

import pytest

from moderator import games
from moderator.engine.datafiles import read_toml
from moderator.engine.scenario import play, turn_by_turn
from moderator.games.dungeon.faith.entries import Deity
from moderator.games.dungeon.orders import perils
from tests.games.dungeon.catalogue.sections import rules
from tests.games.dungeon.catalogue.test_coverage import SHOWN, without

DEITIES = rules().rulebook.all(Deity).values()
KEYS = [key for deity in DEITIES for key in (*deity.powers, *deity.traits)]
PAGE = Path(__file__).parents[4] / "docs" / "dungeon-gods.md"

# The rest brings 4 piety and the prayer 3. The miracle costs 10, and heals 2 + 3.
FOLLOWER = """
game = "dungeon"
map = ".."
chance = "succeed"
rolls = [2, 3]

[players.Ann]
at = "A1"
hp = 1
max_hp = 30
faith = { deity = "hearth", piety = 5 }
items = [
    { item = "ember", marks = { bound = "Ann" } },
    { item = "dried_meat", numbers = { heals = 4 } },
]

[[turns]]
orders = { Ann = "rest" }

[[turns]]
orders = { Ann = "pray" }

[[turns]]
orders = { Ann = "invoke Warmth" }
expect = { Ann = { hp = 10, faith = { piety = 2 } } }
"""


def test_there_are_nine_miracles_and_nine_rules_of_piety():
    assert len(set(KEYS)) == 9 + 9


@pytest.mark.parametrize("key", KEYS)
def test_the_scenario_fails_without_its_entry(key, monkeypatch):
    file, hollow = SHOWN[key], without(key)
    monkeypatch.setattr(perils, "trials", lambda *order: [])
    reports = turn_by_turn(read_toml(file), file.name, lambda *_: hollow, clock=float)
    subjects = (wrong.subject for report in reports for wrong in report.mismatches)
    assert any("refused" not in one for one in subjects), f"{file.name} passes without {key}"


def test_the_manuals_deity_answers_its_follower():
    example = re.search(r"```toml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]
    tables = tomllib.loads(FOLLOWER) | {"settings": {"house_rules": tomllib.loads(example)}}
    reports = play(tables, "follower", games.load, float)
    assert [wrong for report in reports for wrong in report.mismatches] == []
