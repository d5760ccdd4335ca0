"""A game whose every round is also lived through as if its process had died at each step.

A process that is killed leaves nothing but its files. So the home, with the board in it, is copied
as it lies at each step, open transaction and all, and no handler runs on the copy. A new process
then starts on each copy that differs from the one before, and must arrive where the undisturbed
one does. Since that holds for all that is stored, the rest of the game is the same too.
"""

import re
import shutil
import sqlite3
import zlib
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from moderator.daemon.rounds import Round
from moderator.daemon.waiting import waiting_for
from moderator.hosting.home import Home
from scrapers.practice import PracticeBoard, _ticks
from state.tables import Errand
from tests.drills.crashes.steps import at_each_step
from tests.rehearsal import Rehearsal

INBOX_QUOTA = 4


class CrampedBoard(PracticeBoard):
    """Its clock moves only with the story's, so that a restart takes no time."""

    limits = replace(PracticeBoard.limits, body_characters=1500)

    def _tick(self, db):
        return _ticks(self._now())

    def _keep(self, image):
        return f"{image.name}:{zlib.crc32(image.png)}"


class Mortal(Rehearsal):
    def __init__(self, home, scratch, **keywords):
        super().__init__(home, **keywords)
        self.board = self.forum = self._board(home)
        self.steps, self.restarts, self._scratch = Counter(), 0, scratch
        with self.desk() as desk:
            self._ids = {"station_id": desk.game.station_id, "game_id": desk.game.id}

    async def sync(self):
        await self.ask(None)

    async def ask(self, kind, turn=None):
        """A command that is killed is given again."""
        self.clock.advance(seconds=1)
        self.home.close()
        remains = {}

        def copy(step):
            self.steps[step] += 1
            files = {path: path.read_bytes() for path in _files(self.home.path)}
            digest = tuple((path, zlib.crc32(content)) for path, content in files.items())
            if digest not in remains:
                remains[digest] = step, self._scratch / str(len(remains))
                shutil.copytree(self.home.path, remains[digest][1])

        with at_each_step(copy):
            await self._work(self.home, kind, turn)
        undisturbed = world(self.home.path)
        for step, left in remains.values():
            folder = left.rename(self._scratch / "restarted")  # templates are compiled per folder
            with closing(Home(folder)) as home:
                await self._work(home, kind, turn)
            found = world(folder)
            for table, rows in undisturbed.items():
                assert found[table] == rows, f"{table}, after a death {step}, number {left.name}"
            shutil.rmtree(folder)
            self.restarts += 1

    async def _work(self, home, kind, turn):
        """Two rounds, since the second reads what the first has posted."""

        async def make_round():
            station_id = self._ids["station_id"]
            await Round(home, station_id, self._board(home), self.clock, _no_wait).make()

        if kind:
            with waiting_for(home, Errand(**self._ids, kind=kind, turn=turn)):
                await make_round()
        else:
            await make_round()
        await make_round()

    def _board(self, home):
        path = home.folder("practice") / f"{self.name}.sqlite"
        return CrampedBoard(path, now=self.clock, quota=INBOX_QUOTA)


def world(folder):
    """Every row of the store and of the board, but for the errands of commands.

    References are random, so each is replaced by the number of its message.
    """
    tables = {}
    for file in sorted(folder.rglob("*.sqlite")):
        with closing(sqlite3.connect(file)) as db:
            db.row_factory = sqlite3.Row
            names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            for (name,) in names:
                tables[name] = [dict(row) for row in db.execute(f"SELECT * FROM {name}")]
    del tables["errands"], tables["sqlite_sequence"]
    numbers = {message["reference"]: f"<{message['id']}>" for message in tables["outbox"]}
    references = re.compile("|".join(numbers))
    for row in (row for rows in tables.values() for row in rows):
        for column, value in row.items():
            if isinstance(value, str):
                row[column] = references.sub(lambda found: numbers[found[0]], value)
    return tables


def _files(folder: Path):
    """SQLite makes the index of its log anew at each start."""
    return sorted(p for p in folder.rglob("*") if p.is_file() and not p.name.endswith("-shm"))


async def _no_wait(seconds):
    pass
