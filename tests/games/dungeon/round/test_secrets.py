"""What is hidden changes nothing that the party is told, until it is met."""

import tomllib

import pytest

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.events import public
from moderator.engine.orders import OrderError, Said

RULES = games.load("dungeon")
ROSTER = {"Ann": "Ann"}

POSITION = """
map = '''
.....+..
.C..K#..
.....#..
'''
dark = "G1-H3"
[players]
Ann = { at = "C2", melee = 1, ranged = 1, items = ["lockpick", "disarming_kit"] }
"""
SECRETS = """
traps = [{ at = "D1" }, { at = "B2" }]
secrets = "F3"
locks = { E2 = 1 }
chests = { B2 = { gold = 99 } }
floor = { H3 = "health_potion" }
zones = [{ name = "fire", squares = "G1" }]
monsters = { Rat = { at = "G1", hp = 50, toxin = 9, acts = false } }
"""


def states():
    for text in (POSITION, SECRETS + POSITION):
        yield RULES.stage().position(tomllib.loads(text), Dice(b"", "", 0), "position")[0]


def answer(state, text):
    try:
        heard = RULES.read_orders(state, "Ann", Said(text), ROSTER)
    except OrderError as refusal:
        return refusal.args
    return heard.orders, heard.notes, heard.refusal and heard.refusal.args


@pytest.mark.parametrize(
    "text",
    [
        "to D1",
        "to E1, open the door",
        "disarm D1",
        "open the chest",
        "to D2, pick the lock",
        "to E3, open F3",
        "shoot G1",
        "attack Rat",
        "pick up health potion",
        "drink health potion",
        "where can I reach?",
    ],
)
def test_a_reply_is_the_same_with_the_secrets_and_without(text):
    plain, secret = (answer(state, text) for state in states())
    assert plain == secret


def test_so_is_the_log():
    def told(state):
        orders = RULES.read_orders(state, "Ann", Said("to C3"), ROSTER).orders
        return public(RULES.resolve(state, orders, Dice(b"key", "", 1)).events)

    plain, secret = map(told, states())
    assert [event.kind for event in plain] == ["move"]
    assert plain == secret
