"""A map while it is being made: solid rock, into which rooms are cut."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

from moderator.engine.dice import Dice
from moderator.grid.board import Square
from moderator.grid.geometry import Metric
from moderator.grid.terrain import Terrains

T = TypeVar("T")

DRY = frozenset({"floor", "cave", "bridge"})
_WALKED = DRY | {"water", "portal"}

Barrier = Literal["key", "lock", "secret", "rubble"]


class Box(NamedTuple):
    """Its edges are part of it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def middle(self) -> Square:
        return Square((self.left + self.right) // 2, (self.top + self.bottom) // 2)

    @property
    def squares(self) -> list[Square]:
        columns, rows = range(self.left, self.right + 1), range(self.top, self.bottom + 1)
        return [Square(column, row) for row in rows for column in columns]

    def inset(self, by: int) -> "Box":
        return Box(self.left + by, self.top + by, self.right - by, self.bottom - by)


@dataclass(eq=False)
class Room:
    plots: list[Box]  # the rock that is its to cut; the edges are shared with its neighbours
    cave: bool = False
    grand: bool = False  # it leaves the least of walls, so that a champion can move
    depth: int = 0  # in rooms from the portal
    ward: int = 0  # the number of keys that it takes to get here
    vault: bool = False  # a party with no tools may never get in
    key: str = ""  # that lies in it
    squares: list[Square] = field(default_factory=list)
    mouths: list[Square] = field(default_factory=list)  # its squares at the ends of passages

    @property
    def plot(self) -> Box:
        return Box(*self.plots[0][:2], *self.plots[-1][2:])

    @property
    def bounds(self) -> Box:
        columns, rows = zip(*self.squares, strict=True)
        return Box(min(columns), min(rows), max(columns), max(rows))


@dataclass(eq=False)
class Passage:
    near: Room  # the one that the party comes to first
    far: Room
    plots: tuple[Box, Box]  # that it joins: the western or northern first
    barrier: Barrier | None = None
    key: str = ""
    squares: list[Square] = field(default_factory=list)  # from `near`


class Draft:
    def __init__(self, width: int, height: int, dice: Dice) -> None:
        self.whole, self._dice = Box(0, 0, width - 1, height - 1), dice
        self.terrain = dict.fromkeys(self.whole.squares, "wall")
        self.places: dict[str, list[Square]] = {}
        self.kept: set[Square] = set()  # nothing more may be put on these

    def between(self, least: int, most: int) -> int:
        return least + self._dice.roll(most - least + 1, "map") - 1

    def chance(self, percent: float) -> bool:
        return self._dice.chance(percent, "map")

    def pick(self, choices: Sequence[T]) -> T:
        return self._dice.pick(choices, "map")

    def shuffled(self, choices: Iterable[T]) -> list[T]:
        return self._dice.shuffled(list(choices), "map")

    def lay(self, squares: Iterable[Square], terrain: str) -> None:
        self.terrain |= dict.fromkeys(squares, terrain)

    def mark(self, place: str, *squares: Square) -> None:
        self.places.setdefault(place, []).extend(squares)
        self.kept.update(squares)

    def free(self, room: Room) -> list[Square]:
        return [at for at in room.squares if self.terrain[at] in DRY and at not in self.kept]

    def walls_beside(self, square: Square) -> int:
        return sum(self.terrain[near] == "wall" for near in Metric.MANHATTAN.neighbours(square))

    def put(self, room: Room, squares: Collection[Square], terrain: str) -> bool:
        """Set something in a room, unless it would cut one part off from another."""
        if not set(self.free(room)).issuperset(squares):
            return False
        left = {at for at in room.squares if self.terrain[at] in _WALKED}.difference(squares)
        pits = {at for at in room.squares if self.terrain[at] == "pit"}
        if terrain not in _WALKED and not _is_whole(left):
            return False
        if terrain not in (*_WALKED, "pit") and pits and not _is_whole(left | pits):
            return False
        self.lay(squares, terrain)
        return True

    def set_out(self, room: Room, choices: Iterable[Square], terrain: str) -> Square | None:
        """Put a thing that is used on the first square that will do, and keep a way to it."""
        for square in choices:
            around = Metric.MANHATTAN.neighbours(square)
            fronts = [at for at in around if at in room.squares and self.terrain[at] in DRY]
            if fronts and self.put(room, [square], terrain):
                self.kept.update(fronts)
                return square
        return None

    def text(self, terrains: Terrains) -> str:
        """As a host would write it."""
        rows = [
            "".join(terrains[self.terrain[Square(x, y)]].symbol for x in range(self.whole.width))
            for y in range(self.whole.height)
        ]
        listed = [f"{name}: {' '.join(map(str, some))}" for name, some in self.places.items()]
        return "\n".join([*rows, "", *sorted(listed), ""])


def _is_whole(squares: set[Square]) -> bool:
    return bool(squares) and joined(squares, min(squares)) == squares


def joined(squares: Collection[Square], start: Square) -> set[Square]:
    """Those of the squares that can be walked to from one of them."""
    found, edge = {start}, [start]
    while edge:
        for near in Metric.MANHATTAN.neighbours(edge.pop()):
            if near in squares and near not in found:
                found.add(near)
                edge.append(near)
    return found
