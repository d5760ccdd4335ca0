"""The rulebook's figures that a scenario fixes or steps round: ranges drawn by lot, and limits."""

import pytest

from tests.games.dungeon.catalogue.sections import rules

DRAWN = {
    "healing_censer": {"chance": (50, 80)},
    "ironskin_potion": {"bonus": (1, 4), "rounds": (4, 8)},
    "intellect_potion": {"bonus": (1, 6)},
    "polyform_potion": {"rounds": (2, 5)},
    "swift_oil": {"bonus": (1, 6), "rounds": (2, 7)},
    "vitreous_potion": {"bonus": (1, 6), "rounds": (2, 5)},
    "animus_blade": {"chance": (30, 40)},
    "bloodbridge_blade": {"chance": (20, 40)},
    "ember_blade": {"bonus": (1, 4), "rounds": (1, 5)},
    "hornet_lance": {"length": (3, 7)},
    "hypnotic_shield": {"chance": (20, 40)},
    "midnight_mantle": {"chance": (10, 30), "rounds": (1, 3)},
    "razaks_eye": {"length": (5, 10)},
    "deflection_shield": {"chance": (30, 60)},
    "animus_gem": {"chance": (30, 50)},
    "arcstone": {"chance": (40, 70)},
    "lucky_coin": {"chance": (20, 50)},
}
RANGES = {
    2: "soul_spark mending_icon",
    4: "decoy screecher throwing_knife powder_bomb mending barrier_ward flying_dagger "
    "guardian_shield obliteration_orb",
    6: "banish haste",
    10: "bloodthorn_collar mentalist_circlet",
}
LEAST_MP = {
    1: "lightfoot mending sixth_sense telekinesis banish fleetfoot levitation magic_eye possession "
    "teleology teleport transmit mystic_chains invisibility swap_duplicate peer_duplicate "
    "ember_blade hornet_lance leaping_spear red_compass seeker_bow silver_bough gorgon_shield "
    "guardian_shield recall_shield razaks_eye wraithcloak bloodthorn_bracelet thiefs_eye "
    "death_crown jade_trinket mentalist_circlet",
    2: "mana_cache shadow_self seeming_ring",
    3: "rejorazjs_embrace mending_icon",
    5: "haste",
}
MOST_MP = {3: "sixth_sense fleetfoot", 4: "gorgon_shield jade_trinket"}
PIETY = {
    10: "walk_on_water",
    20: "healing_waters kavakks_visage kavakks_blood kavakks_strength",
    25: "intersea gathering_tide",
    30: "kavakks_mark",
}


def test_what_is_drawn_by_lot_has_the_printed_range_at_every_tier():
    wares = rules().rulebook.wares
    for tier in (1, 2, 3):
        found = {
            key: {name: wares[key].numbers[name].at(tier) for name in spans}
            for key, spans in DRAWN.items()
        }
        assert found == DRAWN


@pytest.mark.parametrize(
    ("printed", "figure"),
    [
        (RANGES, lambda use: int(use.range.text)),
        (LEAST_MP, lambda use: int(use.mp.text)),
        (MOST_MP, lambda use: use.most_mp),
        (PIETY, lambda use: use.effects[0].cost),
    ],
    ids=["range", "least MP", "most MP", "piety"],
)
def test_a_use_has_its_printed_figure(printed, figure):
    expected = {key: number for number, keys in printed.items() for key in keys.split()}
    assert {key: figure(rules().rulebook.held[key].use) for key in expected} == expected
