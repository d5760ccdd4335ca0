"""A host's own guild."""

import pytest

from moderator import games
from moderator.engine.ruleset import BadSetting
from tests.games.dungeon.campaign.guildhall import Campaign


def test_a_hosts_upgrade_adds_its_perk_and_misspelt_starting_items_are_doubted():
    infirmary = {"name": "Infirmary", "prices": [10], "perks": {"hp": [3]}}
    charter = {"guild": {"starting_items": ["dryed_meat"]}}
    rules = games.load(
        "dungeon", {"house_rules": {"upgrade": {"infirmary": infirmary}, "charter": charter}}
    )
    game = Campaign(rules, players={"Ann": {"hp": 1, "gold": 10}}).play(Ann="buy the infirmary")
    assert game["Ann"].hp == 1 + 5 + 3
    [doubt] = rules.doubts()
    assert doubt.endswith("so nobody gets it; did you mean 'dried_meat'?")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"maps": 0}, "maps: should be greater than or equal to 1"),
        ({"without": ["guild"]}, "cannot do without 'guild'"),
        (
            {"house_rules": {"upgrade": {"connections": {"prices": [5]}}}},
            "perks.rare_wares needs a figure for each price: 1, not 4",
        ),
    ],
)
def test_a_wrong_setting_names_its_cause(settings, cause):
    with pytest.raises(BadSetting, match=cause):
        games.load("dungeon", settings)
