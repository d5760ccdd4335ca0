"""Feeds the readers damaged samples, and samples pumped up to the limits of size.

python -m tests.soak.fuzz [SECONDS_EACH [SEED [READER...]]]

It reports each place at which one has crashed, or spent more than two seconds of CPU on one text.
"""

import asyncio
import random
import re
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

from moderator.hosting.home import Home
from tests.fuzz.readers import READERS, mutated, pumped
from tests.town import ROLES, town_of

SLOW_SECONDS = 2
LENGTHS = (100, 200, 400, 2000, 4000, 10_000)  # just within the readers' own inner limits


class Slow(BaseException):
    pass


def interrupt(*_):
    raise Slow


def fuzz(name, reader, seconds, dice):
    """Returns how many places have failed. Half of the time goes to short texts."""
    places, tries, spent = set(), [0, 0], [0.0, 0.0]
    while sum(spent) < seconds:
        is_long = spent[1] < spent[0]
        length = dice.choice([dice.choice(LENGTHS), reader.longest])
        text = (
            pumped(reader, dice, min(length, reader.longest)) if is_long else mutated(reader, dice)
        )
        began = time.process_time()
        signal.setitimer(signal.ITIMER_VIRTUAL, SLOW_SECONDS)
        try:
            reader.try_on(text)
        except (Exception, Slow) as error:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            if (place := place_of(error)) not in places:
                places.add(place)
                print(f"  {type(error).__name__} at {place}: {abridged(text)}", flush=True)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        tries[is_long] += 1
        spent[is_long] += time.process_time() - began
    print(f"{name}: {tries[0]} short, {tries[1]} long, {len(places)} faults", flush=True)
    return len(places)


def place_of(error):
    frames = traceback.extract_tb(error.__traceback__)
    ours = [one for one in frames if re.search("/(moderator|scrapers|templates)/", one.filename)]
    return " < ".join(f"{Path(one.filename).name}:{one.lineno}" for one in ours[:-4:-1])


def abridged(text):
    return f"{text[:120]!r} … {text[-40:]!r} ({len(text)})" if len(text) > 200 else repr(text)


def main(seconds="30", seed="1", *names):
    signal.signal(signal.SIGVTALRM, interrupt)
    with tempfile.TemporaryDirectory() as folder:
        town = asyncio.run(town_of(Home(Path(folder)), ROLES))
        with town.desk() as desk:
            faults = sum(
                fuzz(name, READERS[name](desk), float(seconds), random.Random(f"{seed} {name}"))
                for name in names or READERS
            )
        town.home.close()
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
