"""The figures as tables with bars."""

from rich import box
from rich.bar import Bar
from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from moderator.simulation.figures import Figures, Lengths

_BAR = 26  # characters


def tables(figures: Figures, *, ascii_only: bool = False) -> Group:
    wins = _table("Seats", "Wins", "Rate", "95% interval", first=Column("Side", no_wrap=True))
    best = max(share.wins for share in figures.sides)
    for share in figures.sides:
        wins.add_row(
            *(Text(share.name), str(share.seats or ""), f"{share.wins:,}", f"{share.rate:.1%}"),
            f"{share.low:.1%} to {share.high:.1%}",
            _bar(share.wins, best, "yellow", ascii_only),
        )
    lengths, bars = _table("Games", first=Column("Turns", justify="right")), figures.lengths.bars()
    for turns, games in bars.items():
        bar = _bar(games, max(bars.values()), "cyan", ascii_only)
        lengths.add_row(turns.replace("–", "-") if ascii_only else turns, f"{games:,}", bar)
    return Group(wins, "", lengths, "", Text(length_summary(figures.lengths)))


def length_summary(lengths: Lengths) -> str:
    return (
        f"Turns in a game: median {lengths.median:g}, mean {lengths.mean:.1f}, "
        f"shortest {lengths.shortest}, longest {lengths.longest}."
    )


def _table(*numbers: str, first: Column) -> Table:
    columns = (Column(heading, justify="right", no_wrap=True) for heading in numbers)
    return Table(
        *(first, *columns, Column(max_width=_BAR)),
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
    )


def _bar(value: int, most: int, colour: str, ascii_only: bool) -> RenderableType:
    if ascii_only:
        return Text("#" * round(_BAR * value / most), colour, no_wrap=True, overflow="crop")
    return Bar(most, 0, value, color=colour)
