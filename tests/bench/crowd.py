"""Many games of Mythrill Hall in one daemon: a common deadline, or a month.

python -m tests.bench.crowd {one,many,month} [GAMES]     (on one account, on many, or for a month)

The forum is the practice board, which has no network and no flood limit. Its small cost counts as
the daemon's. Every game has 19 players, who all give orders. For a common deadline, ten games are
played up to it and then copied. It needs Linux's /proc.
"""

import asyncio
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from datetime import timedelta
from itertools import count, pairwise
from pathlib import Path
from unittest import mock

from sqlalchemy import update

from moderator.daemon.rounds import Round
from moderator.daemon.timetable import LAST_LOOK, Timetable
from moderator.engine.orders import VOTE
from moderator.hosting.clock.deadlines import GRACE
from moderator.hosting.forums.stations import utc_now
from moderator.hosting.home import Home
from moderator.hosting.seats import dealing
from state.tables import Row, Turn
from tests import rehearsal
from tests.rehearsal import NAMES, Rehearsal, conspire

DAY = timedelta(days=1)
ORIGINALS = 10
NOTICE = timedelta(seconds=45)  # for the daemon to start, and read every game
DAEMON = """
from moderator.cli import main
from moderator.hosting.forums import stations
stations.poll_seconds = lambda home, station: 60
main(["run"])
"""
STAGES = {
    "closed": "SELECT count(*) FROM turns WHERE number = 1 AND closed_at IS NULL",
    "newspapers out": "SELECT count(*) FROM games WHERE NOT EXISTS (SELECT 1 FROM outbox"
    " WHERE game_id = games.id AND label = 'newspaper 1' AND status = 'sent')",
    "reports out": "SELECT count(*) FROM games WHERE id IN (SELECT game_id FROM outbox"
    " WHERE station_id IN (SELECT id FROM stations) AND status = 'waiting')",
}


def megabytes(field, process="self"):
    return (
        int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{process}/status").read_text())[1]) / 1e3
    )


def cpu_seconds(process):
    user, system = Path(f"/proc/{process}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def opened(home, number, beside):
    return Rehearsal(home, f"hall{number}", beside=beside, key=f"key {number}", turn_length=DAY)


def give_orders(game):
    with game.desk() as desk:
        lines = conspire(desk, tries=1)
    for name, slot, words in lines:
        if slot == VOTE:
            game.board.post_as(name, game.thread, f"[b]Vote: {words}[/b]")
        else:
            game.board.pm_as(name, words)


async def start(games):
    """They share an account."""
    await games[0].sync()
    for game in games:
        for name in NAMES:
            game.board.post_as(f"{name} {game.name.removeprefix('hall')}", game.thread, "/in")
    await games[0].sync()
    for game in games:
        with game.desk() as desk:
            dealing.start(desk)
    await games[0].sync()


async def prepare(home, size, *, on_one_account):
    """Up to the end of night 1, with every order read."""
    games = [opened(home, 0, None)]
    games += [opened(home, n, games[0] if on_one_account else None) for n in range(1, ORIGINALS)]
    for neighbours in [games] if on_one_account else [[game] for game in games]:
        await start(neighbours)
        for game in neighbours:
            give_orders(game)
        await neighbours[0].sync()
    shared = {"stations"} if on_one_account else set()
    with home.store.transaction() as session:
        for table in (table for table in Row.metadata.sorted_tables if table.name not in shared):
            rows = session.execute(table.select()).mappings().all()
            for copy in range(1, size // ORIGINALS) if rows else ():
                session.execute(table.insert(), [copied(table, row, copy, shared) for row in rows])
    for board in () if on_one_account else list(home.folder("practice").glob("*.sqlite")):
        for copy in range(1, size // ORIGINALS):
            shutil.copy(board, board.with_stem(f"{board.stem}-{copy}"))
    home.close()


def copied(table, row, copy, shared):
    ids = ["id", "last_message_id", "last_entry_id"]
    ids += [key.parent.name for key in table.foreign_keys if key.column.table.name not in shared]
    changes = {name: row[name] + copy * 100_000 for name in ids if row.get(name)}
    changes |= {column.name: f"{row[column.name]}-{copy}" for column in table.c if column.unique}
    return {**row, **changes}


def watch(home, daemon, watchdog, deadline):
    """Prints when each stage is over. Returns the longest silence that systemd would have heard."""
    beats, stages, spent = [], dict(STAGES), None
    with closing(sqlite3.connect(home.path / "mod.sqlite")) as database:
        while stages:
            watchdog.recv(99)
            beats.append(time.monotonic())
            if spent is None and utc_now() >= deadline:
                spent = cpu_seconds(daemon.pid)
            while (
                stages and not database.execute(stages[stage := next(iter(stages))]).fetchone()[0]
            ):
                del stages[stage]
                wall, cpu = (utc_now() - deadline).total_seconds(), cpu_seconds(daemon.pid) - spent
                print(f"all {stage}: {wall:.0f} s after the deadline ({cpu:.0f} s of CPU)")
    return max(later - earlier for earlier, later in pairwise(beats))


def common_deadline(home):
    deadline = utc_now() + NOTICE
    with home.store.transaction() as session:
        session.execute(update(Turn).filter_by(number=1).values(deadline=deadline))
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as watchdog:
        watchdog.bind(address := str(home.path / "notify"))
        watchdog.settimeout(120)
        environment = os.environ | {"MOD_HOME": str(home.path), "NOTIFY_SOCKET": address}
        command = [sys.executable, "-c", DAEMON]
        with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as daemon:
            try:
                silence = watch(home, daemon, watchdog, deadline)
                print(f"peak memory: {megabytes('VmHWM', daemon.pid):.0f} MB")
                print(f"the watchdog's longest wait: {silence:.1f} s")
            finally:
                daemon.terminate()


async def month(home, size):
    """The daemon's rounds, in this process, on one account. A new game follows each that ends."""
    numbers, timetable = count(), Timetable(timedelta(minutes=1))
    first = opened(home, next(numbers), None)
    clock, games = (
        first.clock,
        [first, *(opened(home, next(numbers), first) for _ in range(size - 1))],
    )
    await start(games)

    async def make_rounds(moment):
        clock.now = max(moment, clock.now + timedelta(seconds=1))
        for _ in range(2):  # a round that closes a turn leaves other games to the next
            await Round(home, 1, first.board, clock, clock.sleep, timetable=timetable).make()

    for day in range(1, 31):
        for game in games:
            give_orders(game)
        await make_rounds(clock.now)
        for deadline in sorted({game.deadline for game in games}):
            for offset in (-timedelta(hours=1), -LAST_LOOK, GRACE):
                await make_rounds(deadline + offset)
        games = [game for game in games if game.status()["stage"] == "playing"]
        if fresh := [opened(home, next(numbers), first) for _ in range(size - len(games))]:
            await start(fresh)
        games += fresh
        print(f"day {day:2}: {megabytes('VmRSS'):.0f} MB, {len(fresh)} new games", flush=True)


def main(kind="one", size="200"):
    size = int(size)
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.object(rehearsal, "START", utc_now() - timedelta(hours=2)),
    ):
        home = Home(Path(folder))
        if kind == "month":
            asyncio.run(month(home, size))
        else:
            asyncio.run(prepare(home, size, on_one_account={"one": True, "many": False}[kind]))
            common_deadline(home)
        home.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
