"""The part of a large battle map that is worth showing."""

from dataclasses import replace
from typing import NamedTuple

from moderator.grid.board import Board, Square
from moderator.grid.picture import DARKNESS, Blow, Chart, Picture

_ALWAYS_WHOLE = 40  # squares across
_STEP = 10  # the window moves and grows by so many squares, so that it seldom changes


class Window(NamedTuple):
    columns: range
    rows: range

    def square(self, column: int, row: int) -> Square:
        """From a place in the window to the square of the board."""
        return Square(self.columns[column], self.rows[row])


def window(picture: Picture) -> Window:
    """All of a small board. Of a large one, what is explored, with some darkness round it."""
    board = picture.board
    columns = [square.column for token in picture.tokens for square in token.squares]
    rows = [square.row for token in picture.tokens for square in token.squares]
    for mark in picture.chart.marks if picture.chart else ():
        columns.append(mark.square.column)
        rows.append(mark.square.row)
    for y, row in enumerate(board.rows):
        if lit := [x for x, key in enumerate(row) if key != DARKNESS]:
            columns += (lit[0], lit[-1])
            rows.append(y)
    return Window(_span(columns, board.width), _span(rows, board.height))


def _span(needed: list[int], length: int) -> range:
    if length <= _ALWAYS_WHOLE or not needed:
        return range(length)
    start, stop = (min(needed) - 1) // _STEP, (max(needed) + 1) // _STEP + 1
    return range(max(0, start * _STEP), min(length, stop * _STEP))


def cropped(picture: Picture, chart: Chart, shown: Window) -> tuple[Picture, Chart]:
    """With every square counted from the window's corner."""
    columns, rows = shown
    if (len(columns), len(rows)) == (picture.board.width, picture.board.height):
        return picture, chart
    board = Board(tuple(picture.board.rows[y][columns.start : columns.stop] for y in rows))

    def at(square: Square) -> Square:
        return square.offset(-columns.start, -rows.start)

    chart = replace(
        chart,
        unseen=frozenset(square for square in board if shown.square(*square) in chart.unseen),
        moves=tuple(replace(move, path=tuple(map(at, move.path))) for move in chart.moves),
        blows=tuple(Blow(at(blow.origin), at(blow.target)) for blow in chart.blows),
        areas=tuple(replace(a, squares=frozenset(map(at, a.squares))) for a in chart.areas),
        barriers=tuple(replace(barrier, square=at(barrier.square)) for barrier in chart.barriers),
        marks=tuple(replace(mark, square=at(mark.square)) for mark in chart.marks),
    )
    tokens = tuple(replace(token, square=at(token.square)) for token in picture.tokens)
    return replace(picture, board=board, tokens=tokens, chart=chart), chart
