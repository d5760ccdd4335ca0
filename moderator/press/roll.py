"""What a map's key says, whether the map is drawn or typed."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby

from moderator.grid.board import Square
from moderator.grid.picture import DARKNESS, Chart, Ground, Mark, Picture, Side, Token


def grounds(picture: Picture, chart: Chart) -> list[Ground]:
    """Those that are on the board: in the chart's order, then any that it does not describe."""
    shown = Counter(key for row in picture.board.rows for key in row)
    described = {ground.key: ground for ground in chart.grounds if ground.key in shown}
    others = [Ground(key, key) for key in shown if key not in described and key != DARKNESS]
    if DARKNESS in shown and DARKNESS not in described:
        others.append(Ground(DARKNESS, chart.captions.darkness, "?"))
    return [*described.values(), *others]


def sides(picture: Picture) -> dict[Side, list[Token]]:
    """Those that have a token on the board, in the legend's order."""
    members: dict[Side, list[Token]] = {side: [] for side in picture.legend}
    for token in picture.tokens:
        members.setdefault(token.side, []).append(token)
    return {side: tokens for side, tokens in members.items() if tokens}


def kinds(tokens: Iterable[Token]) -> list[list[Token]]:
    """Tokens that share a name, an emblem and a state."""
    alike = defaultdict(list)
    for token in tokens:
        alike[token.name, token.emblem, token.state].append(token)
    return list(alike.values())


def marked(chart: Chart) -> list[tuple[Mark, list[str]]]:
    """One of each kind of mark, with the squares of all."""
    alike = defaultdict(list)
    for mark in chart.marks:
        alike[mark.name, mark.drawing].append(mark)
    return [(kind[0], [str(mark.square) for mark in kind]) for kind in alike.values()]


def spans(numbers: Iterable[int]) -> str:
    """Such as "1–4, 7, 8"."""
    parts = []
    for _, pairs in groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return ", ".join(parts)


def letters(column: int) -> str:
    return str(Square(column, 0)).removesuffix("1")
