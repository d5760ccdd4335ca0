"""Checks between fights. Unless a test loads them, all dice show 1."""

import pytest

from moderator.engine.orders import HOST
from moderator.games.d100.annals import Regard
from tests.games.d100.sitting import Table
from tests.games.d100.trials import RULES

SPEAKER = {"cha": 40, "agi": 30, "fortune": 1}


def target(table):
    return table.told("roll")[-1]["roll"]["target"]["total"]


@pytest.mark.parametrize(
    ("words", "chance"),
    [
        ("check Persuasion", 45),
        ("Persuasion check, very easy", 75),
        ("roll easy persuade", 60),
        ("проверка убеждения, трудно", 30),
        ("check Persuasion (especially difficult) to calm the mob", 15),
        ("check Sleight of hand", 33),
        ("check Stealth", 25),
        ("check Agility", 30),
    ],
)
def test_a_checks_chance(words, chance):
    ann = SPEAKER | {"talents": {"persuasion": 5}, "goods": {"lockpicks": 1}, "armour": "plate"}
    table = Table(Ann=ann).say("Ann", words)
    assert (target(table), len(table.told("referral"))) == (chance, 1)


@pytest.mark.parametrize(
    ("karma", "fame", "adjusted"),
    [(10, 10, 20), (-15, -10, -5), (-15, 10, -25), (5, -20, 0), (0, 30, 0)],
)
def test_fame_sizes_karma(karma, fame, adjusted):
    """The first two are printed."""
    assert Regard(karma=karma, fame=fame).adjusted == adjusted


@pytest.mark.parametrize(
    ("karma", "chance", "after"), [(-25, 15, -25 - 6 - 1), (15, 55, 15 + 6 + 4 + 2)]
)
def test_the_printed_karma_sways_a_social_check_which_moves_it(karma, chance, after):
    table = Table({"check": 31, "karma": 6}, Ann=SPEAKER).say(HOST, f"karma Captain = {karma}")
    table.say("Ann", "check Persuasion on the captain")
    assert (target(table), table.told("karma")[-1]["karma"]) == (chance, after)


def test_a_karma_check_is_under_karma():
    table = Table(Ann=SPEAKER).say(HOST, "karma Капитан 10", "fame Капитан +10")
    assert target(table.say("Ann", "проверка кармы у капитана")) == 20


def test_clues_add_to_an_investigation():
    table = Table({"check": 29}, Ann={}, Bob={})
    table.say(HOST, "mystery Murder 15", "clue murder minor").say("Ann", "investigate the murder")
    assert (target(table), table.told("referral")) == (20, [])
    table.say(HOST, "clue murder +10").say("Bob", "investigate murder")
    assert (target(table), RULES.view(table.state, None)["story"]["mysteries"]) == (30, {})
    assert len(table.told("referral")) == 1


def test_the_hosts_difficulty_outranks_the_players():
    table = Table(Ann=SPEAKER).say(HOST, "difficulty hard", "difficulty Ann Stealth easy")
    assert target(table.say("Ann", "check Bluff very easy")) == 25
    assert target(table.say("Ann", "check Stealth")) == 45
    assert target(table.say(HOST, "difficulty off").say("Ann", "check Dance")) == 30


def test_a_check_is_not_repeated_in_a_round():
    table = Table(Ann=SPEAKER).say(HOST, "hold").say("Ann", "check Stealth")
    assert table.hear("Ann", "check Stealth easy").refusal.reason == "tried"
    assert (
        table.say("Ann", "check Art; check Math").hear("Ann", "check Bluff").refusal.reason
        == "many_checks"
    )
    assert len(table.say(HOST, "check Ann Stealth").told("roll")) == 4
    rolls = table.told("roll")
    assert [one["roll"] for one in table.close().told("roll")] == [one["roll"] for one in rolls]
    assert table.hear("Ann", "check Stealth").accepted


@pytest.mark.parametrize(("roll", "result", "left"), [(81, 18, 0), (88, 88, 1), (12, 12, 1)])
def test_fortune_is_spent_on_a_check_only_if_it_helps(roll, result, left):
    table = Table({"check": roll}, Ann=SPEAKER).say("Ann", "check Stealth with Fortune")
    assert (table.told("roll")[0]["roll"]["result"], table.facts("Ann", "fortune")) == (
        result,
        left,
    )
