"""A host's settings, own town and house rules."""

import pytest

from moderator import games
from moderator.engine.ruleset import BadSetting
from moderator.engine.scenario import play
from moderator.simulation.playing import turns

HAMLET = """
1....###
...@.+v#
...@.###
"""


def opening(settings, players=2):
    return next(turns(games.load("siege", settings), players, 1)).outcome.state


def house(kind, key, **fields):
    return {"house_rules": {kind: {key: fields}}}


def test_a_short_siege_in_a_hosts_own_town():
    rules = games.load("siege", {"map": HAMLET, "waves": 1})
    assert rules.seats == range(1, 3)
    *_, last = turns(rules, 2, 1)
    assert rules.view(last.outcome.state, None)["ending"] == "routed"
    assert last.number < 6


def test_callings_are_dealt_round_and_round():
    players = opening({"callings": ["mage", "knight"]}, 3).players
    assert sorted(unit.calling for unit in players) == ["knight", "mage", "mage"]


def test_difficulty_scales_the_horde():
    def worth(difficulty):
        return sum(unit.xp for unit in opening({"difficulty": difficulty}, 6).field.living("horde"))

    assert abs(worth(200) - 2 * worth(100)) < 9


def test_more_villagers_than_kinds_are_numbered():
    state = opening({"map": "1.@@\nvvvv\nvvv.\n"})
    assert [unit.number for unit in state.villagers] == [1, 2, 3, 4, 5, 6, 7]


def test_a_monster_too_large_for_the_way_in_stays_away():
    wave = house("wave", "first_wave", monsters=["golem"])
    assert opening(wave | {"map": "1.w..\n..H@@\n..w.v\n"}).field.living("horde") == []
    assert len(opening(wave | {"map": "1.H..\n..H@@\n..w.v\n"}).field.living("horde")) == 1


def test_what_is_left_out_leaves_every_list():
    state = opening({"without": ["herb", "heal", "slime", "bat"]}, 5)
    assert {unit.kind for unit in state.field.living("horde")} == {"puffball"}
    assert not any("herb" in unit.items or "heal" in unit.spells for unit in state.players)


def test_a_hosts_spell_and_a_trait_that_answers_itself():
    sting = {"do": "harm", "amount": 3}
    rules = {
        "spell": {"frost": {"name": "Frost", "mp": 1, "effects": [sting | {"amount": 5}]}},
        "trait": {"thorny": {"name": "Thorny", "triggers": [{"on": "hurt", "effects": [sting]}]}},
    }
    # The thorns answer the spell and Ann's answer those, and there it ends.
    scenario = {
        "game": "siege",
        "settings": {"house_rules": rules},
        "map": "...",
        "players": {"Ann": {"at": "A1", "hp": 20, "traits": ["Thorny"]}},
        "monsters": {"Bush": {"at": "C1", "hp": 20, "traits": ["Thorny"], "acts": False}},
        "turns": [
            {"orders": {"Ann": "Frost on Bush"}, "expect": {"Ann": {"hp": 17}, "Bush": {"hp": 12}}}
        ],
    }
    assert [turn.mismatches for turn in play(scenario, "thorns", games.load, float)] == [[]]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"wave": 1}, "did you mean 'waves'"),
        ({"waves": 5}, "waves: there are only 4 waves"),
        ({"callings": ["mgae"]}, "did you mean 'mage'"),
        ({"map": "1.@\n.v"}, "line 2, column 3"),
        ({"map": "..@v"}, "gate"),
        ({"map": "1#@v"}, "line 1, column 1: no way leads from the gate on A1"),
        ({"map": "1.@\nvillager: C1"}, "C1 is both a start and a villager's place"),
        (house("monster", "slime", hp=0), "monster.slime.hp"),
        (house("monster", "slime", traits=["flyng"]), "did you mean 'flying'"),
        (house("spell", "bang", effects=[{"do": "hram"}]), "did you mean 'harm'"),
        (house("spell", "bang", effects=[{"do": "harm", "amount": [9, 1]}]), "the least first"),
        (house("terrain", "road", symbol="f"), "road.symbol: 'road' and 'forest' cannot share"),
        (house("terrain", "road", symbol="@"), "road.symbol: should be one character"),
        (house("figures", "common", levels=[20, 10]), "more XP than the one before"),
        (house("action", "dance", name="Dance"), "an action can only be renamed"),
        (house("trait", "flying", vetoes=[{"stops": "acting", "chance": 5}]), "only a trigger"),
        (house("spell", "horde", name="Horde", mp=1, effects=[{"do": "burn"}]), "keep this key"),
        ({"without": ["attack"]}, "cannot do without 'attack'"),
        ({"without": ["slowed"]}, "there is no status 'slowed'"),
    ],
)
def test_a_wrong_setting_is_named(settings, message):
    with pytest.raises(BadSetting) as error:
        games.load("siege", settings)
    assert message in str(error.value)


def test_what_can_have_no_effect_is_doubted():
    assert games.load("siege").doubts() == []
    rat = house("monster", "rat", name="Rat", hp=3, xp=1, spells=["bang"])
    assert [line.rpartition(": ")[2] for line in games.load("siege", rat).doubts()] == [
        "it is in no wave, so it never comes",
        "it has too few MP ever to cast 'bang'",
    ]
