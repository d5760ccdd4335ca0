from datetime import timedelta

import pytest

from tests.rehearsal import text_of
from tests.town import EIGHT, Town

MAJORITY = EIGHT[:5]


@pytest.fixture
async def hosted(town):
    await town.command("host add", member="Hilda")
    return town


@pytest.fixture
def checked(hosted):
    with hosted.desk() as desk:
        desk.game.options = desk.game.options | {"approval": "PT2H"}
    return hosted


async def reply_to(town, text):
    town.pm("Hilda", text)
    await town.sync()
    return town.told("Hilda")


async def test_a_host_starts_a_game_by_message(home):
    town = Town(home, rules="mafia")
    await town.command("host add", member="Hilda")
    for name in EIGHT[:4]:
        town.post(name, "/in")
    assert "at least 5" in await reply_to(town, "start")
    town.post("Evelyn", "/in")
    town.board.close_inbox("Bob")
    assert "Bob" in await reply_to(town, "start")
    assert town.status()["stage"] == "signups"
    assert "started with 5 players" in await reply_to(town, "start anyway")


async def test_a_close_asks_first_and_takes_only_what_came_before_the_yes(hosted):
    hosted.vote("Fay", *MAJORITY[:-1])
    assert "Close day 1 before its deadline?" in await reply_to(hosted, "close")
    await reply_to(hosted, "editorial <b>Hush</b>")
    assert "Nobody dies" in await reply_to(hosted, "preview")
    assert hosted.turn == 1
    await reply_to(hosted, "close")
    hosted.pm("Hilda", "yes")
    hosted.vote("Fay", MAJORITY[-1])
    hosted.pm("Hilda", "close --yes")  # sent before she could see that the first had worked
    await hosted.sync()
    assert (hosted.turn, hosted.dead()) == (2, [])
    assert "closed already" in hosted.told("Hilda")
    assert "<b>Hush</b>" in text_of(hosted.newspapers()[0])


async def test_a_turn_waits_for_approval_and_takes_no_more_votes(checked):
    assert "it has not ended" in await reply_to(checked, "approve")
    checked.vote("Fay", *MAJORITY[:-1])
    await checked.reach_deadline()
    assert "Day 1 has ended" in text_of(checked.bot_posts()[-1])
    assert "Nobody dies" in checked.told("Hilda")
    checked.vote("Fay", MAJORITY[-1])
    assert "waits for approval" in await reply_to(checked, "status")
    assert checked.newspapers() == []
    assert "Day 1 is approved" in await reply_to(checked, "approve")
    assert (checked.turn, checked.dead()) == (2, [])


async def test_a_turn_that_nobody_approves_goes_out_after_the_set_time(checked):
    checked.vote("Fay", *MAJORITY)
    await checked.sync()
    assert "Out of the game: Fay" in checked.told("Hilda")
    checked.clock.advance(hours=2, seconds=-5)
    await checked.sync()
    assert checked.turn == 1
    assert checked.round().pause(timedelta(minutes=1)) < timedelta(seconds=10)
    checked.clock.advance(seconds=10)
    await checked.sync()
    assert checked.dead() == ["Fay"]


async def test_a_held_day_goes_on_if_the_host_strikes_its_deciding_vote(checked):
    hammer = checked.vote("Fay", *MAJORITY)
    await checked.sync()
    await reply_to(checked, f"strike {hammer}")
    assert any("Day 1 goes on" in text_of(post) for post in checked.bot_posts())
    checked.vote("Ann", "Fay")
    checked.clock.advance(hours=3)
    await checked.sync()
    assert (checked.turn, checked.votes()["Fay"]) == (1, "Ann")
