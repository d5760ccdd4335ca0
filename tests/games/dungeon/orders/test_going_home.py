"""Ann has Move 10, and the portal is on A1."""

import pytest

from tests.games.dungeon.campaign.guildhall import RULES, Campaign

ORDERS = ["go home", "head back to the portal", "go to the portal and leave", "иду домой"]


def starting_on(square):
    return Campaign(players={"Ann": {"at": square}}, map="@" + "." * 25)


@pytest.mark.parametrize("text", ORDERS)
@pytest.mark.parametrize(("square", "rounds"), [("B1", 1), ("L1", 1), ("M1", 2), ("Z1", 3)])
def test_she_walks_to_the_portal_and_leaves_on_arrival(text, square, rounds):
    game = starting_on(square).play(Ann=text)
    for _ in range(rounds - 1):
        assert game.places()["guild"] == ()
        assert "fizzle" not in [event.kind for event in game.events]
        game.play()
    assert game.places()["guild"] == ("Ann",)


@pytest.mark.parametrize(
    "text", ["go to the portal", "head back to the portal and search", "go back to A1"]
)
def test_merely_going_there_is_not_leaving(text):
    game = starting_on("E1").play(Ann=text).play()
    assert (game.places()["guild"], str(game["Ann"].square)) == ((), "A1")


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("square", ["E1", "Z1"])
def test_the_receipt_reads_back_as_the_same_order(square, language):
    game = starting_on(square)
    [order] = game.hear("Ann", "go home").orders
    assert game.hear("Ann", RULES.spell(order, game.roster, language)).orders == [order]
