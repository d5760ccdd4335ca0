"""The outbox on forums that ration their writes. Every round is made as by a new process."""

import asyncio
from contextlib import nullcontext
from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from moderator.daemon.service import Worker
from moderator.daemon.turnstile import Turnstile
from moderator.hosting import unsent
from moderator.hosting.alerting import concerns
from moderator.hosting.desk import desk_for
from moderator.hosting.forums import stations
from moderator.hosting.forums.forecast import Forecast
from moderator.hosting.home import Home
from moderator.hosting.outgoing import REMINDER, Chart
from moderator.hosting.seats import dealing, signups
from scrapers.errors import Refused, TooSoon, Unsure
from scrapers.forum import Account, Image
from state.tables import Message
from tests.daemon.faults import Faulty, Killed
from tests.daemon.rationed import DAY, HOUR, Rationed
from tests.rehearsal import text_of
from tests.town import EIGHT, ROLES, Town

MINUTE = timedelta(minutes=1)
A_MINUTE_APART = {"flood_seconds": 60, "pm_seconds": 60}
FIVE_AN_HOUR = {"flood_seconds": 5, "pm_seconds": 5, "pms_an_hour": 5}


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


def whole(length):
    """In seconds. The practice board's clock gains a microsecond at each reading."""
    return round(length.total_seconds())


def ration(town, **limits):
    town.forum = Rationed(town.board, town.clock, **limits)
    return town.forum


def deal(town):
    with town.desk() as desk:
        dealing.start(desk)


async def make_round(town):
    """Returns how long it asks the daemon to sleep."""
    this = town.round()
    await this.make()
    return this.pause_for_allowance()


async def drain(town):
    while pause := await make_round(town):
        town.clock.now += pause


def write(town, *messages):
    """Each is a reader, a label and a text, which is its subject too."""
    with town.desk() as desk:
        for name, label, text in messages:
            desk.send(desk.player_named(name), label, text[:20], text)


def waiting(town):
    with town.desk() as desk:
        return unsent.listing(desk.session)


def worries(town):
    with town.desk() as desk:
        return [one.text for one in concerns.current(desk)]


def heard(town, name):
    """Since the role."""
    return town.inbox(name)[1:]


@pytest.mark.parametrize(
    ("limits", "seconds"),
    [
        ({"flood_seconds": 15}, 8 * 15),
        (A_MINUTE_APART, 7 * 62),
        (FIVE_AN_HOUR, 3602 + 2 * 5),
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
    assert whole(forum.sent[-1] - forum.posted[0]) == whole(forecast.reports) == 3602 + 2 * 5


async def test_a_long_gap_is_never_slept_through(undealt):
    forum = ration(undealt, **A_MINUTE_APART)
    deal(undealt)
    assert whole(await make_round(undealt)) == 62
    assert (len(forum.sent), forum.slept) == (1, timedelta())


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


async def test_a_post_that_must_wait_keeps_its_reports_back_and_the_command_says_so(town):
    await town.close()
    town.forum = Faulty(town.board)
    town.forum.fail("post", TooSoon("Slow down.", 600))
    assert "Slow down." in (await town.close()).error
    assert heard(town, "Ann") == []
    await drain(town)
    assert (len(town.newspapers()), len(heard(town, "Ann"))) == (2, 1)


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


async def test_who_has_a_receipt_waiting_does_not_show_in_the_times_of_the_reports(town):
    forum = ration(town, **A_MINUTE_APART)
    write(town, ("Marlo", "receipt", "Kill"), ("Bob", "team order", "Kill"), ("Bob", "chat", "Hi"))
    write(town, *[(name, "report", "Dawn") for name in EIGHT])
    await drain(town)
    times = [town.board.inbox_of(name)[-1].time - forum.sent[0] for name in EIGHT]
    assert [whole(at) for at in times] == [62 * place for place in range(8)]
    assert len(forum.sent) == 8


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


async def test_a_report_does_not_ride_ahead_of_its_newspaper(town):
    await town.close()
    town.forum = Faulty(ration(town, **FIVE_AN_HOUR))
    town.forum.fail("post", Refused("Not now."))
    write(town, ("Ann", "receipt", "Noted"))
    await town.close()
    assert heard(town, "Ann") == ["Noted"]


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
