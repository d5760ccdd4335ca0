"""From the end of a deadline's grace until a real FlaskBB has the newspaper, with its map.

`mod run` hosts 19 players in a thread of 50,000 posts. FlaskBB has no flood limit.
"""

import asyncio
import os
import time
from datetime import timedelta
from pathlib import Path

from sqlalchemy import func, select

from moderator.daemon.errands import sync_all
from moderator.engine.orders import VOTE
from moderator.hosting import outgoing
from moderator.hosting.clock.deadlines import GRACE
from moderator.hosting.forums.stations import utc_now
from state.tables import Message
from tests.bench.crowd import cpu_seconds
from tests.bench.long_thread import NAMES, add_posts, forum_database, game_after
from tests.processes import daemon
from tests.real_forum.players import desk, turn_over
from tests.rehearsal import conspire

BACKLOGS = (500, 0)  # private messages in the outbox, night by night
NOTICE = timedelta(seconds=30)


def newspaper_shows(players, turn):
    with forum_database(players) as database:
        query = "SELECT content FROM posts ORDER BY id DESC LIMIT 3"
        return any(f"seal-{turn}-" in row[0].replace("\\", "") for row in database.execute(query))


def spent():
    """Seconds of CPU, by the daemon and the forum together."""
    children = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
    return sum(map(cpu_seconds, children))


def time_to_newspaper(players, turn, due):
    """By the clock, and in CPU."""
    time.sleep(max((due - utc_now()).total_seconds(), 0))
    before = spent()
    while not newspaper_shows(players, turn):
        time.sleep(0.1)
    return (utc_now() - due).total_seconds(), spent() - before


def count(session, **traits):
    return session.scalar(select(func.count()).select_from(Message).filter_by(**traits))


async def night(home, players, backlog):
    with desk(home) as game:
        lines = conspire(game, tries=1)
    for name, slot, words in lines:
        if slot == VOTE:
            add_posts(players, [(name, f"**Vote: {words}**", utc_now())])
        else:
            await players.pm(name, words)
    sync_all(home)
    with desk(home) as game:
        turn, game.turn.deadline = game.turn.number, (deadline := game.now + NOTICE)
        reports = count(game.session, label="report", status="sent")
    sync_all(home)
    with desk(home) as game:
        for number in range(backlog):
            game.send(game.player_named(NAMES[number % 19]), outgoing.NOTICE, "hall", "Noted.")
    late, cpu = time_to_newspaper(players, turn, deadline + GRACE)
    with desk(home) as game:
        ahead = count(game.session, label="report", status="sent") - reports
        left = select(Message).filter_by(label=outgoing.NOTICE, status="waiting")
        for message in (unsent := game.session.scalars(left).all()):
            message.status = "dropped"
    print(f"night {turn}: {late:.1f} s ({cpu:.1f} s of CPU, the forum's too)", end=", ")
    print(f"with {len(unsent)} notices unsent and {ahead} reports out")
    await turn_over(home, turn)


async def main():
    async with game_after(50_000) as (home, players):
        with daemon():
            for backlog in BACKLOGS:
                await night(home, players, backlog)


if __name__ == "__main__":
    asyncio.run(main())
