import tomllib
from dataclasses import replace
from itertools import islice

import pytest

from moderator import games
from moderator.engine.scenario import play
from moderator.engine.scenes import closing
from moderator.hosting.record.records import Record
from moderator.hosting.record.reenacting import scenario
from moderator.simulation.playing import dice_for, turns
from tests.rehearsal import NAMES

RULES = games.load("mythrill")
AWKWARD = ["none", "7", "dragon", 'A "B" \\ C', "Hit", "a.b = c"]
ROSTER = {str(seat): name for seat, name in enumerate([*AWKWARD, *NAMES][:19], start=1)}


def nights(seed, players=19, rules=RULES):
    roster = dict(list(ROSTER.items())[:players])
    for t in turns(rules, players, seed):
        if t.number:
            events, after = t.outcome.events, t.outcome.state
            yield Record(rules, roster, t.number, t.before, t.orders, events, after)


def exported(night, seed, typed=None):
    return tomllib.loads(scenario(night, dice_for(seed, night.number), typed or {}))


def replayed(document, load=lambda *_: RULES):
    (report,) = play(document, "export", load, clock=float)
    return report


@pytest.mark.parametrize(("seed", "players"), [(1, 19), (3, 10)])
def test_every_night_of_a_game_plays_again_the_same(seed, players):
    for night in nights(seed, players):
        report = replayed(exported(night, seed))

        assert report.mismatches == []
        assert report.played.events == night.events


def test_house_rules_go_with_it():
    house = {"role": {"dragon": {"hp": 40}}}
    night = next(nights(1, rules=games.load("mythrill", {"house_rules": house})))

    assert replayed(exported(night, 1), games.load).mismatches == []


def test_it_fails_on_other_orders_or_other_dice():
    document = exported(next(nights(1)), 1)
    idle = document | {"turns": [document["turns"][0] | {"orders": {}}]}

    assert any(wrong.subject.endswith("'s hp") for wrong in replayed(idle).mismatches)
    assert replayed(document | {"dice_key": "00"}).mismatches


def test_words_that_no_longer_read_the_same_give_way_to_the_receipts():
    night = next(nights(1))
    order = next(order for order in night.orders if order.slot == "night")
    document = exported(night, 1, {(order.seat, False): ["Hit the player who has been replaced"]})

    assert document["turns"][0]["orders"][ROSTER[order.seat]] == RULES.spell(order, ROSTER, "en")


@pytest.mark.parametrize(
    ("name", "settings", "players"),
    [
        ("mafia", {"setup": "congregation"}, 11),
        ("arena", {}, 4),
        ("siege", {}, 2),
        ("dungeon", {}, 2),
    ],
)
def test_the_other_games_turns_play_again_the_same(name, settings, players):
    rules = games.load(name, settings)
    roster = {str(seat): name for seat, name in enumerate(NAMES[:players], start=1)}
    for turn in islice(nights(1, players, rules), 2):
        report = replayed(exported(replace(turn, roster=roster), 1), games.load)

        assert report.mismatches == []


def test_a_scene_that_was_not_due_is_not_played_again():
    rules = games.load("dungeon")
    night = list(islice(nights(1, 1, rules), 2))[-1]
    orders = [closing(["guild"])]
    outcome = rules.resolve(night.before, orders, dice_for(1, night.number))
    night = replace(night, orders=orders, events=outcome.events, after=outcome.state)

    report = replayed(exported(replace(night, roster={"1": "Ann"}), 1), lambda *_: rules)
    assert (report.mismatches, report.played.events) == ([], night.events)
