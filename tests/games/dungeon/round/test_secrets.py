"""What is hidden changes nothing that the party is told, until it is met."""

import tomllib

import pytest

from moderator import games
from moderator.engine.dice import Dice
from moderator.engine.events import public
from moderator.engine.orders import OrderError, Said
from moderator.games.dungeon.round import arrivals, health, opening
from moderator.games.dungeon.round.play import Round
from moderator.grid.board import Square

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


def position(text):
    return RULES.stage().position(tomllib.loads(text), Dice(b"", "", 0), "position")[0]


def states():
    return map(position, (POSITION, SECRETS + POSITION))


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


def test_so_are_the_sheets_and_the_map():
    plain, secret = ((RULES.view(one, "Ann"), RULES.picture(one, ROSTER, "en")) for one in states())
    assert plain == secret


def test_monsters_are_numbered_as_they_are_first_seen():
    play = Round(RULES.rulebook, position(POSITION).first_site, Dice(b"", "", 0))
    hidden = [arrivals.spawn(play, "wolf", Square.parse(at)) for at in ("G3", "H1", "G1")]
    seen = arrivals.spawn(play, "wolf", Square.parse("A1"))
    assert [one.number for one in (*hidden, seen)] == [0, 0, 0, 1]
    health.dismiss(play, seen)
    ann = play.field.units["Ann"]
    play.field.move(ann, [Square.parse("E1")])
    opening.open_(play, ann, Square.parse("F1"))
    assert [one.number for one in hidden] == [0, 3, 2]
    assert list(play.schedule) == hidden[::-1]


def test_no_warning_tells_that_a_secret_duration_is_ending():
    text = """
    map = "..."
    [players]
    Ann = { at = "A1", hp = 1, statuses = { status = "veil", rounds = %d } }
    """
    ending = {"on": "losing", "effects": [{"do": "harm", "to": "self", "amount": 1}]}
    veil = {"name": "Veil", "secret": True, "triggers": [ending]}
    rules = games.load("dungeon", {"house_rules": {"status": {"veil": veil}}})
    short, long = (
        rules.stage().position(tomllib.loads(text % rounds), Dice(b"", "", 0), "position")[0]
        for rounds in (1, 5)
    )
    first, second = (rules.read_orders(one, "Ann", Said("to B1"), ROSTER) for one in (short, long))
    assert first.notes == second.notes
