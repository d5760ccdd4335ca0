"""Every defence against every type of damage, and against what pierces it.

The blow is 2, and every dodge and doubling comes up.
"""

from functools import cache

import pytest

from moderator import games
from tests.games.mythrill.playing import Table

TYPES = "bsma"
ROLLS = """lord.slowpoke/dodge infected/dodge good.luck shaman.mage/avoid shaman.mage/double
    mage.mage/avoid mage.mage/double armorer.nimble drizzt.perfect_defense catti.nimble
    catti.nimble/ranged regis.small regis.hide_in_shadows ghost.incorporeal"""

# The defender, his order, and the damage that he takes from each of the types.
DODGES = [
    ('role = "Lord"', None, (0, 0, 0, 2)),
    ('role = "Chief", statuses = ["infected"]', None, (0, 0, 0, 2)),
    ('role = "Chief", statuses = ["Luck"]', None, (0, 0, 0, 0)),
    ('role = "Shaman"', None, (4, 2, 0, 2)),
    ('role = "Mage"', None, (4, 2, 0, 2)),
    ('role = "Armorer"', None, (0, 0, 0, 2)),
    ('role = "Spy"', "Levitation", (0, 2, 2, 2)),
    ('role = "Drizzt"', None, (0, 0, 0, 0)),
    ('role = "Catti-brie"', None, (0, 0, 0, 2)),
    ('role = "Regis"', None, (0, 2, 2, 2)),
    ('role = "Regis", inside = true', "Hide in shadows", (0, 0, 0, 2)),
    ('role = "Ghost"', None, (0, 0, 2, 2)),
]
PARRIES = [
    ('role = "Armorer"', "Defense", (0, 0, 0, 2)),
    ('role = "Brute"', "Defense Bob", (0, 0, 0, 0)),
    ('role = "Bruenor"', "Defense Bob", (0, 0, 0, 2)),
    ('role = "Bruenor", artifacts = ["Enchanted armor"]', "Defense Bob", (0, 0, 0, 0)),
]
ARMOR = [
    ('role = "Dragon"', None, (1, 1, 1, 2)),
    ('role = "Bruenor"', None, (1, 1, 1, 2)),
    ('role = "Bruenor", artifacts = ["Enchanted armor"]', None, (1, 1, 1, 1)),
]


@cache
def rules_with_a_blow_of(damage_type, *pierces):
    blow = {"effects": [{"do": "hit", "amount": 2, "type": damage_type}], "pierces": pierces}
    house_rules = {"action": {"assassin.backstab": blow}}
    return games.load("mythrill", {"incidents": False, "house_rules": house_rules})


def damage(defender, order, damage_type, *pierces, luck=ROLLS):
    ruleset = rules_with_a_blow_of(damage_type, *pierces)
    table = Table(f'Ann = {{ role = "Assassin" }}\nBob = {{ {defender} }}', ruleset=ruleset)
    before = table.state.units["Bob"].hp
    table.play(falls=dict.fromkeys(luck.split(), True), Ann="Backstab Bob", Bob=order or "idle")
    return before - table.state.units["Bob"].hp


@pytest.mark.parametrize(("defender", "order", "taken"), DODGES + PARRIES + ARMOR)
def test_each_type_of_damage(defender, order, taken):
    assert tuple(damage(defender, order, one) for one in TYPES) == taken


@pytest.mark.parametrize(("defender", "order", "taken"), DODGES)
def test_what_beats_dodging_beats_every_dodge(defender, order, taken):
    expected = tuple(amount or 2 for amount in taken)
    assert tuple(damage(defender, order, one, "dodge") for one in TYPES) == expected


@pytest.mark.parametrize(("defender", "order", "_"), PARRIES)
def test_what_beats_defense_beats_every_parry(defender, order, _):
    pierced = [damage(defender, order, one, "defense", "dodge") for one in TYPES]
    assert pierced == [damage(defender, None, one, "dodge") for one in TYPES]
    assert all(pierced)


@pytest.mark.parametrize(
    ("roll", "taken"), [("catti.nimble", (0, 2, 0, 2)), ("catti.nimble/ranged", (2, 0, 2, 2))]
)
def test_catti_brie_has_one_roll_for_each_type(roll, taken):
    catti = 'role = "Catti-brie"'
    assert tuple(damage(catti, None, one, luck=roll) for one in TYPES) == taken
