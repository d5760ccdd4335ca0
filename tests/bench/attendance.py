"""What attendance and the digest cost in a game of 19 players and 5,000 posts."""

import asyncio
import tempfile
import time
from pathlib import Path

from sqlalchemy import event

from moderator.hosting.activity import attendance
from moderator.hosting.alerting import digests, outages
from moderator.hosting.home import Home
from state.tables import Entry
from tests.rehearsal import Rehearsal

POSTS, ROUNDS = 5000, 200


def fill(desk):
    game = desk.game
    for number in range(POSTS):
        player = game.players[number % len(game.players)]
        post = Entry(station_id=game.station_id, game_id=game.id, kind="post", key=str(number))
        post.author_id, post.author_name, post.body = player.account_id, player.name, "word " * 100
        post.time = post.seen_at = desk.now
        desk.session.add(post)


def measure(game, *, read_in_full):
    seconds, queries = 0.0, []
    for _ in range(ROUNDS):
        game.clock.advance(minutes=1)
        with game.desk() as desk:
            if read_in_full:
                desk.game.swept_at = desk.now
            event.listen(desk.session, "do_orm_execute", queries.append)
            began = time.process_time()
            for step in (attendance.keep_up, outages.end, digests.keep_up):
                step(desk)
            seconds += time.process_time() - began
    return f"{len(queries) / ROUNDS:.0f} queries, {seconds / ROUNDS * 1000:.1f} ms"


def main():
    with tempfile.TemporaryDirectory() as folder:
        game = asyncio.run(Rehearsal(Home(Path(folder))).start())
        with game.desk() as desk:
            fill(desk)
        print("an idle round:", measure(game, read_in_full=False))
        print("after a complete read:", measure(game, read_in_full=True))
        game.home.close()


if __name__ == "__main__":
    main()
