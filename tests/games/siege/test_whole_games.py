"""What must hold in every round of improvised sieges."""

import json
import tomllib
from dataclasses import replace
from functools import cache

import pytest

from moderator import games
from moderator.engine.events import public
from moderator.engine.orders import Said
from moderator.engine.scenario import play
from moderator.games.siege.state import DEFENDERS, HORDE
from moderator.hosting.record.records import Record
from moderator.hosting.record.reenacting import scenario
from moderator.simulation.playing import dice_for, turns

RULES = games.load("siege")
SEED = 3
NAMES = ["Ann", "Борис", "Cat_9", "Dan", "Eve"]
ROSTER = {str(number): name for number, name in enumerate(NAMES, 1)}


@cache
def siege():
    return list(turns(RULES, len(ROSTER), SEED))


def stored(state):
    return json.loads(json.dumps(RULES.dump(state), sort_keys=True))


def test_a_stored_round_replays_alike_and_leaves_its_state_alone():
    for turn in siege()[1::2]:
        before = stored(turn.before)
        loaded = RULES.load(before)
        again = RULES.resolve(loaded, turn.orders, dice_for(SEED, turn.number))
        assert again == turn.outcome
        assert stored(loaded) == before


def exported(turn, seed=SEED):
    """What fails when the round is written as a scenario and played again."""
    outcome = turn.outcome
    record = Record(
        RULES, ROSTER, turn.number, turn.before, turn.orders, outcome.events, outcome.state
    )
    text = scenario(record, dice_for(seed, turn.number), {})
    [report] = play(tomllib.loads(text), "export", lambda *_: RULES, float)
    return report.mismatches


def test_an_exported_round_replays_alike():
    for turn in siege()[2::4]:
        assert exported(turn) == []


def test_the_living_stand_apart_on_ground_that_bears_them():
    for turn in siege():
        field = turn.outcome.state.field
        squares = [(at, unit) for unit in field.living() for at in unit.squares]
        assert len(dict(squares)) == len(squares)
        for square, unit in squares:
            assert field.ground[square].bears(flying=unit.height > 0)
            assert unit.hp <= unit.max_hp
            assert 0 <= unit.mp <= unit.max_mp


@pytest.mark.parametrize("language", ["en", "ru"])
def test_improvised_orders_are_legal_and_read_back(language):
    for turn in siege()[1 + (language == "ru") :: 2]:
        for order in turn.orders:
            text = RULES.spell(order, ROSTER, language)
            heard = RULES.read_orders(turn.before, order.seat, Said(text), ROSTER)
            assert (heard.refusal, order in heard.orders) == (None, True), text


def test_nothing_shown_or_improvised_depends_on_what_is_in_the_dark():
    tried = 0
    for turn in siege()[:-1]:
        state = turn.outcome.state
        field = state.field.copy()
        hidden = [unit for unit in field.living(HORDE) if not field.visible(DEFENDERS, unit)]
        for unit in hidden[1:]:  # one stays, or the siege might be over
            field.remove(unit)
        field.wear |= {at: 1 for at in state.structures if not field.visible(DEFENDERS, at)}
        other, tried = replace(state, field=field), tried + len(hidden[1:])
        assert RULES.view(other, None) == RULES.view(state, None)
        assert RULES.picture(other, ROSTER, "en") == RULES.picture(state, ROSTER, "en")
        plans = [RULES.improvise(one, "1", dice_for(0, 1)) for one in (state, other)]
        assert plans[0] == plans[1]
    assert tried


def test_the_log_names_only_monsters_that_have_been_seen_and_their_numbers_have_no_gaps():
    for turn in siege():
        for event in public(turn.outcome.events):
            for label in filter(None, map(event.data.get, ("unit", "target"))):
                assert label["number"] or turn.outcome.state.field.units[label["key"]].side != HORDE
        numbers = sorted(u.number for u in turn.outcome.state.field.units.values() if u.number)
        assert numbers == list(range(1, len(numbers) + 1))


def test_each_wave_is_announced_as_its_round_opens():
    announced = {
        event.data["wave"]: turn.outcome.state.field.round
        for turn in siege()
        for event in public(turn.outcome.events)
        if event.kind == "wave"
    }
    assert announced == {"first_wave": 1, "second_wave": 3, "third_wave": 6, "last_wave": 9}


@pytest.mark.parametrize("players", [1, 12])
def test_the_first_wave_is_worth_its_share(players):
    book = RULES.book("en")
    purse = book["figures"]["strength"][players - 1] * book["entries"]["first_wave"]["share"] / 100
    state = next(turns(RULES, players, SEED)).outcome.state
    assert abs(sum(unit.xp for unit in state.field.living(HORDE)) - purse) < 3  # one Slime


def test_defenders_who_do_nothing_lose():
    state = next(turns(RULES, 2, SEED)).outcome.state
    while not RULES.victory(state):
        state = RULES.resolve(state, [], dice_for(SEED, state.field.round)).state
    assert RULES.victory(state).side == HORDE
