"""Rows, in columns."""

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from moderator.cli.common import printable
from moderator.engine.events import Json
from moderator.hosting.listings import cell, columns


def print_table(rows: list[Json], indent: int = 0) -> None:
    if not rows:
        return
    shown = columns(rows)
    table = Table(*(key.replace("_", " ") for key in shown), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(cell(row.get(key)))) for key in shown))
    console = Console(width=10_000)  # a narrow terminal wraps it, and no name is cut short
    with console.capture() as drawn:
        console.print(table)
    for line in drawn.get().splitlines():
        click.echo(" " * indent + line.rstrip())
