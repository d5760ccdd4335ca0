"""The book's printed figures that need no fight."""

import pytest

from moderator.games.d100.percentile import faces, inverse, result_of, tens
from tests.games.d100.trials import RULES, position, reports


@pytest.mark.parametrize(
    ("dice", "result"), [((0, 0), 10), ((0, 1), 1), ((9, 1), 91), ((9, 0), 100), ((2, 0), 30)]
)
def test_reading_the_dice(dice, result):
    assert (result_of(*dice), faces(result)) == (result, dice)


def test_inverting_them():
    assert [inverse(result) for result in (81, 30, 5, 100, 33)] == [18, 2, 60, 9, 33]
    assert sorted(map(inverse, range(1, 101))) == list(range(1, 101))


def test_a_bonus_is_the_tens_digit():
    assert [tens(score) for score in (80, 83, 23, -19, 100)] == [8, 8, 2, -1, 10]


def facts(**table):
    state, _ = position(map=".", players={"Ann": {"at": "A1", **table}})
    return RULES.stage().units(state)["Ann"]


@pytest.mark.parametrize(("skill", "more"), [(10, 1), (20, 3), (30, 6), (100, 55), (120, 55)])
def test_the_hearts_skill_adds_to_the_body(skill, more):
    assert facts(hearts=skill)["body"] == 10 + more


def test_a_pool_of_nothing_but_hearts():
    pools = [facts(hearts=[*range(1, top + 1)] * 4)["pool"] for top in range(1, 14)]
    assert pools == [4, 12, 24, 40, 60, 84, 112, 144, 180, 220, 264, 312, 364]


ARMOURS = {
    0: "clothing", 1: "padded", 2: "hide leather", 3: "brigandine chain_hauberk bone",
    4: "lamellar scalemail", 5: "splint", 6: "half_plate carapace", 7: "plate",
    8: "full_plate dragonscale",
}  # fmt: skip


def test_the_fifteen_armours():
    printed = {key: dr for dr, keys in ARMOURS.items() for key in keys.split()}
    assert {key: facts(armour=key)["dr"] for key in RULES.tables.of_kind("armour")} == printed
    assert len(printed) == 15


# By grade, dice and the ability that counts when STR is 40, AGI 50 and INT 60.
WEAPONS = {
    (0, 1, 5): "unarmed",
    (1, 1, 4): "knuckle_dusters kite_bash club",
    (1, 1, 5): "buckler_bash dagger throwing_knife hand_crossbow staff short_bow",
    (2, 1, 5): "short_sword rapier light_crossbow",
    (3, 1, 4): "spear hammer sword axe mace",
    (3, 1, 5): "long_bow",
    (0, 2, 5): "heavy_crossbow",
    (1, 2, 4): "long_spear",
    (2, 2, 5): "naginata katana",
    (3, 2, 4): "warhammer great_sword great_axe maul",
    (4, 2, 4): "pole_arm",
    (0, 1, 6): "magic_ring",
    (1, 1, 6): "orb talisman orb_ring arcane_short_bow",
    (2, 1, 6): "wand spell_dagger",
    (3, 1, 6): "sceptre short_staff spellsword arcane_long_bow",
    (4, 1, 6): "master_staff_afar",
    (4, 2, 6): "great_spellsword master_staff",
}


def test_the_forty_two_weapons():
    """Each is swung once, with a roll of 45 against 50, by a monster at a player of its own."""
    printed = {key: figures for figures, keys in WEAPONS.items() for key in keys.split()}
    assert len(printed) == 42
    scores = {"str": 40, "agi": 50, "int": 60, "spades": 50, "clubs": 50}
    rows = {key: 2 * number + 1 for number, key in enumerate(printed)}
    mark = {"body": 99, "defence": "none", "reactions": [], "cards": ["unshakable"]}
    document = {
        "game": "d100",
        "map": "..\n##\n" * len(printed),
        "dice": {"attack": 45},
        "players": {key: {"at": f"A{row}", **mark} for key, row in rows.items()},
        "monsters": {
            f"with {key}": {"at": f"B{row}", "weapon": key, "owed_steps": 99, **scores}
            for key, row in rows.items()
        },
        "turns": [{}],
    }
    [report] = reports(document)
    hits = (event.data for event in report.played.events if event.kind == "damage")
    assert {hit["unit"]["key"]: hit["amount"] for hit in hits} == {
        key: (5 if dice == 1 else 4 + 5) + grade + bonus
        for key, (grade, dice, bonus) in printed.items()
    }
