"""`mod seat export`, which unlike its form in a private message writes a file."""

from typing import BinaryIO

import click

from moderator.cli import common
from moderator.hosting.seats import seating_plan


@click.command(epilog="Example: mod seat export hall --out players.csv")
@common.game_argument
@click.option("--out", type=click.File("wb"), default="-", help="By default, standard output.")
@click.option("--secrets", is_flag=True, help="Show roles too.")
def export(name: str | None, out: BinaryIO, secrets: bool) -> None:
    """Write the players and the reserves as CSV."""
    with common.desk(name) as desk:
        content = seating_plan.as_csv(desk, secrets=secrets)
    out.write(content)
