"""What an idle game asks of a real FlaskBB, with 50 posts in its thread and with 50,000.

Half an hour passes at `poll_seconds = 60`: the bot's clock and the Date header are wound on.
"""

import asyncio
import statistics
import time
from collections import Counter
from datetime import UTC, datetime, timedelta
from email.utils import formatdate

import httpx

from moderator.daemon.rounds import Round
from moderator.daemon.timetable import QUIET, Timetable
from moderator.hosting.desk import desk_for
from scrapers.flaskbb.adapter import FlaskBB
from tests.bench.long_thread import game_after
from tests.real_forum.players import BOT

POLL, POLLS = timedelta(minutes=1), 30


class WoundOn(httpx.AsyncHTTPTransport):
    requests = ahead = 0

    def seconds(self):
        return time.time() + self.ahead

    def now(self):
        return datetime.fromtimestamp(self.seconds(), UTC)

    async def handle_async_request(self, request):
        self.requests += 1
        response = await super().handle_async_request(request)
        response.headers["Date"] = formatdate(self.seconds(), usegmt=True)
        return response


async def measure(posts):
    async with game_after(posts) as (home, players):
        line, timetable = WoundOn(), Timetable(POLL)
        login = players.board.login(BOT.name)
        forum = FlaskBB(players.board.url, login, transport=line, now=line.seconds)

        async def poll(after):
            """Its requests, its seconds of CPU, and whether it was a sweep."""
            line.ahead += after.total_seconds()
            with desk_for(home, "hall", line.now()) as desk:
                station_id, swept = desk.game.station_id, desk.game.swept_at
            line.requests, began = 0, time.process_time()
            await Round(home, station_id, forum, line.now, timetable=timetable).make()
            seconds = time.process_time() - began
            with desk_for(home, "hall", line.now()) as desk:
                assert desk.game.station.trouble is None
                return line.requests, seconds, desk.game.swept_at != swept

        await poll(after=QUIET)
        polls = [await poll(after=POLL) for _ in range(POLLS)]
        await forum.close()
    counts = Counter(requests for requests, _, is_sweep in polls if not is_sweep)
    sweeps = [requests for requests, _, is_sweep in polls if is_sweep]
    cpu = statistics.median(seconds for requests, seconds, _ in polls if requests == 2)
    tally = ", ".join(f"{times} polls of {requests}" for requests, times in sorted(counts.items()))
    print(f"{posts:>6} posts. Requests: {tally}, {len(sweeps)} sweeps of up to {max(sweeps)}.")
    print(f"{'':>14}A poll of two requests takes the bot {1000 * cpu:.0f} ms of CPU.")


if __name__ == "__main__":
    for length in (50, 50_000):
        asyncio.run(measure(length))
