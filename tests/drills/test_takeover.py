"""Two daemons with homes of their own, on one PostgreSQL database and a real forum."""

import asyncio
import signal
import socket
from contextlib import ExitStack, suppress
from itertools import chain
from threading import Event, Thread

import pytest
from sqlalchemy import select

from moderator.daemon.locks import FORUMS
from moderator.hosting.forums import stations
from moderator.hosting.home import Home
from moderator.hosting.seats import signups
from scrapers.engines import connect
from state.tables import Message
from tests import postgres
from tests.processes import PATIENCE, begin, eventually
from tests.scrapers.flaskbb_server import PASSWORD, flaskbb_board

TAKEOVER = "takeover_seconds=6"


class Wire:
    """Relays connections from a port on loopback, calling `tap` before each piece of a request."""

    def __init__(self, family, address):
        self._family, self._address, self._ends = family, address, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port, self.is_cut, self.tap = self._listener.getsockname()[1], False, None
        Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """The far end is not told, so it has to notice the silence."""
        self.is_cut = True
        for near, _ in self._ends:
            hang_up(near)

    def close(self):
        for end in [self._listener, *chain(*self._ends)]:
            hang_up(end)
            end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if self.is_cut:
                    near.close()
                    continue
                far = socket.socket(self._family)
                far.connect(self._address)
                self._ends.append((near, far))
                Thread(target=self._pump, args=(near, far, True), daemon=True).start()
                Thread(target=self._pump, args=(far, near, False), daemon=True).start()

    def _pump(self, source, sink, is_request):
        with suppress(OSError):
            while data := source.recv(65536):
                if is_request and self.tap:
                    self.tap(data)
                sink.sendall(data)
        if not self.is_cut:
            hang_up(sink, socket.SHUT_WR)


def hang_up(end, how=socket.SHUT_RDWR):
    with suppress(OSError):
        end.shutdown(how)


class Daemon:
    def __init__(self, folder, forum, database):
        self.home = Home(folder)
        settings = f'engine = "flaskbb"\nurl = "{forum}"\nusername = "modbot"\npoll_seconds = 3'
        self.home.write(self.home.settings_file, f"[forums.board]\n{settings}\n")
        self.process = begin(
            "run", MOD_HOME=str(folder), MOD_DATABASE_URL=database, MOD_BOARD_PASSWORD=PASSWORD
        )

    async def says(self, words):
        """Reads its log up to these words."""
        async with asyncio.timeout(PATIENCE):
            while words not in (line := await asyncio.to_thread(self.process.stdout.readline)):
                assert line, "it has ended"
                assert "Traceback" not in line
                assert postgres.PASSWORD not in line

    async def stop(self):
        self.process.terminate()
        await self.says("stopped")
        assert await asyncio.to_thread(self.process.wait, PATIENCE) == 0

    def kill(self):
        self.process.kill()
        self.process.wait()


class Pair:
    """The first daemon works, over wires that a test can meddle with. The second stands by."""

    def __init__(self, board, home):
        self.board, self.home = board, home

    async def start(self, stack, folder, server, url):
        port = int(self.board.url.rstrip("/").rpartition(":")[2])
        self.to_forum = Wire(socket.AF_INET, ("127.0.0.1", port))
        self.to_database = Wire(socket.AF_UNIX, str(server.socket))
        stack.callback(self.to_forum.close)
        stack.callback(self.to_database.close)
        self.first = Daemon(
            folder / "first",
            f"http://127.0.0.1:{self.to_forum.port}/",
            f"postgresql://host:{postgres.PASSWORD}@127.0.0.1:{self.to_database.port}/"
            f"{postgres.name_in(url)}?{TAKEOVER}",
        )
        stack.callback(self.first.kill)
        await self.first.says("hosting from PostgreSQL")
        await eventually(lambda: self.home.store.leases.is_held(FORUMS))
        self.second = Daemon(self.home.path, self.board.url, url)
        stack.callback(self.second.kill)
        await self.second.says("standing by")

    async def open_game(self, name):
        """Its first post is then for a daemon to send."""
        thread = await self.board.new_thread("Ann", name)
        now = stations.utc_now()
        signups.open_game(self.home, name, rules="mafia", station="board", thread=thread, now=now)
        return thread

    def statuses(self):
        with self.home.store.transaction() as session:
            return set(session.scalars(select(Message.status)))

    async def hold_first_in_mid_post(self):
        """It has marked the post as begun, and waits for the form. Returns what lets it go on."""
        held, go_on = Event(), Event()

        def hold(request):
            if request.startswith(b"GET") and self.statuses() == {"unsure"}:
                held.set()
                go_on.wait(PATIENCE)

        self.to_forum.tap = hold
        self.thread = await self.open_game("hall")
        await eventually(held.is_set)
        return go_on.set

    async def all_sent(self):
        await eventually(lambda: self.statuses() == {"sent"})

    async def posts_in(self, thread):
        forum = connect("flaskbb", self.board.url, self.board.login("Ann"))
        posts = await forum.read_thread(thread)
        await forum.close()
        return sum(post.author.name == "modbot" for post in posts)


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    with flaskbb_board(tmp_path_factory.mktemp("board"), ["Ann", "modbot"]) as board:
        yield board


@pytest.fixture
async def pair(board, home, tmp_path, postgres_server, postgres_url, monkeypatch):
    monkeypatch.setenv("MOD_DATABASE_URL", postgres_url)
    with ExitStack() as stack:
        pair = Pair(board, home)
        await pair.start(stack, tmp_path, postgres_server, postgres_url)
        yield pair


async def test_killed_as_the_forum_takes_its_post(pair):
    def kill(request):
        if b"content=" in request or b'name="content"' in request:
            pair.first.kill()

    pair.to_forum.tap = kill
    thread = await pair.open_game("hall")
    await pair.second.says("taking over")
    await pair.all_sent()
    assert await pair.posts_in(thread) == 1


async def test_frozen_in_mid_post_and_thawed(pair):
    go_on = await pair.hold_first_in_mid_post()
    pair.first.process.send_signal(signal.SIGSTOP)
    go_on()
    await pair.second.says("taking over")
    await pair.all_sent()
    pair.first.process.send_signal(signal.SIGCONT)
    await pair.first.says("standing by while")
    assert await pair.posts_in(pair.thread) == 1


async def test_cut_off_from_the_database_in_mid_post_and_later_needed_again(pair, mod):
    go_on = await pair.hold_first_in_mid_post()
    pair.to_database.cut()
    go_on()
    await pair.second.says("taking over")
    await pair.all_sent()
    pair.to_database.is_cut = False
    await pair.first.says("standing by while")
    await pair.second.stop()
    assert mod("status", "--json")["daemon"]
    later = await pair.open_game("annex")
    await pair.all_sent()
    await pair.first.stop()
    assert not mod("status", "--json")["daemon"]
    assert [await pair.posts_in(thread) for thread in (pair.thread, later)] == [1, 1]


async def test_a_daemon_outlasts_a_restart_of_the_server(
    board, home, postgres_server, postgres_url
):
    daemon = Daemon(home.path, board.url, postgres_url)
    try:
        await daemon.says("hosting from")
        postgres_server.stop()
        await daemon.says("standing by until it can be used")
        postgres_server.start()
        await daemon.says("taking over")
        await daemon.stop()
    finally:
        daemon.kill()
