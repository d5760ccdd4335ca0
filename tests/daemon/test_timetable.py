"""What a daemon's rounds read, in what order, and at what cost to the forum."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from sqlalchemy import event, insert, select

from moderator.daemon.rounds import Round, has_work
from moderator.daemon.service import Worker
from moderator.daemon.timetable import QUIET, Timetable
from moderator.daemon.turnstile import Turnstile
from moderator.hosting.clock.deadlines import GRACE
from moderator.hosting.desk import desk_for
from moderator.hosting.seats import signups
from scrapers import engines
from scrapers.errors import Unreachable
from state.tables import Entry, Message, Station
from tests.daemon.faults import Faulty
from tests.rehearsal import START, Rehearsal
from tests.scrapers.phpbb_fake import PASSWORD, THREAD, FakePhpBB
from tests.scrapers.saved_pages import URL

POLL = timedelta(minutes=1)


class Rounds:
    """As a daemon makes them, but for the waiting."""

    def __init__(self, game):
        self.game, self.forum, self.timetable = game, Faulty(game.board), Timetable(POLL)

    async def make(self, at=None):
        """Returns the calls to the forum. The round's pause is then in `.pause`."""
        clock = self.game.clock
        clock.now, self.forum.calls = at or clock.now + POLL, []
        this = Round(self.game.home, 1, self.forum, clock, clock.sleep, timetable=self.timetable)
        await this.read()
        self.pause = this.pause(POLL)
        await this.send()
        return [call for call in self.forum.calls if call not in ("log_in", "clock")]

    async def thread_reads(self, polls):
        return [(await self.make()).count("read_thread") for _ in range(polls)]


async def test_an_idle_poll_takes_two_requests_at_most(home):
    board = FakePhpBB()
    for _ in range(1000):
        board.add_post("warden", "Of an earlier game.")
    board.time.seconds += 3600
    forum, timetable = board.connect(), Timetable(POLL)

    def now():
        return datetime.fromtimestamp(board.time.now(), UTC)

    async def requests_after(pause):
        board.time.seconds += pause.total_seconds()
        board.requests.clear()
        await Round(home, 1, forum, now, board.time.sleep, timetable=timetable).make()
        return len(board.requests)

    signups.open_game(home, "hall", rules="mafia", station="board", thread=THREAD, now=now())
    with desk_for(home, "hall", now()) as desk:
        desk.game.reads_from = now()
    await requests_after(POLL)
    for _ in range(12):  # the last minute's posts run over two pages
        board.add_post("warden", "Soon.")
    await requests_after(2 * QUIET)
    assert [await requests_after(POLL) for _ in range(4)] == [1, 2, 1, 2]


async def test_a_quiet_thread_is_read_less_often_until_somebody_posts(game):
    rounds = Rounds(game)
    await rounds.make(at=game.clock() + timedelta(hours=1))
    assert await rounds.thread_reads(5) == [0, 0, 0, 0, 1]
    game.post("Ann", "Is anybody here?")
    assert await rounds.thread_reads(7) == [0, 0, 0, 0, 1, 1, 1]


async def test_a_private_message_is_answered_at_the_next_poll_however_quiet_the_game(game):
    rounds = Rounds(game)
    await rounds.make(at=game.clock() + timedelta(hours=1))
    game.pm("Ann", "help")
    assert await rounds.make() == ["read_inbox", "read_thread", "send"]


async def test_a_majority_after_hours_of_quiet_is_seen_within_two_polls(town):
    rounds = Rounds(town)
    await rounds.make(at=town.clock() + timedelta(hours=3))
    with town.desk() as desk:
        names = list(desk.roster.values())
    for voter in names[1:]:
        town.post(voter, f"[b]Vote: {names[0]}[/b]")
    await rounds.thread_reads(2)
    assert town.turn == 2


async def test_polling_quickens_as_the_deadline_nears(game):
    rounds = Rounds(game)
    await rounds.make(at=game.deadline - timedelta(minutes=30))
    assert (await rounds.thread_reads(2), rounds.pause) == ([1, 1], POLL)
    await rounds.make(at=game.deadline - timedelta(minutes=4))
    assert rounds.pause == POLL / 3
    assert "read_thread" in await rounds.make(at=game.clock() + rounds.pause)


async def test_a_due_game_has_its_newspaper_out_before_an_idle_one_is_read(town):
    idle = Rehearsal(town.home, "idle", rules="mafia", beside=town)
    rounds = Rounds(town)
    await rounds.make()
    idle.post("Ann", "/in")
    calls = await rounds.make(at=town.deadline + GRACE)
    assert calls[:3] == ["read_inbox", "read_thread", "post"]
    assert (town.turn, calls.count("read_thread")) == (2, 1)
    assert rounds.pause < timedelta(seconds=1)
    await rounds.make(at=town.clock() + rounds.pause)
    assert [player["name"] for player in idle.status()["players"]] == ["Ann"]


