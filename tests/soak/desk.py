"""Random walks over a host's commands: python -m tests.soak.desk [WALKS [FIRST [STEPS]]]

Each walk is named by its number, which picks the ruleset and all that happens.
"""

import asyncio
import sys
import traceback
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from moderator.hosting.home import Home
from tests.walk import PLAYERS, Walk


def passes(number, steps):
    rules = list(PLAYERS)[number % len(PLAYERS)]
    with TemporaryDirectory() as folder, closing(Home(Path(folder))) as home:
        walk = Walk(home, rules, number)
        try:
            asyncio.run(walk.walk(steps))
        except Exception:
            print(f"Walk {number}, of {rules}:", *walk.trail, traceback.format_exc(), sep="\n")
            return False
    print(f"Walk {number}, of {rules}, passed", flush=True)
    return True


def main(walks=40, first=0, steps=60):
    passed = sum(passes(number, steps) for number in range(first, first + walks))
    print(f"{passed} of {walks} walks of {steps} steps passed")
    return passed < walks


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
