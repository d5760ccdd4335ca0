"""A host may call a power anything, even a word that orders use for something else."""

import pytest

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.orders import Said

RULES = games.load("arena")
NAMES = "Zap Blast Fire Hit Heal Wall Line Trail Floor Drop Push Charge Path Lava X"


@pytest.mark.parametrize(
    ("area", "aim"),
    [
        ("Line [5]", "to C2"),
        ("Sphere [5]{1}", "on C2"),
        ("Range (5)", "Bob"),
        ("Trail [5]", "B2 C2"),
    ],
)
def test_a_powers_name_comes_before_any_other_meaning(area, aim):
    missed = []
    for name in NAMES.split():
        ann = {"at": "A2", "powers": {name: {"area": area, "potency": 1}}}
        tables = {"map": "....\n....", "players": {"Ann": ann, "Bob": {"at": "C2"}}}
        dice = Dice(b"", "main", 1)
        state, roster = RULES.stage().position(tables, dice, "test")
        heard = RULES.read_orders(state, "Ann", Said(f"{name} {aim}"), roster)
        after = RULES.resolve(state, heard.orders, dice).state
        if heard.refusal or after.field.units["Bob"].hp != 19:
            missed.append(name)
    assert missed == []


@pytest.mark.parametrize("aliases", ["Cleaver", ["Cleaver"]])
def test_one_alias_needs_no_list(aliases):
    rules = games.load("arena", {"house_rules": {"power": {"sword": {"aliases": aliases}}}})
    tables = {"map": "..", "players": {"Ann": {"at": "A1"}, "Bob": {"at": "B1"}}}
    state, roster = rules.stage().position(tables, Dice(b"", "main", 1), "test")
    by_alias, by_name = (
        rules.read_orders(state, "Ann", Said(f"{name} Bob"), roster).orders
        for name in ("Cleaver", "Sword")
    )
    assert by_alias == by_name != []
