"""Times the round that closes a turn which one account has flooded, and counts what it sends.

python -m tests.bench.floods [COUNT...]
"""

import asyncio
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from sqlalchemy import func, select

from moderator.hosting.home import Home
from state.tables import Message
from tests.town import town_of

ROLES = ["Goon", "Goon", "Cop", *["Townie"] * 5]
TARGETS = ["Bob", "Cyril", "Fay"]

# Whether each is sent at night, whether it is posted, and its words.
FLOODS = {
    "nothing": (False, True, None),
    "votes": (False, True, "[b]Vote: {target}[/b] {n}"),
    "talk and count requests": (False, True, "[b]vote count please[/b] {n}"),
    "/in and /out": (False, True, "/{wish} {n}"),
    "orders": (True, False, "kill {target}\n{n}"),
    "team talk": (True, False, "team: plan {n}"),
    "questions": (True, False, "ask: why {n}?"),
    "an outsider's votes": (False, True, "[b]Vote: {target}[/b] {n}"),
}


def sent(town):
    with town.desk() as desk:
        return desk.session.scalar(select(func.count(Message.id)).filter_by(status="sent"))


async def flood(home, kind, count):
    at_night, is_posted, words = FLOODS[kind]
    town = await town_of(home, ROLES)
    if at_night:
        await town.close()
    name, before = "Troll" if "outsider" in kind else town.player("Goon"), sent(town)
    for n in range(count if words else 0):
        text = words.format(n=n, target=TARGETS[n % 3], wish=["in", "out"][n % 2])
        (town.post if is_posted else town.pm)(name, text)
    turn, wall, cpu = town.turn, time.perf_counter(), time.process_time()
    await town.reach_deadline()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    assert town.turn == turn + 1
    print(f"{kind:24} {count:6} {cpu:6.2f} s CPU {wall:6.2f} s {sent(town) - before:4} messages")


def main(counts):
    for count, kind in product(counts, FLOODS):
        with tempfile.TemporaryDirectory() as folder:
            home = Home(Path(folder))
            asyncio.run(flood(home, kind, count))
            home.close()


if __name__ == "__main__":
    main(map(int, sys.argv[1:] or [1000, 4000]))
