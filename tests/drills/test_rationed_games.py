"""Deals and whole turns on forums that ration their writes. Each round is a new process's."""

import asyncio
from dataclasses import replace
from datetime import timedelta

import pytest

from moderator.hosting.forums.forecast import Forecast
from moderator.hosting.home import Home
from moderator.hosting.seats import dealing
from scrapers.errors import Refused, TooSoon
from tests.daemon.faults import Faulty
from tests.daemon.rationed import (
    A_MINUTE_APART,
    DAY,
    FIVE_AN_HOUR,
    HOUR,
    MINUTE,
    drain,
    heard,
    make_round,
    ration,
    waiting,
    whole,
    worries,
    write,
)
from tests.rehearsal import text_of
from tests.town import EIGHT, ROLES, Town


@pytest.fixture(scope="module")
def signed_up(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("signed up"))
    town = Town(home, rules="mafia", settings={"roles": ROLES}, turn_length=2 * HOUR)

    async def sign_up():
        await town.sync()
        for name in EIGHT:
            town.post(name, "/in")
        await town.sync()

    asyncio.run(sign_up())
    home.close()
    return town


@pytest.fixture
def undealt(home, signed_up):
    return Town(home, copy_of=signed_up)


def deal(town):
    with town.desk() as desk:
        dealing.start(desk)


@pytest.mark.parametrize(
    ("limits", "seconds"),
    [
        ({"flood_seconds": 15}, 8 * 15),
        (A_MINUTE_APART, 7 * 62),
        (FIVE_AN_HOUR, 4 * 5 + 3602 + 2 * 5),
        ({"flood_seconds": 5, "conversations_a_day": 6}, 5 + 86402 + 5),
    ],
)
async def test_the_deal_takes_as_long_as_forecast_and_meets_no_refusal(undealt, limits, seconds):
    forum = ration(undealt, **limits)
    forecast = Forecast.of(forum.limits, 8, undealt.clock())
    deal(undealt)
    await drain(undealt)
    assert whole(forum.sent[7] - forum.posted[0]) == whole(forecast.deal) == seconds
    assert [len(undealt.inbox(name)) for name in EIGHT] == [1] * 8
    assert forum.refusals == []


async def test_the_reports_take_as_long_as_forecast(town):
    await town.close()
    forum = ration(town, **FIVE_AN_HOUR, conversations_a_day=1)
    forum.enforced = replace(forum.limits, conversations_a_day=None)  # the roles began them all
    await town.close()
    await drain(town)
    assert len(forum.sent) == 8
    forecast = Forecast.of(forum.limits, 8, town.clock())
    assert (
        whole(forum.sent[-1] - forum.posted[0]) == whole(forecast.reports) == 4 * 5 + 3602 + 2 * 5
    )


async def test_a_long_gap_is_never_slept_through(undealt):
    forum = ration(undealt, **A_MINUTE_APART)
    deal(undealt)
    assert whole(await make_round(undealt)) == 62
    assert (len(forum.sent), forum.slept) == (1, timedelta())


async def test_the_first_turn_is_timed_from_the_last_role(undealt):
    forum = ration(undealt, pms_an_hour=7)
    deal(undealt)
    await drain(undealt)
    await undealt.sync()
    assert forum.sent[7] - forum.sent[6] > HOUR
    assert timedelta() <= undealt.deadline - (forum.sent[7] + 2 * HOUR) <= MINUTE


async def test_a_turn_does_not_close_on_a_player_whose_role_waits(undealt):
    ration(undealt, conversations_a_day=7)
    deal(undealt)
    await undealt.sync()
    await undealt.reach_deadline()
    assert undealt.turn == 1


async def test_waiting_is_no_failure_and_holds_up_no_post_or_close(town):
    forum = ration(town, pms_an_hour=1)
    write(town, *[(name, "letter", "Boo") for name in EIGHT])
    for _ in range(4):
        town.clock.advance(minutes=10)
        assert (await town.ask("sync")).status == "done"
    town.vote("Fay", *EIGHT[:5])
    await town.sync()
    assert town.dead() == ["Fay"]
    assert len(town.newspapers()) == 1
    assert {(one["status"], one["error"]) for one in waiting(town)} == {("waiting", None)}
    assert (len(forum.sent), forum.refusals, worries(town)) == (1, [], [])


async def test_a_post_that_must_wait_keeps_its_reports_back_and_the_command_says_so(town):
    await town.close()
    town.forum = Faulty(town.board)
    town.forum.fail("post", TooSoon("Slow down.", 600))
    assert "Slow down." in (await town.close()).error
    assert heard(town, "Ann") == []
    await drain(town)
    assert (len(town.newspapers()), len(heard(town, "Ann"))) == (2, 1)


async def test_who_has_a_receipt_waiting_does_not_show_in_the_times_of_the_reports(town):
    forum = ration(town, **A_MINUTE_APART)
    write(town, ("Marlo", "receipt", "Kill"), ("Bob", "team order", "Kill"), ("Bob", "chat", "Hi"))
    write(town, *[(name, "report", "Dawn") for name in EIGHT])
    await drain(town)
    times = [town.board.inbox_of(name)[-1].time - forum.sent[0] for name in EIGHT]
    assert [whole(at) for at in times] == [62 * place for place in range(8)]
    assert len(forum.sent) == 8


async def test_a_report_does_not_ride_ahead_of_its_newspaper(town):
    await town.close()
    town.forum = Faulty(ration(town, **FIVE_AN_HOUR))
    town.forum.fail("post", Refused("Not now."))
    write(town, ("Ann", "receipt", "Noted"))
    await town.close()
    assert heard(town, "Ann") == ["Noted"]


async def test_a_post_past_its_window_is_not_edited(town):
    town.vote("Fay", "Ann")
    await town.sync()
    forum = ration(town, edit_minutes=30)
    town.clock.advance(minutes=31)
    for voter in "Bob", "Cyril":
        town.vote("Fay", voter)
        await town.sync()
    assert (len(town.counts()), len(forum.edited)) == (2, 1)
    await town.close()
    await town.close()
    assert forum.refusals == []
    assert len([text for text in worries(town) if "only 30 minutes" in text]) == 1


async def test_edits_are_spread_and_the_last_count_still_precedes_the_newspaper(town):
    forum = ration(town, edits_a_day=4)
    for voter in EIGHT[:4]:
        town.vote("Fay", voter)
        pause = await make_round(town)
    assert len(forum.edited) == 2
    assert abs(pause - DAY / 2) < MINUTE
    town.vote("Fay", EIGHT[4])
    await town.sync()
    count, newspaper = map(text_of, town.bot_posts()[-2:])
    assert count.startswith("Vote count")
    assert "Evelyn" in count
    assert newspaper == text_of(town.newspapers()[0])
    assert forum.refusals == []
