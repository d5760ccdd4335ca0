"""Games whose daemon and commands are sent SIGKILL again and again. It stops at the first fault.

python -m tests.soak.kills [--kills N] [--seed N]
"""

import click

from tests.drills.crashes.ordeal import play_until


def report(killed):
    kinds = ", ".join(f"{kind} {times}" for kind, times in sorted(killed.items()))
    click.echo(f"{killed.total()} kills, and nothing lost or repeated: {kinds}")


@click.command()
@click.option("--kills", type=click.IntRange(1), default=1000, help="At least.")
@click.option("--seed", default=1)
def main(kills, seed):
    play_until(kills, seed, report)


if __name__ == "__main__":
    main()
