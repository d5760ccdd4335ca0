"""The town's day 1 ends on Sunday 3 March at 21:00 UTC."""

from datetime import UTC, datetime, timedelta

import pytest

from moderator.engine.ruleset import BadSetting
from moderator.hosting.errors import Declined
from tests.rehearsal import text_of

HOUR = timedelta(hours=1)


def march(day, hour, minute=0):
    return datetime(2030, 3, day, hour, minute, tzinfo=UTC)


def posted(town, words):
    return [text for text in map(text_of, town.bot_posts()) if words in text]


def write(town, at, text):
    town.clock.now = at - timedelta(seconds=1)
    town.pm("Hilda", text)


async def answer(town, at, text):
    write(town, at, text)
    await town.sync()
    return [said for said in town.inbox("Hilda") if "Digest" not in said][-1]


async def sync_at(town, moment):
    town.clock.now = moment
    await town.sync()


@pytest.fixture
async def hosted(town):
    await town.command("host add", member="Hilda")
    return town


async def test_a_pause_takes_votes_closes_nothing_and_gives_the_time_back(hosted):
    town = hosted
    write(town, march(3, 16), "pause because the board is moving")
    town.clock.now = march(4, 9)  # the daemon was down
    town.vote("Fay", "Ann")
    await town.sync()
    assert (town.turn, town.votes()) == (1, {"Ann": "Fay"})
    assert posted(town, "Day 1 has 5 hours left")
    assert "paused already" in await answer(town, march(4, 10), "pause")
    assert "two things" in await answer(town, march(4, 10, 1), "resume tomorrow")
    assert "as you resume" in await answer(town, march(4, 10, 2), "extend until Friday")
    assert "7 hours left" in await answer(town, march(4, 10, 3), "extend 2h")

    write(town, march(4, 12), "resume")
    await sync_at(town, march(4, 13))
    assert town.deadline == march(4, 19)
    assert posted(town, "Day 1 ends on Monday 4 March 2030, 19:00 UTC (6 hours left)")
    with town.desk() as desk:
        assert desk.game.lulls == [[march(3, 16).isoformat(), march(4, 12).isoformat()]]
    log = (await town.command("game log")).rows
    assert any({"Hilda", "game pause"} <= set(map(str, row.values())) for row in log)
    with pytest.raises(Declined, match="not paused"):
        await town.command("game resume")


@pytest.mark.parametrize(("wakes", "ends"), [(march(5, 10), 14), (march(5, 13), 18)])
async def test_a_pause_ends_by_itself_and_players_hear_in_time(hosted, wakes, ends):
    assert "Tuesday 5 March at 14:00" in await answer(hosted, march(3, 16), "pause until Tue 9am")
    await sync_at(hosted, march(5, 8))
    assert hosted.status()["paused"]
    await sync_at(hosted, wakes - timedelta(seconds=1))
    assert (hosted.status()["paused"], hosted.deadline) == (False, march(5, ends))


async def test_a_majority_in_a_pause_ends_the_day_when_the_game_resumes(town):
    await town.command("game pause")
    town.vote("Fay", "Ann", "Bob", "Cyril", "Deedee", "Evelyn")
    await town.sync()
    assert town.turn == 1
    with pytest.raises(Declined, match="ended by its players"):
        await town.command("game resume", deadline="12h")
    assert "closes now" in await town.command("game resume")
    assert town.dead() == ["Fay"]


async def test_a_pause_that_came_too_late_reopens_nothing_unless_the_host_says(hosted):
    town = hosted
    write(town, march(3, 22), "pause")
    town.vote("Fay", "Ann")
    await town.sync()
    assert (town.turn, town.votes()) == (1, {})
    await answer(town, march(3, 23), "resume until Tuesday")
    assert (town.turn, town.deadline) == (1, march(5, 21))


async def test_an_extension_counts_from_when_it_was_sent_and_a_cut_is_confirmed(hosted):
    town = hosted
    write(town, march(3, 20), "extend the day by 24h")
    town.clock.now = march(4, 8)
    town.vote("Fay", "Ann")
    await town.sync()
    assert (town.deadline, town.votes()) == (march(4, 21), {"Ann": "Fay"})
    assert posted(town, "Day 1 is extended until Monday 4 March 2030, 21:00 UTC")

    assert "Cut day 1 short" in await answer(town, march(4, 9), "deadline 3h")
    assert town.deadline == march(4, 21)
    await answer(town, march(4, 9, 30), "yes")
    assert town.deadline == march(4, 12, 30)
    assert posted(town, "Day 1 will end sooner")

    write(town, march(4, 10), "deadline 11:00 --yes")
    await sync_at(town, march(4, 12))
    assert (town.turn, town.deadline) == (1, march(4, 12, 30))
    with pytest.raises(BadSetting, match="cannot tell when 'a bit'"):
        await town.command("night extend", time="a bit")


async def test_a_pause_lengthens_the_wait_for_approval_and_an_extension_reopens_the_turn(town):
    await town.command("game set", key="approval", value="6h")
    await town.reach_deadline()
    held_until = datetime.fromisoformat(town.status()["held_until"])
    await town.command("game pause")
    town.clock.advance(minutes=30, seconds=-2)  # each command and round takes a second
    assert "still waits" in await town.command("game resume")
    assert town.status()["held_until"] == (held_until + HOUR / 2).isoformat()

    town.clock.now = march(3, 22) - timedelta(seconds=1)
    await town.command("night extend", time="2h")
    town.vote("Fay", "Ann")
    await town.sync()
    assert (town.deadline, town.votes()) == (march(4, 0), {"Ann": "Fay"})
    assert posted(town, "Day 1 is reopened until")


async def test_a_new_schedule_holds_from_the_next_turn_and_lengths_skip_its_weekends(town):
    await town.command("game set", key="deadline", value="daily 21:00 Europe/Moscow, skip weekends")
    assert town.deadline == march(3, 21)
    assert posted(town, "Turns end at 21:00 (Europe/Moscow), Monday to Friday")
    await town.reach_deadline()
    assert town.deadline == march(4, 18)
    await town.command("night extend", time="5 days")
    assert town.deadline == march(11, 18)


async def test_a_host_may_cut_short_a_turn_that_was_announced_late(town):
    await town.board.lock(town.thread)
    await town.close()
    await town.board.lock(town.thread, locked=False)
    await sync_at(town, march(2, 12))
    await town.sync()
    assert posted(town, "went out late")
    await town.command("night deadline", moment="18:00")
    await town.sync()
    assert town.deadline == march(2, 18)


async def test_an_undone_turn_resumes_to_its_close_or_with_fresh_dice_for_a_whole_turn(town):
    await town.reach_deadline()
    await town.command("night undo")
    with pytest.raises(Declined, match="only a host"):
        await town.command("game resume", deadline="12h")
    await town.command("game resume")
    assert town.turn == 2

    await town.command("night undo", fresh_dice=True)
    town.clock.now = march(4, 10) - timedelta(seconds=1)
    await town.command("game resume")
    assert (town.turn, town.deadline) == (1, march(4, 10) + 48 * HOUR)
