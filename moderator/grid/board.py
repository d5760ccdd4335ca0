"""A rectangle of squares, each with its terrain."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

LARGEST = 200
"""The most squares along either side of a map."""

_SQUARE = re.compile(r"([A-Za-z]{1,3})([1-9][0-9]{0,3})")


class BadMap(ValueError):
    """A text map is wrong. The text gives the line and the column."""


class Square(NamedTuple):
    """Counted from 0, and named as in a spreadsheet: A1 is the top left."""

    column: int
    row: int

    def __str__(self) -> str:
        letters, left = "", self.column + 1
        while left > 0:
            left, letter = divmod(left - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters or '?'}{self.row + 1}"

    @classmethod
    def parse(cls, name: str) -> Self:
        found = _SQUARE.fullmatch(name.strip())
        if not found:
            raise ValueError(f"{name!r} is not a square; write a Latin letter and a number: C4")
        column = 0
        for letter in found[1].upper():
            column = column * 26 + ord(letter) - ord("A") + 1
        return cls(column - 1, int(found[2]) - 1)

    def offset(self, east: int, south: int) -> "Square":
        return Square(self.column + east, self.row + south)

    def block(self, size: int) -> tuple["Square", ...]:
        """The squares under something `size` across that has this one as its top left."""
        if size == 1:
            return (self,)
        return tuple(self.offset(east, south) for south in range(size) for east in range(size))


def reading_order(square: Square) -> tuple[int, int]:
    """A key for sorting."""
    return square.row, square.column


@dataclass(frozen=True)
class Board:
    rows: tuple[tuple[str, ...], ...]  # the names of terrains

    @classmethod
    def parse(cls, text: str, terrains: Mapping[str, str]) -> Self:
        """Read a map drawn in characters, one for each square; `terrains` gives their meanings."""
        lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
        if not lines:
            raise BadMap("the map is empty")
        width = len(lines[0][1].strip())
        for number, line in lines:
            row, indent = line.strip(), len(line) - len(line.lstrip())
            for column, tile in enumerate(row, indent + 1):
                if tile not in terrains:
                    raise BadMap(
                        f"line {number}, column {column}: there is no tile {tile!r}; "
                        f"choose from: {' '.join(terrains)}"
                    )
            if len(row) != width:
                raise BadMap(
                    f"line {number}, column {indent + min(len(row), width) + 1}: "
                    f"this row has {len(row)} squares, and the first has {width}"
                )
        return cls(tuple(tuple(terrains[tile] for tile in line.strip()) for _, line in lines))

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def __contains__(self, square: Square) -> bool:
        return 0 <= square.column < self.width and 0 <= square.row < self.height

    def __getitem__(self, square: Square) -> str:
        if square not in self:
            raise KeyError(square)
        return self.rows[square.row][square.column]

    def __iter__(self) -> Iterator[Square]:
        """Every square, in reading order."""
        return (Square(column, row) for row in range(self.height) for column in range(self.width))

    def changed(self, terrains: Mapping[Square, str]) -> "Board":
        rows = {row: list(self.rows[row]) for row in {square.row for square in terrains}}
        for square, name in terrains.items():
            rows[square.row][square.column] = name
        return Board(tuple(tuple(rows[n]) if n in rows else row for n, row in enumerate(self.rows)))
