"""A rectangle of squares, each with its terrain."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self


class BadMap(ValueError):
    """A text map is wrong. The text gives the line and the column."""


class Square(NamedTuple):
    """Counted from 0, and named as in a spreadsheet: A1 is the top left."""

    column: int
    row: int

    def __str__(self) -> str:
        letters, left = "", self.column + 1
        while left:
            left, letter = divmod(left - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row + 1}"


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
