"""What holds for every night, tried on crowded ones. MOD_TEST_DEPTH=50 tries 50 times as many."""

import json
import os
import random

import pytest

from moderator.engine.dice import Dice
from moderator.engine.orders import Order, Said
from moderator.simulation.playing import turns
from tests.games.mafia.table import Table, rules

DEPTH = int(os.environ.get("MOD_TEST_DEPTH", "1"))
STEERING = ["Roleblocker", "Jailkeeper", "Redirector", "Bus Driver"]
ROLES = [
    *STEERING * 2,
    *("Commuter", "Hider", "Rolestopper", "Doctor", "Bodyguard", "Elite Bodyguard", "Vigilante"),
    *("Vigilante", "Town Strongman Vigilante", "Serial Killer", "Cult Leader", "Cop", "Tracker"),
    *("Watcher", "Framer", "Poisoner", "Backup", "PGO", "Lover Doctor"),
]
MODIFIERS = [
    *[""] * 8,
    *("1-shot Bulletproof", "Macho", "Weak", "Loyal", "Vengeful", "Ascetic", "1-shot Ascetic"),
]
SETTINGS = [
    {},
    {"precedence": "modbot", "crossed_swaps": "lot", "first_defence": "bodyguard"},
    {"resolution": "tiers", "bodyguard_stops": "all", "blocks_stop_strongman": True},
]


def crowded_night(luck, roles=ROLES, modifiers=MODIFIERS, **settings):
    """Few players, all of whom act, so that most actions meet another."""
    players = {
        f"P{number}": f"{luck.choice(modifiers)} {luck.choice(roles)}"
        for number in range(luck.randint(4, 9))
    }
    table, orders = Table(players, **settings), []
    for seat in players:
        for action in table.rules.view(table.state, seat)["you"]["actions"][:1]:
            among = [one for one in players if one != seat or action["aim"] == "anyone"]
            data = {"action": action["action"], "targets": luck.sample(among, action["targets"])}
            orders.append(Order(seat, "night", data))
    return players, table, orders


def resolved(table, orders, dice=None):
    return table.rules.resolve(table.state, orders, dice or Dice(b"key", "main", 2))


def steps(outcome, kind):
    return [step for step in rules().explain(outcome.events) if step["kind"] == kind]


@pytest.mark.parametrize("settings", SETTINGS)
def test_the_order_of_the_messages_changes_nothing(settings):
    luck = random.Random(1)
    for _ in range(40 * DEPTH):
        _, table, orders = crowded_night(luck, **settings)
        before = table.rules.dump(table.state)
        first = resolved(table, orders)
        for others in (orders[::-1], luck.sample(orders, len(orders))):
            again = resolved(table, others)
            assert again.events == first.events
            assert table.rules.dump(again.state) == table.rules.dump(first.state)
        assert table.rules.dump(table.state) == before


class ByName(Dice):
    """Every lot falls on the first name in the alphabet, wherever its player sits."""

    def pick(self, choices, purpose, actor="", target=""):
        return min(choices)


def as_players_see_it(table, outcome):
    def unordered(data):
        return {key: sorted(v) if isinstance(v, list) else v for key, v in data.items()}

    told = (e for e in outcome.events if e.audience != "host")
    events = sorted(json.dumps([e.kind, e.audience, unordered(e.data)]) for e in told)
    return events, table.rules.dump(outcome.state)["units"]


@pytest.mark.parametrize("settings", SETTINGS)
def test_the_order_of_the_seats_changes_nothing_but_the_dice(settings):
    luck = random.Random(2)
    for _ in range(50 * DEPTH):
        players, table, orders = crowded_night(luck, **settings)
        moved = Table(dict(luck.sample(list(players.items()), len(players))), **settings)
        seen = [
            as_players_see_it(t, resolved(t, orders, ByName(b"", "", 2))) for t in (table, moved)
        ]
        assert seen[0] == seen[1], (players, orders)


def test_without_a_loop_every_action_feels_every_other():
    """Natural Action Resolution, checked from the result alone: nothing came too late."""
    luck, checked = random.Random(3), 0
    for _ in range(150 * DEPTH):
        _, table, orders = crowded_night(luck, [*STEERING, "Visitor", "Visitor"], [""])
        outcome = resolved(table, orders)
        if steps(outcome, "loop"):
            continue
        checked += 1
        given = {order.seat: order.data for order in orders}
        went = {step["actor"]: step["targets"] for step in steps(outcome, "acts")}
        did = {
            action: {seat: went[seat] for seat in went if given[seat]["action"] == action}
            for action in ("block", "jail", "redirect", "swap")
        }
        swaps = [pair for pair in did["swap"].values() if len(pair) == 2]
        for seat, order in given.items():
            # One who is turned on themselves has acted by the time that it lands.
            stoppers = did["block"] | did["jail"]
            blocked = any(by != seat and to == [seat] for by, to in stoppers.items())
            assert (seat not in went) == blocked, (given, seat)
            detours = [
                given[by]["targets"][1]
                for by, to in did["redirect"].items()
                if by != seat and to == [seat]
            ]
            aims = detours or order["targets"][:1]
            if not blocked:
                ends = aims if order["action"] == "swap" else [carried(aim, swaps) for aim in aims]
                assert went[seat][0] in ends, (given, seat)
    assert checked > 30


def carried(aim, swaps):
    touching = [place for place, pair in enumerate(swaps) if aim in pair]
    if len(touching) != 1:
        return aim
    [other] = set(swaps[touching[0]]) - {aim}
    return carried(other, swaps[: touching[0]] + swaps[touching[0] + 1 :])


def test_a_ring_of_many_blockers_is_broken_once():
    size = 1001
    table = Table({f"P{number}": "Roleblocker" for number in range(size)})
    for number in range(size):
        table.send(f"P{number}", f"block P{(number + 1) % size}")
    outcome = resolved(table, table.sitting.standing)
    # The first stops the second, the third the fourth... and the last finds the first gone.
    assert (len(steps(outcome, "loop")), len(steps(outcome, "blocked"))) == (1, size // 2)


GAMES = [
    *({"setup": key} for key in rules().tables.of_kind("setup")),
    {"setup": "carnival", "start": "night", "voting": "plurality", "multitasking": False},
    {"roles": ["Goon", "Compulsive Bus Driver", "Compulsive Vigilante", "Hider", "Commuter"]},
]


@pytest.mark.parametrize("settings", GAMES, ids=str)
def test_improvised_games_are_legal_stored_whole_and_come_to_an_end(settings):
    mafia = rules(**settings)
    for seed in range(DEPTH):
        roster = {str(seat): f"Player {seat}" for seat in range(1, mafia.usual_seats + 1)}
        for turn in turns(mafia, mafia.usual_seats, seed):
            stored = json.loads(json.dumps(mafia.dump(turn.outcome.state), sort_keys=True))
            assert mafia.dump(mafia.load(stored)) == mafia.dump(turn.outcome.state)
            for order in turn.orders:
                text = mafia.spell(order, roster, "ru" if turn.number % 4 > 1 else "en")
                if order.slot == "vote":
                    assert mafia.read_vote(turn.before, order.seat, text, roster) == order
                else:
                    heard = mafia.read_orders(turn.before, order.seat, Said(text), roster)
                    assert heard.orders == [order]
            if turn.number and mafia.phase(turn.number).kind == "night":
                assert mafia.is_over(turn.before, turn.orders)
            for event in turn.outcome.events:
                assert event.audience == "host" or {*event.data} == {*EVENTS[event.kind]}
        assert mafia.victory(turn.outcome.state)


EVENTS = rules().stage().events
