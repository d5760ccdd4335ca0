"""The outbox on forums that ration their writes. Every round is made as by a new process."""

import asyncio
from contextlib import nullcontext
from dataclasses import replace
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from moderator.daemon.service import Worker
from moderator.daemon.turnstile import Turnstile
from moderator.hosting import unsent
from moderator.hosting.desk import desk_for
from moderator.hosting.forums import stations
from moderator.hosting.outgoing import REMINDER, Chart
from moderator.hosting.seats import signups
from scrapers.errors import Refused, Unsure
from scrapers.forum import Account, Image
from state.tables import Message
from tests.daemon.faults import Faulty, Killed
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
    write,
)
from tests.rehearsal import text_of
from tests.town import EIGHT


async def test_the_daemon_is_woken_when_the_allowance_returns(home, monkeypatch):
    board = stations.practice_board(home, "practice/hall")
    board.limits = replace(board.limits, pms_an_hour=1)
    monkeypatch.setattr(stations, "connect", lambda *_: board)
    now = stations.utc_now()
    signups.open_game(home, "hall", rules="mafia", station="practice/hall", thread="1", now=now)
    with desk_for(home, "hall", now) as desk:
        station = desk.game.station
        for name in "Ann", "Bob":
            board.post_as(name, "1", "Hello")
            desk.send((await board.look_up(name)).account, "letter", "Hi", "Hi")
    alarms = asyncio.Queue()
    scheduler = SimpleNamespace(add_job=lambda *_, **job: alarms.put_nowait(job))
    worker = Worker(home, station, scheduler, Turnstile())
    poll, allowance = await alarms.get(), await asyncio.wait_for(alarms.get(), 60)
    worker.stop()
    await worker.task
    assert poll["id"] != allowance["id"]
    assert HOUR < allowance["run_date"] - now < HOUR + 2 * MINUTE


async def test_the_forums_own_word_is_obeyed_across_restarts(town):
    forum = ration(town, pms_an_hour=2)
    forum.limits = town.board.limits
    write(town, *[(name, "letter", "Boo") for name in EIGHT[:4]])
    assert whole(await make_round(town)) == 3602
    await town.ask("sync")
    assert forum.refusals == ["spent"]
    assert [one["error"] for one in waiting(town)] == [None, None]
    await drain(town)
    assert [heard(town, name) for name in EIGHT[:4]] == [["Boo"]] * 4


@pytest.mark.parametrize("is_declared", [True, False])
async def test_a_wait_for_new_conversations_holds_up_no_old_one(town, is_declared):
    forum = ration(town, conversations_a_day=1)
    forum.limits = forum.limits if is_declared else town.board.limits
    with town.desk() as desk:
        ann = desk.player_named("Ann")
        forum.begun[ann.account_id] = town.clock() - 2 * DAY
    for name in "Xen", "Yul":
        town.post(name, "Hello")
        account = (await town.board.look_up(name)).account
        with town.desk() as desk:
            desk.send(Account(account.id, name), "letter", "Hi", "Hi")
    write(town, ("Ann", "receipt", "Noted"))
    await town.sync()
    await town.sync()
    assert (heard(town, "Ann"), town.inbox("Xen"), town.inbox("Yul")) == (["Noted"], ["Hi"], [])
    assert len(forum.refusals) == (not is_declared)


async def test_a_refused_message_spends_nothing(town):
    town.forum = Faulty(ration(town, pms_an_hour=1))
    town.forum.fail("send", Refused("Ann takes no messages."))
    write(town, ("Ann", "letter", "Boo"), ("Bob", "letter", "Boo"))
    await town.sync()
    assert heard(town, "Bob") == ["Boo"]


async def test_hosts_and_reports_go_before_receipts_and_notices(town):
    ration(town, flood_seconds=15)
    labels = ["notice", "receipt", "report", "host"]
    write(town, *[("Ann", label, label) for label in labels])
    await town.sync()
    assert heard(town, "Ann") == ["host", "report", "receipt", "notice"]


