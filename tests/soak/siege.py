"""How often made-up defenders hold the town, and idle ones, at each number of players.

python tests/soak/siege.py [--games N] [--idle N] [--seed N] [--jobs N] [PLAYERS...]
"""

from functools import partial
from statistics import fmean, quantiles

import click

from moderator import games
from moderator.simulation import workers
from moderator.simulation.figures import wilson
from moderator.simulation.playing import dice_for, seeds, turns

RULES = games.load("siege")


def defended(players, seed):
    *_, last = turns(RULES, players, seed)
    return result(last.outcome.state)


def abandoned(players, seed):
    state = next(turns(RULES, players, seed)).outcome.state
    while not RULES.victory(state):
        state = RULES.resolve(state, [], dice_for(seed, state.field.round)).state
    return result(state)


def result(state):
    """Whether the town held, in how many rounds, and with how many villagers."""
    villagers = sum(unit.alive for unit in state.villagers)
    return RULES.victory(state).side == "defenders", state.field.round - 1, villagers


@click.command()
@click.argument("sizes", type=click.IntRange(1, 12), nargs=-1)
@click.option("--games", "count", type=click.IntRange(2), default=100, help="At each size.")
@click.option("--idle", default=10, help="Games at each size in which nobody gives an order.")
@click.option("--seed", default=1)
@click.option("--jobs", default=1)
def main(sizes, count, idle, seed, jobs):
    click.echo("| Players | Held | 95% interval | Rounds (10%–90%) | Villagers | Idle held |")
    for players in sizes or RULES.seats:
        played = workers.results(partial(defended, players), seeds(seed, count), jobs)
        held, rounds, villagers = zip(*played, strict=True)
        low, high = wilson(sum(held), count)
        tenths = quantiles(rounds, n=10)
        idlers = sum(abandoned(players, one)[0] for one in seeds(seed, idle))
        click.echo(
            f"| {players} | {fmean(held):.0%} | {low:.0%}–{high:.0%} "
            f"| {tenths[4]:.0f} ({tenths[0]:.0f}–{tenths[8]:.0f}) "
            f"| {fmean(villagers):.1f} | {idlers} of {idle} |"
        )


if __name__ == "__main__":
    main()
