"""Storing, exporting, correcting, and a host's own data."""

import json
import re
import tomllib
from pathlib import Path

import pytest
import tomli_w

from moderator import games
from moderator.engine.orders import Said
from moderator.engine.ruleset import BadSetting
from moderator.reading.changes import Changes
from moderator.simulation.playing import dice_for, turns
from tests.games.d100.trials import RULES, position


def test_a_game_is_stored_exported_and_spelt_without_loss():
    roster = {"1": "Ann", "2": "Bob"}
    for turn in turns(RULES, 2, 3):
        state, stage = turn.outcome.state, RULES.stage()
        stored = json.loads(json.dumps(RULES.dump(state), sort_keys=True))
        assert RULES.load(stored) == state
        exported = tomllib.loads(tomli_w.dumps(stage.tables(state, roster)))
        again, _ = stage.position(exported, dice_for(0, 0), "export")
        assert (again.field.units, again.initiative) == (state.field.units, state.initiative)
        for order in turn.orders if turn.before and not turn.before.resting else ():
            said = Said(RULES.spell(order, roster, ("en", "ru")[turn.number % 2]))
            assert RULES.read_orders(turn.before, order.seat, said, roster).orders == [order], said
    assert state.encounter == "barrow"


def adjusted(words, **table):
    state, _ = position(map="..", players={"Ann": {"at": "A1", "character": "warden", **table}})
    amender = RULES.amender()
    levers = amender.levers(state, "Ann")
    lever, change = Changes(levers, lambda key: [RULES.title(key, "en")]).read(words)
    return state, lever, amender.adjust(state, "Ann", change, dice_for(0, 0)).state


@pytest.mark.parametrize(
    ("words", "table", "facts"),
    [
        ("body 5", {}, {"body": 5, "hp": 33}),
        ("hearts -4", {}, {"pool": 24}),
        ("ability END 20", {}, {"end": 20, "body": 22}),
        ("sapped STR 7", {}, {"str": 33}),
        ("skill Spades +4", {}, {"spades": 50}),
        ("fortune 3", {}, {"fortune": 3}),
        ("add Blinded for 2", {}, {"statuses": ["blinded"]}),
        ("clear Cursed", {"statuses": "cursed"}, {"statuses": []}),
        ("clear minor", {"injuries": [{"grade": "minor", "location": "arm"}]}, {"injuries": []}),
        ("shots Rend 1", {"spent": "rend"}, {"spent": []}),
        ("Antivenom 2", {}, {"pack": ["antivenom"]}),
        ("revive", {"body": -3}, {"alive": True, "body": 23}),
    ],
)
def test_the_host_corrects(words, table, facts):
    found = RULES.stage().units(adjusted(words, **table)[2])["Ann"]
    assert {key: found[key] for key in facts} == facts


def test_nobody_can_see_that_fate_is_loosed():
    before, lever, after = adjusted("invert own", fate=1)
    assert (lever.known_to, after.field.units["Ann"].fated) == ("nobody", "own")
    assert RULES.view(after, "Ann") == RULES.view(before, "Ann")


def test_the_host_has_only_the_fate_that_is_owed():
    with pytest.raises(ValueError, match="not a change that can be made"):
        adjusted("invert own")


def rules(kind, key, **fields):
    return {"house_rules": {kind: {key: fields}}}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"encounters": ["barow"]}, "did you mean 'barrow'"),
        ({"without": ["prone"]}, "cannot do without 'prone'"),
        ({"map": "@.m"}, "the map has 1 foe squares, and The Toll Bridge has 9 monsters"),
        (rules("character", "scout", off_hand="buckler"), "more than two hands"),
        (rules("monster", "ogre", weapon="mawl"), "did you mean 'maul'"),
        (rules("monster", "ogre", size=3), "no room for the ogre on O6"),
        (rules("monster", "ogre", weapon={"item": "maul", "magic": "sun"}), "only a magic weapon"),
        (
            rules("monster", "ogre", weapon={"item": "maul", "tier": 1, "bonuses": "int"}),
            "no bonus at tier 1 of maul called 'int'",
        ),
        (rules("card", "thick_skin", effects=[{"do": "face"}]), "a Heart is tapped by damage"),
        (rules("card", "firebolt", effects=[{"do": "harm", "amount": "d6"}]), "cannot read 'd6'"),
        (rules("weapon", "hearts", name="Hearts"), "keep this key for themselves"),
    ],
)
def test_a_mistake_is_named(settings, message):
    with pytest.raises(BadSetting, match=message):
        games.load("d100", settings)


def test_what_is_left_out_leaves_decks_and_encounters():
    spared = games.load("d100", {"without": ["ogre", "rend"], "prologue": False})
    state = next(turns(spared, 4, 1)).outcome.state
    assert len(state.monsters) == 5
    assert not any("rend" in unit.sheet.cards for unit in state.players)


def test_the_example_on_the_data_page_plays():
    page = (Path(__file__).parents[3] / "docs" / "d100-data.md").read_text("utf-8")
    example = re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]
    own = games.load("d100", {"rules_files": {"a.toml": example}, "encounters": ["cellar"]})
    *_, last = turns(own, 1, 1)
    assert [unit.kind for unit in last.outcome.state.monsters] == ["frost_spider"]
