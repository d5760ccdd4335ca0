"""Those who are in a walker's way."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

from moderator.grid.board import Square
from moderator.tactics.units import Unit


class Crowd(Collection[Square]):
    """The squares of some of the living. Each of a horde has its own, so they are not listed."""

    def __init__(self, standing: Mapping[Any, Sequence[Unit]], includes: Callable[[Any], bool]):
        self._standing, self._includes = standing, includes

    def __contains__(self, square: object) -> bool:
        units = self._standing.get(square)
        return units is not None and any(unit.alive and self._includes(unit) for unit in units)

    def __iter__(self) -> Iterator[Square]:
        standing, includes = self._standing.items(), self._includes
        return (at for at, units in standing for unit in units if includes(unit) and unit.alive)

    def __len__(self) -> int:
        return sum(1 for _ in self)