async def test_no_message_takes_the_newspapers_turn_at_the_flood_limit(town):
    town.board.limits = replace(town.board.limits, flood_seconds=15)
    rounds, deadline = Rounds(town), town.deadline
    await rounds.make(at=deadline - timedelta(seconds=30))
    town.pm("Ann", "help")
    assert "send" not in await rounds.make(at=deadline - timedelta(seconds=10))
    calls = await rounds.make(at=deadline + GRACE)
    assert calls.index("post") < calls.index("send")


async def test_a_games_trouble_stands_through_a_round_that_does_not_read_it(town):
    rounds = Rounds(town)
    rounds.forum.fail("read_thread", ZeroDivisionError())
    await rounds.make()
    assert await rounds.make(at=town.clock() + timedelta(seconds=1)) == ["read_inbox"]
    with town.desk() as desk:
        assert "has met a fault" in desk.game.station.trouble
    await rounds.make()
    with town.desk() as desk:
        assert desk.game.station.trouble is None


async def test_a_failure_to_make_spare_room_in_the_inbox_delays_no_close(town):
    rounds = Rounds(town)
    rounds.forum.after("read_inbox", lambda inbox: replace(inbox, room=3))
    rounds.forum.fail("make_room", Unreachable("Timed out."))
    assert "make_room" in await rounds.make(at=town.deadline + GRACE)
    assert town.turn == 2


async def test_the_databases_work_in_an_idle_poll_does_not_grow_with_the_past(town):
    if town.home.database_url:
        pytest.skip("it counts the steps of SQLite")
    rounds, steps = Rounds(town), []
    town.pm("Ann", "help")
    await rounds.make()

    @event.listens_for(town.home.store.engine, "checkout")
    def count_steps(connection, *_):
        connection.set_progress_handler(lambda: steps.append(1), 1)

    async def work():
        await rounds.make()
        steps.clear()
        assert await rounds.make() == ["read_inbox", "read_thread"]
        with town.home.store.transaction() as session:
            assert session.scalars(select(Station).where(has_work())).one()
        return len(steps)

    short, rows = await work(), 500
    old, ours = town.clock() - timedelta(days=1), {"station_id": 1, "game_id": 1, "body": "Hm."}
    said = {**ours, "author_id": "Ann", "author_name": "Ann", "time": old, "seen_at": old}
    sent = {**ours, "label": "notice", "created_at": old, "status": "sent"}
    with town.desk() as desk:
        for kind in "message", "post":
            entries = [{**said, "kind": kind, "key": f"old {n}"} for n in range(rows)]
            desk.session.execute(insert(Entry), entries)
        desk.session.execute(insert(Message), [{**sent, "reference": n} for n in range(rows)])
        desk.game.last_message_id = max(
            desk.session.scalars(select(Entry.id).filter_by(kind="message"))
        )
    assert await work() < short + rows  # to pass over a row takes several steps


async def test_the_turnstile_favours_pressing_work_and_lets_the_loop_run_in_between():
    turnstile, done = Turnstile(), []

    async def work(name, rank):
        for _ in range(2):
            await turnstile.wait(rank)
            done.append(name)
            asyncio.get_running_loop().call_soon(done.append, "timer")

    await asyncio.gather(work("idle", 4), work("also idle", 4), work("due", 0))
    assert done[::2] == ["due", "due", "idle", "also idle", "idle", "also idle"]
    assert set(done[1::2]) == {"timer"}


async def test_a_refused_password_is_not_tried_again_but_a_new_one_is(home, monkeypatch):
    board = FakePhpBB()
    (home.folder() / "settings.toml").write_text(
        f'[forums.board]\nengine = "phpbb"\nurl = "{URL}"\nusername = "modbot"\n'
    )
    monkeypatch.setattr(engines, "connect", lambda _, url, login, *more: board.connect(login=login))
    monkeypatch.setenv("MOD_BOARD_PASSWORD", "outdated")
    signups.open_game(home, "hall", rules="mafia", station="board", thread=THREAD, now=START)
    alarm = asyncio.Queue()
    scheduler = SimpleNamespace(add_job=lambda wake, *_, **__: alarm.put_nowait(wake))
    worker = Worker(home, Station(id=1, name="board"), scheduler, Turnstile())

    await (await alarm.get())()
    wake = await alarm.get()
    assert (sum(r.method == "POST" for r in board.requests), board.sessions) == (1, {})
    monkeypatch.setenv("MOD_BOARD_PASSWORD", PASSWORD)
    await wake()
    await alarm.get()
    worker.stop()
    await worker.task
    assert [user.name for user in board.sessions.values()] == ["modbot"]
