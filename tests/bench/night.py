"""Times nights with 19 living players: reading and validating every message, then resolving.

python tests/bench/night.py
"""

import statistics
import sys
import time

from moderator import games
from moderator.engine.orders import VOTE, Said, standing
from moderator.simulation.playing import dice_for, seeds, turns

NIGHTS, WARM_UP, TARGET_MS = 300, 20, 5
NAMES = "Ann Bob Cyril Dee Eve Fay Gus Hal Ida Jon Kit Lev Mia Ned Oda Pam Quin Rex Sal"
ROSTER = {str(seat): name for seat, name in enumerate(NAMES.split(), start=1)}
RULES = games.load("mythrill")


def full_nights():
    for seed in seeds(1, sys.maxsize):
        for turn in turns(RULES, len(ROSTER), seed):
            if turn.number and all(seat.alive for seat in RULES.standings(turn.before).values()):
                yield seed, turn


def timed(seed, turn):
    """Milliseconds of CPU for reading, and for resolving."""
    typed = [(order, RULES.spell(order, ROSTER, "en")) for order in turn.orders]
    started, orders = time.process_time(), []
    for order, text in typed:
        if order.slot == VOTE:
            orders.append(RULES.read_vote(turn.before, order.seat, text, ROSTER))
        else:
            orders += RULES.read_orders(turn.before, order.seat, Said(text), ROSTER).orders
    read = time.process_time()
    outcome = RULES.resolve(turn.before, standing(orders), dice_for(seed, turn.number))
    resolved = time.process_time()
    assert outcome.events == turn.outcome.events
    return 1000 * (read - started), 1000 * (resolved - read)


def main():
    nights = full_nights()
    times = [timed(*next(nights)) for _ in range(WARM_UP + NIGHTS)][WARM_UP:]
    reading, resolving = zip(*times, strict=True)
    whole = [sum(pair) for pair in times]
    print(f"{NIGHTS} nights, in ms of CPU:  median   mean    95%  worst")
    for name, ms in (("reading", reading), ("resolving", resolving), ("both", whole)):
        figures = statistics.median(ms), statistics.mean(ms), statistics.quantiles(ms, n=20)[-1]
        print(f"{name:>25} ", *(f"{figure:6.2f}" for figure in (*figures, max(ms))))
    if statistics.median(whole) > TARGET_MS:
        sys.exit(f"The median is over the target of {TARGET_MS} ms.")


if __name__ == "__main__":
    main()
