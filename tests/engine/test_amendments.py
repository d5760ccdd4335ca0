"""Whole games in which the host keeps meddling."""

import json
import os
from random import Random

import pytest

from moderator import games
from moderator.engine import amendments
from moderator.engine.amendments import Amendment
from moderator.engine.sitting import Sitting
from moderator.simulation.playing import dice_for
from tests.meddling import meddle

DEPTH = int(os.environ.get("MOD_TEST_DEPTH", "1"))
SHORT = {
    "mythrill": {"last_turn": 8},
    "siege": {"last_round": 5},
    "arena": {"last_round": 5},
    "dungeon": {"house_rules": {"map": {"salt_cellars": {"timer": 1}, "old_mine": {"timer": 1}}}},
    "d100": {"last_round": 4},
}


def sit(ruleset, state, dice, random):
    """Seats give orders in turn, with the host breaking in. Returns all that was given."""
    sitting, given, amended = Sitting(ruleset, state, dice), [], 0
    for seat in ruleset.standings(state):
        orders = ruleset.improvise(sitting.state, seat, dice_for(random.random(), 0))
        if random.random() < 0.3 and (found := meddle(ruleset, sitting.state, random)):
            amended += 1
            orders.append(Amendment(found[0], found[2], "everybody").order(amended))
        for order in orders:
            given.append(order)
            sitting.take([order])
            if sitting.is_over:
                return sitting, given
    return sitting, given


@pytest.mark.parametrize("rules", games.names())
def test_an_amended_game_ends_and_replays_and_the_removed_stay_out(rules):
    short = SHORT.get(rules, {}) if DEPTH == 1 else {}
    ruleset = games.load(rules, {**games.load(rules).finite_settings, **short})
    seats = [str(number + 1) for number in range(ruleset.usual_seats)]
    for seed in range(2 * DEPTH):
        random, number = Random(seed), 0
        state = ruleset.set_up(seats, dice_for(seed, 0)).state
        while not (victory := ruleset.victory(state)):
            number += 1
            stored = json.dumps(ruleset.dump(state), sort_keys=True)
            sitting, given = sit(ruleset, state, dice_for(seed, number), random)
            outcome = amendments.play(ruleset, state, sitting.standing, dice_for(seed, number))
            assert json.dumps(ruleset.dump(state), sort_keys=True) == stored
            # It is the same whether or not the orders that fell are still among them.
            loaded = ruleset.load(json.loads(stored))
            again = amendments.play(ruleset, loaded, given, dice_for(seed, number))
            assert again.events == outcome.events
            state = outcome.state
            assert ruleset.dump(again.state) == ruleset.dump(state)
            removed = {s for s, one in ruleset.standings(sitting.state).items() if one.removed}
            assert not any(ruleset.standings(state)[seat].alive for seat in removed)
        assert removed.isdisjoint(victory.seats)
