"""Sets of squares in writing: "A1 C2-E4" is one square, and a rectangle by its corners."""

import re
from collections.abc import Iterable
from itertools import groupby

from moderator.grid.board import LARGEST, Square, reading_order


def read_region(text: str) -> list[Square]:
    """In the order written, each square once. Raises `ValueError`."""
    squares: list[Square] = []
    for part in re.sub(r"\s*[-–:]\s*", "-", text).replace(",", " ").split():
        first, dash, last = part.partition("-")
        one, other = Square.parse(first), Square.parse(last if dash else first)
        if max(*one, *other) >= LARGEST:
            raise ValueError(f"{part} is off the map")
        (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
        squares += (
            Square(column, row)
            for row in range(top, bottom + 1)
            for column in range(left, right + 1)
        )
    return list(dict.fromkeys(squares))


def spell_region(squares: Iterable[Square]) -> str:
    """Runs along the rows, joined into rectangles where they lie one under another."""
    boxes: list[list[Square]] = []
    open_below: dict[tuple[int, int, int], list[Square]] = {}
    ordered = enumerate(sorted(set(squares), key=reading_order))
    for _, run in groupby(ordered, lambda pair: (pair[1].row, pair[1].column - pair[0])):
        first, *rest = (square for _, square in run)
        last = rest[-1] if rest else first
        box = open_below.pop((first.column, last.column, first.row), None)
        if box is None:
            boxes.append(box := [first, last])
        box[1] = last
        open_below[first.column, last.column, first.row + 1] = box
    return " ".join(str(first) if first == last else f"{first}-{last}" for first, last in boxes)