async def test_a_report_that_waits_does_not_tell_when_a_receipt_was_sent(town):
    forum = ration(town, pms_an_hour=3)
    for name in "Ann", "Bob":
        write(town, (name, "receipt", "Noted"))
        await town.sync()
        town.clock.advance(minutes=17)
    dawn = town.clock()
    write(town, *[(name, "report", "Dawn") for name in EIGHT[:3]])
    await town.sync()
    town.clock.advance(minutes=30)
    await drain(town)
    assert [(at - dawn) // MINUTE for at in forum.sent[2:]] == [0, 60, 60]


async def test_messages_to_one_reader_go_as_one_where_they_are_scarce(town):
    ration(town, **FIVE_AN_HOUR)
    write(town, ("Ann", "receipt", "One"), ("Bob", "receipt", "His"), ("Ann", "report", "Two"))
    await town.sync()
    [merged] = town.board.inbox_of("Ann")[1:]
    assert merged.subject.startswith("Two (+1) #")
    assert [word for word in text_of(merged).split() if word.isalpha()] == ["Two", "One", "One"]
    assert (heard(town, "Bob"), waiting(town)) == (["His"], [])


async def test_merging_never_makes_a_message_too_long(town):
    ration(town, **FIVE_AN_HOUR, body_characters=1000)
    write(town, *[("Ann", "letter", letter * 400) for letter in "abc"])
    await town.sync()
    assert [("a" * 400 in text, "b" * 400 in text) for text in heard(town, "Ann")] == [
        (True, True),
        (False, False),
    ]


@pytest.mark.parametrize("took_effect", [True, False])
@pytest.mark.parametrize("error", [Killed(), Unsure("timed out")])
async def test_merged_messages_arrive_once_whatever_befalls_the_write(town, error, took_effect):
    town.forum = Faulty(ration(town, **A_MINUTE_APART))
    town.forum.fail("send", error, took_effect=took_effect)
    write(town, ("Ann", "report", "Dawn"), ("Ann", "receipt", "Noted"))
    with pytest.raises(Killed) if isinstance(error, Killed) else nullcontext():
        await town.sync()
    await town.ask("sync")
    town.clock.advance(minutes=2)
    await drain(town)
    copies = [sum(word in text for text in heard(town, "Ann")) for word in ("Dawn", "Noted")]
    assert (copies, waiting(town)) == ([1, 1], [])


@pytest.mark.parametrize("took_effect", [True, False])
async def test_a_rider_outlives_a_carrier_that_is_dropped(town, took_effect):
    town.forum = Faulty(ration(town, **FIVE_AN_HOUR))
    town.forum.fail("send", Killed(), took_effect=took_effect)
    write(town, ("Ann", "report", "Dawn"), ("Ann", "receipt", "Noted"))
    with pytest.raises(Killed):
        await town.sync()
    with town.desk() as desk:
        unsent.drop(desk.session, waiting_id(desk, "report"))
    await town.sync()
    [text] = heard(town, "Ann")
    assert "Noted" in text


def waiting_id(desk, label):
    return desk.session.scalar(select(Message.id).filter_by(label=label, status="unsure"))


async def test_a_reminder_that_has_missed_its_turn_is_not_sent(town):
    ration(town, pms_an_hour=1)
    write(town, ("Ann", REMINDER, "Vote"), ("Bob", REMINDER, "Vote"))
    await town.sync()
    await town.close()
    await drain(town)
    assert (heard(town, "Ann"), heard(town, "Bob")) == (["Vote"], [])


async def test_a_short_text_is_padded(town):
    ration(town, least_characters=20)
    write(town, ("Ann", "receipt", "Yes"))
    await town.sync()
    [text] = heard(town, "Ann")
    assert text.startswith("Yes")
    assert len(text) >= 20


async def test_a_forum_without_pictures_gets_the_map_as_text_at_once(town):
    ration(town, image_bytes=0)
    with town.desk() as desk:
        desk.post(
            "bulletin", '<img src="m.png">', Chart(Image("m.png", b"png"), "<code>#.#</code>")
        )
    await town.sync()
    assert "#.#" in text_of(town.bot_posts()[-1])
