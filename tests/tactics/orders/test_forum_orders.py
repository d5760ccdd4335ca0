"""Orders as people post them in the dungeon and in d100."""

import tomllib
from pathlib import Path

import pytest

from tests.games.dungeon.orders.cellar import Cellar, notes
from tests.tactics.orders.tables import hear, left_out, spelt

ORDERS = tomllib.loads(Path(__file__).with_name("forum_orders.toml").read_text("utf-8"))
VIAL = {"item": "nauvas_vial", "marks": {"bound": "Ada"}}


@pytest.mark.parametrize("table", ORDERS)
def test_each_is_read_as_it_is_listed(table):
    def outcome(text):
        heard = hear(table, text)
        reply = [f"!{heard.refusal.reason}"] if heard.refusal else []
        quotes = [f"<{quote}>" for quote in left_out(heard)]
        return " ".join(filter(None, [spelt(table, heard), *reply, *quotes]))

    assert {text: outcome(text) for text in ORDERS[table]} == ORDERS[table]


@pytest.mark.parametrize(
    ("text", "end", "has_back"),
    [
        ("get behind goblin 1", "D2", True),  # it stands on C2, and faces west
        ("бью гоблина 1 со спины", "D2", True),
        ("get behind goblin 2", "G1", False),  # it has neither stepped nor struck
    ],
)
def test_behind_is_the_square_at_the_back_or_else_the_nearest(text, end, has_back):
    heard = hear("d100", text)
    assert (notes(heard)["ends"]["square"], "no_back" not in notes(heard)) == (end, has_back)
    for language in ("en", "ru"):
        assert hear("d100", spelt("d100", heard, language)).orders == heard.orders


@pytest.mark.parametrize(
    ("game", "text", "kind", "words"),
    [
        ("dungeon", "N2, pick the lock. If it works, open it", "either_way", "If it works"),
        ("d100", "attack goblin 1, if he dies go to A1", "tested_first", "if he dies"),
    ],
)
def test_a_condition_on_how_the_turn_goes_is_explained(game, text, kind, words):
    assert notes(hear(game, text))[kind] == {"text": words}


@pytest.mark.parametrize(
    ("ada", "text", "reading"),
    [
        ({}, "shoot the goblin, drop the bow", "Shoot Goblin Cutpurse 3, then Drop Short Bow"),
        ({"at": "H2"}, "pick the lock, 1 south", "Pick lock on I2, then move 1 south"),
        ({"gear": ["hornet_lance"]}, "charge with the lance to I4", "Hornet Lance on I4"),
        ({"items": ["time_bomb"]}, "drop time bomb", "Drop Time Bomb"),
        (
            {"items": ["time_bomb"]},
            "drop time bomb on G4 with a timer of 3",
            "Time Bomb on G4 (countdown 3)",
        ),
        (
            {"faith": {"deity": "nauvas", "piety": 19}, "items": [VIAL]},
            "pray for water walking",
            "Water Walking on myself",
        ),
    ],
)
def test_words_with_two_uses_are_told_apart(ada, text, reading):
    game = Cellar(ada={"mag": 5, "int": 5} | ada)
    assert (game.post(text).refusal, game.reading()) == (None, reading)


def test_who_leaves_is_not_told_that_they_stay():
    game = Cellar({"F4": "@"})
    heard = game.post("I'm out of here, back through the portal")
    assert (game.reading(), heard.notes) == ("Leave", [])
