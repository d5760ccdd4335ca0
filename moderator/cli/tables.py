"""Rows, in columns."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from moderator.cli.common import printable
from moderator.engine.events import Json
from moderator.hosting.listings import cell, columns


def print_table(rows: list[Json]) -> None:
    if not rows:
        return
    shown = columns(rows)
    table = Table(*(key.replace("_", " ") for key in shown), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(cell(row.get(key)))) for key in shown))
    Console(width=1000).print(table)  # a narrow terminal wraps it, and no name is cut short
