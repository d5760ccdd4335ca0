"""Plays games at every size of roster. Fails if one raises, or if a rule was never used.

python tests/soak/games.py [--games N] [--seed N] [--jobs N]
"""

import sys
import time
from collections import Counter

import click
from rich.console import Console
from rich.progress import track

from moderator import games
from moderator.simulation import workers
from moderator.simulation.playing import Crash, seeds, turns

RULES = games.load("mythrill")
KINDS = ("action", "event", "incident")


def players_for(seed):
    return RULES.seats[seed % len(RULES.seats)]


def play(seed):
    """The rules that took effect, and how the game crashed if it did."""
    used, number = set(), 0
    try:
        for turn in turns(RULES, players_for(seed), seed):
            number = turn.number + 1
            for event in turn.outcome.events:
                if event.data.get("what") in ("acts", "execution", "incident"):
                    used.add(event.data["rule"])
                elif event.kind == "incident":
                    used.add(event.data["incident"])
    except Exception as error:
        return used, Crash.of(error, seed, number)
    return used, None


@click.command()
@click.option("--games", "count", type=click.IntRange(1), default=10_000)
@click.option("--seed", type=int, default=1)
@click.option("--jobs", type=click.IntRange(1), default=workers.cores())
def main(count, seed, jobs):
    started, uses, crashes = time.perf_counter(), Counter(), 0
    results = workers.results(play, seeds(seed, count), jobs)
    for used, crash in track(results, "Playing", count, console=Console(stderr=True)):
        uses.update(used)
        if crash:
            crashes += 1
            again = (
                f"mod simulate --games 1 --players {players_for(crash.seed)} --seed {crash.seed}"
            )
            print(f"Turn {crash.turn}: {crash.error}; to repeat it: {again}")
    sizes = Counter(map(players_for, seeds(seed, count)))
    print(
        f"{count} games of {min(sizes)} to {max(sizes)} players, {crashes} crashes, "
        f"{time.perf_counter() - started:.0f} s"
    )
    entries, unused = RULES.book("en")["entries"], []
    for kind in KINDS:
        keys = [key for key, entry in entries.items() if entry["kind"] == kind]
        unused += [key for key in keys if not uses[key]]
        rarest = ", ".join(
            f"{key} in {uses[key]}" for key in sorted(keys, key=uses.__getitem__)[:3]
        )
        print(f"{sum(uses[key] > 0 for key in keys)} of {len(keys)} {kind}s used; rarest: {rarest}")
    if unused:
        print(f"Never used: {', '.join(unused)}")
    sys.exit(bool(crashes or unused))


if __name__ == "__main__":
    main()
