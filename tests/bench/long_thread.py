"""A game of 19 on a real FlaskBB, at the end of a thread of any length."""

import asyncio
import os
import sqlite3
import tempfile
from contextlib import asynccontextmanager, closing
from datetime import timedelta
from pathlib import Path

from sqlalchemy import insert

from moderator.daemon.rounds import Round
from moderator.hosting.desk import desk_for
from moderator.hosting.forums import stations
from moderator.hosting.forums.stations import utc_now
from moderator.hosting.home import Home
from moderator.hosting.seats import dealing, signups
from state.tables import Entry
from tests.real_forum.players import gathered
from tests.scrapers.flaskbb_server import PASSWORD

NAMES = "Ann Bob Cyril Dee Eve Fay Gus Hal Ida Jon Kit Lev Mia Ned Oda Pam Quin Rex Sal".split()  # noqa: SIM905
TALK = "I have my doubts about the one who spoke last. " * 5


def forum_database(players):
    return closing(sqlite3.connect(players.board.folder / "forum.sqlite", timeout=30))


def add_posts(players, posts):
    """Each is (name, text, time), and goes straight into the forum's database."""
    with forum_database(players) as database, database:
        database.executemany(
            "INSERT INTO posts (topic_id, user_id, username, content, date_created, hidden)"
            " SELECT ?, id, username, ?, ?, 0 FROM users WHERE username = ?",
            [(players.thread, text, f"{at:%Y-%m-%d %H:%M:%S.%f}", by) for by, text, at in posts],
        )
        database.execute(
            "UPDATE topics SET post_count = post_count + ?,"
            " last_post_id = (SELECT max(id) FROM posts) WHERE id = ?",
            (len(posts), players.thread),
        )


def add_history(desk, players, posts):
    """As from earlier turns: in the thread and the journal, with a message for every ten posts."""
    times = [desk.now - timedelta(hours=1, seconds=30 * n) for n in range(posts, 0, -1)]
    talk = [(NAMES[n % len(NAMES)], TALK, at) for n, at in enumerate(times)]
    add_posts(players, talk)
    game = {"station_id": desk.game.station_id, "game_id": desk.game.id}
    rows = [
        {"kind": kind, "key": f"old {n}", "author_id": by, "author_name": by, "body": text}
        | {"time": at, "seen_at": at, **game}
        for kind, said in (("message", talk[::10]), ("post", talk))
        for n, (by, text, at) in enumerate(said)
    ]
    desk.session.execute(insert(Entry), rows)
    desk.game.last_message_id, desk.game.reads_from = len(talk[::10]), desk.now.replace(second=0)


@asynccontextmanager
async def game_after(posts):
    """Yields the home and the players, on night 1."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(MOD_HOME=f"{folder}/home", MOD_BOARD_PASSWORD=PASSWORD)
        home = Home.from_environment()
        async with gathered(home, Path(folder), NAMES, poll_seconds=60) as players:
            signups.open_game(
                home,
                "hall",
                rules="mythrill",
                station="board",
                thread=players.thread,
                now=utc_now(),
            )
            with desk_for(home, "hall", utc_now()) as desk:
                add_history(desk, players, posts)
                station_id = desk.game.station_id
            forum = stations.connect(home, "board")
            await Round(home, station_id, forum).make()
            await asyncio.sleep(1)  # the forum shows times to the second
            add_posts(players, [(name, "/in", utc_now()) for name in NAMES])
            await Round(home, station_id, forum).make()
            with desk_for(home, "hall", utc_now()) as desk:
                dealing.start(desk)
            await Round(home, station_id, forum).make()
            await forum.close()
            yield home, players
        home.close()
