"""A player's own small picture, which stands for their character on a map."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

WIDTH, HEIGHT = 16, 25  # at most, in pixels

CLEAR = "."


@dataclass(frozen=True)
class Icon:
    rows: tuple[str, ...]  # equally long, a character for each pixel
    colours: tuple[tuple[str, str], ...]  # each character but CLEAR, and its "#rrggbb"

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)

    def pixels(self) -> Iterator[tuple[int, int, str]]:
        """The x, y and colour of each that is not transparent."""
        colours = dict(self.colours)
        for y, row in enumerate(self.rows):
            yield from ((x, y, colours[mark]) for x, mark in enumerate(row) if mark != CLEAR)

    def __str__(self) -> str:
        return "\n".join([*self.rows, *(f"{mark}={colour}" for mark, colour in self.colours)])

    @classmethod
    def from_text(cls, text: str) -> Self:
        """The reverse of `str`."""
        lines = text.splitlines()
        colours = tuple((line[0], line[2:]) for line in lines if "=" in line)
        return cls(tuple(line for line in lines if "=" not in line), colours)

    def to_json(self) -> dict[str, Any]:
        return {"rows": list(self.rows), "colours": dict(self.colours)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        return cls(tuple(stored["rows"]), tuple(sorted(stored["colours"].items())))
