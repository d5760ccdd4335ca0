"""What must hold on every turn of improvised games."""

import json
import tomllib
from functools import cache

import pytest
import tomli_w

from moderator.engine.dice import Dice
from moderator.engine.orders import VOTE, Said
from moderator.engine.scenario import play
from tests.games.mythrill.nights import DEPTH
from tests.games.mythrill.playing import improvised_turns, rules

NAMES = [
    *("Ann", "ann", "Bob", "Ann and Bob", "Ann, Bob", "Hit", "Wild rage", "AC/DC", "Bob / Block"),
    *(
        "marked",
        "stealth",
        "on Bob",
        '[b]"x"; y[/b]',
        "???",
        "Удар",
        "Вася и Петя",
        "Chief",
        "1",
        "me",
    ),
]
ROSTER = {f"s{number}": name for number, name in enumerate(NAMES)}


@cache
def game(seed):
    return list(improvised_turns(seed, list(ROSTER)))


seeds = pytest.mark.parametrize("seed", range(2 * DEPTH))


@seeds
@pytest.mark.parametrize("language", ["en", "ru"])
def test_orders_are_legal_and_their_spelling_reads_back(seed, language):
    for state, orders, _ in game(seed):
        for order in orders:
            text = rules().spell(order, ROSTER, language)
            if order.slot == VOTE:
                assert rules().read_vote(state, order.seat, text, ROSTER) == order, text
            else:
                assert rules().read_orders(state, order.seat, Said(text), ROSTER).orders == [
                    order
                ], text


@seeds
def test_a_stored_state_and_reversed_orders_give_the_same_night(seed):
    for state, orders, outcome in game(seed):
        stored = json.dumps(rules().dump(state), sort_keys=True)
        loaded = rules().load(json.loads(stored))
        again = rules().resolve(loaded, orders[::-1], Dice(str(seed).encode(), "main", state.turn))
        assert again.events == outcome.events
        assert rules().dump(again.state) == rules().dump(outcome.state)
        assert json.dumps(rules().dump(loaded), sort_keys=True) == stored, "the night altered it"


@seeds
def test_a_turn_exported_as_a_scenario_plays_the_same(seed):
    for state, orders, outcome in game(seed):
        turn = {"orders": {}, "votes": {}}
        for order in orders:
            sent = turn["votes" if order.slot == VOTE else "orders"]
            sent.setdefault(ROSTER[order.seat], []).append(rules().spell(order, ROSTER, "en"))
        head = {"game": "mythrill", "dice_key": str(seed).encode().hex(), "turns": [turn]}
        file = tomli_w.dumps(head | rules().stage().tables(state, ROSTER))
        [report] = play(tomllib.loads(file), "export", lambda *_: rules(), clock=float)
        assert report.mismatches == []
        assert report.played.events == outcome.events


@seeds
def test_events_and_views_are_json(seed):
    for _, _, outcome in game(seed):
        views = [rules().view(outcome.state, seat) for seat in (None, *ROSTER)]
        whole = [views, [event.to_json() for event in outcome.events]]
        assert json.loads(json.dumps(whole)) == whole


@pytest.mark.parametrize("size", range(10, 20))
def test_games_of_every_size_end_with_hp_in_bounds(size):
    turns = list(improvised_turns(size, [f"s{number}" for number in range(size)]))
    assert 1 <= len(turns) <= 20
    for _, _, outcome in turns:
        for unit in outcome.state.units.values():
            assert 0 < unit.hp <= unit.max_hp if unit.alive else unit.hp == 0
