"""A game on the real clock, whose commands and daemon are killed and at once started again.

It forks, and so needs a process to itself: see tests/soak/kills.py.
"""

import re
import shutil
import signal
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing, contextmanager
from importlib import import_module
from pathlib import Path
from random import Random

from moderator.hosting.desk import desk_for
from moderator.hosting.forums.stations import practice_board, utc_now
from moderator.hosting.home import Home
from moderator.hosting.status import status
from tests.drills.crashes.forks import KILLED, Fork, warm_up
from tests.rehearsal import NAMES, text_of

PLAYERS, HOST = NAMES[:6], "Hilda"
ROLES = 'roles=["Goon", "Cop", "Townie", "Townie", "Townie", "Townie"]'
NEW = ("game", "new", "hall", "--rules", "mafia", "--set", ROLES, "--host", HOST)
START, CLOSE = ("game", "start"), ("night", "close")
KINDS = {"game new", "game start", "night close", "sync", "run"}
MOST_STEPS = 80  # a command takes from about 50 to 150
MOST_DEATHS = 12  # of one command in a row, after which it is left to finish


class Ordeal:
    def __init__(self, home, luck):
        self.path, self.luck, self.kills = home, luck, Counter()

    def play(self):
        self.command(*NEW)
        self.board = practice_board(Home(self.path), "practice/hall")
        self.expect(None)
        for name in PLAYERS:
            self.board.post_as(name, "1", "/in")
        self.command("sync")
        self.command(*START)
        self.expect(0)
        roles = {player["name"]: player["role"] for player in self.status()["players"]}
        goon, cop, first, second, *_ = sorted(
            roles, key=lambda n: (roles[n] != "Goon", roles[n] != "Cop")
        )

        self.command(*CLOSE)
        self.expect(1)

        self.board.pm_as(goon, f"kill {first}")
        self.board.pm_as(cop, f"investigate {goon}")
        with self.desk() as desk:
            desk.turn.deadline = desk.now
        self.daemon(until=lambda: self.has_sent("newspaper 2"))
        self.expect(2, dead=[first])

        for voter in (cop, goon):
            self.board.post_as(voter, "1", f"[b]Vote: {second}[/b]")
        self.command("sync")
        with self.beside_a_daemon():
            self.command(*CLOSE, "--turn", "3")
        self.expect(3)
        Fork(self.path, "sync").wait()  # the daemon may have been stopped amid an edit
        self.check_messages(goon, cop)

    def command(self, *arguments):
        """A host gives it again, word for word, unless it has lived to answer."""
        for _ in range(MOST_DEATHS):
            process = self.doomed(*arguments)
            if process.status != KILLED or _has_answered(process):
                break
        else:
            (process := Fork(self.path, *arguments)).wait()
        # One that finds nothing left to do says so, and nothing else may fail.
        is_done = re.search("called 'hall' already|has started already", process.output)
        assert process.status in (0, KILLED) or is_done, process.output

    def daemon(self, until):
        for _ in range(MOST_DEATHS):
            process = self.doomed("run", until=until)
            assert process.status == KILLED, process.output
            if until():
                break
        with self.beside_a_daemon() as process:
            process.wait(until)

    @contextmanager
    def beside_a_daemon(self):
        process = Fork(self.path, "run")
        try:
            assert process.wait(until=lambda: "hosting from" in process.output) is None
            yield process
            assert process.end(signal.SIGTERM) == 0, process.output
        finally:
            process.end()

    def doomed(self, *arguments, until=lambda: False):
        step, delay = self.luck.randint(1, MOST_STEPS), max(0, self.luck.uniform(-0.01, 0.01))
        process = Fork(self.path, *arguments, fatal_step=step, delay=delay)
        process.wait(until)
        if process.end() == KILLED:
            self.kills[" ".join(arguments[:2])] += 1
        assert "Traceback" not in process.output, process.output
        return process

    def expect(self, closed, dead=None):
        """The thread has each turn's post once, and nothing that a turn has brought is unsent."""
        shown = [n for post in self.board.posts("1") for n in re.findall(r"seal-(\d+)-", post.body)]
        assert shown == [str(n) for n in range(0 if closed is None else closed + 1)], shown
        with self.desk() as desk:
            assert len(desk.closed_turns) == len(shown)
            assert [host.name for host in desk.game.hosts] == [HOST]
        if dead:
            assert [p["name"] for p in self.status()["players"] if not p["alive"]] == dead
        unsent = "SELECT label FROM outbox WHERE status NOT IN ('sent', 'dropped') AND NOT revises"
        assert self.rows(unsent) == []

    def check_messages(self, goon, cop):
        posts = [text_of(post) for post in self.board.posts("1") if post.author.name == "mod"]
        subjects = [m.subject for name in [*PLAYERS, HOST] for m in self.board.inbox_of(name)]
        shown = Counter(re.search(r"#(\w+)$", text)[1] for text in posts + subjects)
        assert set(shown.values()) == {1}, shown
        # An edited post shows the reference of its latest text.
        latest = self.rows(
            "SELECT reference, max(id) FROM outbox WHERE status = 'sent'"
            " GROUP BY coalesce(post_id, reference)"
        )
        assert {reference for reference, _ in latest} == set(shown), (latest, shown)
        told = self.rows("SELECT label, recipient_name FROM outbox WHERE recipient_id IS NOT NULL")
        for label, names in {"role": PLAYERS, "report": PLAYERS, "receipt": [goon, cop]}.items():
            assert sorted(name for what, name in told if what == label) == sorted(names), told
        assert self.rows("PRAGMA integrity_check") == [("ok",)]

    def has_sent(self, label):
        made = self.rows("SELECT 1 FROM outbox WHERE label = ?", label)
        return made and not self.rows("SELECT 1 FROM outbox WHERE status IN ('waiting', 'unsure')")

    def status(self):
        with self.desk() as desk:
            return status(desk, secrets=True)

    @contextmanager
    def desk(self):
        with closing(Home(self.path)) as home, desk_for(home, "hall", utc_now()) as desk:
            yield desk

    def rows(self, query, *values):
        with closing(sqlite3.connect(self.path / "mod.sqlite", timeout=30)) as db:
            return db.execute(query, values).fetchall()


def _has_answered(process):
    return re.search("is closed|closed already|has started|are open", process.output)


def play_until(kills, seed, report):
    """Whole games, until so many processes have been killed, and some of each kind."""
    luck, killed = Random(seed), Counter()
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder) / "home"
        signups = [("practice", "post", "--as", name, "/in") for name in PLAYERS]
        votes = [("practice", "post", "--as", "Ann", "[b]Vote: Bob[/b]")]
        orders = [("practice", "pm", "--as", name, "kill Bob") for name in PLAYERS[:2]]
        warm_up(home, [NEW, *signups, START, *votes, ("sync",), CLOSE, *orders, CLOSE])
        import_module("moderator.cli.run")
        while killed.total() < kills or set(killed) != KINDS:
            shutil.rmtree(home)
            (ordeal := Ordeal(home, luck)).play()
            killed += ordeal.kills
            report(killed)
