"""How a game counts distance. It may answer differently for feet, shots, blows and areas."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from moderator.grid.board import Square

Step = tuple[int, int]
"""So many squares east, and so many south."""

COMPASS: dict[str, Step] = {
    "N": (0, -1),
    "E": (1, 0),
    "S": (0, 1),
    "W": (-1, 0),
    "NE": (1, -1),
    "SE": (1, 1),
    "SW": (-1, 1),
    "NW": (-1, -1),
}
"""In the order that breaks ties between routes."""

_STEPS = tuple(COMPASS.values())


class Metric(StrEnum):
    MANHATTAN = "manhattan"  # a diagonal counts 2: four neighbours, and a diamond within reach
    CHEBYSHEV = "chebyshev"  # a diagonal counts 1: eight neighbours, and a square within reach

    @property
    def steps(self) -> tuple[Step, ...]:
        return _STEPS[:4] if self is Metric.MANHATTAN else _STEPS

    def distance(self, one: Square, other: Square) -> int:
        across, down = abs(one.column - other.column), abs(one.row - other.row)
        return across + down if self is Metric.MANHATTAN else max(across, down)

    def gap(self, these: Iterable[Square], those: Iterable[Square]) -> int:
        """The distance between the nearest squares of two bodies."""
        others = tuple(those)
        return min(self.distance(one, other) for one in these for other in others)

    def neighbours(self, square: Square) -> list[Square]:
        return [square.offset(*step) for step in self.steps]

    def within(self, centre: Square, radius: int) -> list[Square]:
        """In reading order, with the centre, and whether or not they are on a board."""
        squares: list[Square] = []
        for south in range(-radius, radius + 1):
            span = radius - abs(south) if self is Metric.MANHATTAN else radius
            squares += (centre.offset(east, south) for east in range(-span, span + 1))
        return squares


@dataclass(frozen=True)
class Geometry:
    steps: Metric  # where one step may go
    range: Metric  # for shots and spells
    adjacency: Metric  # for blows, and for "next to"
    area: Metric  # for "within X" of a centre
