"""Where one unit can walk, and by which squares."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from moderator.grid.board import Square
from moderator.grid.geometry import Metric
from moderator.grid.islands import islands
from moderator.grid.maze import Maze
from moderator.grid.terrain import UNKNOWN, Ground, Terrain
from moderator.grid.zones import Hazard

Halt = Literal["edge", "unknown", "terrain", "enemy", "too_far", "no_stopping", "occupied"]


@dataclass(frozen=True)
class Route:
    squares: tuple[Square, ...]  # from the start, which is included
    cost: int = 0
    damage: int = 0
    halt: Halt | None = None  # why it ends short of what was asked
    halt_at: Square | None = None  # the square that was the cause

    @property
    def end(self) -> Square:
        return self.squares[-1]


@dataclass(frozen=True)
class Walker:
    """The ground as one unit finds it. A large unit's square is its top left."""

    ground: Ground
    steps: Metric
    size: int = 1
    enemies: Collection[Square] = frozenset()  # not to be entered
    allies: Collection[Square] = frozenset()  # to be passed, but not stopped on
    hazards: Sequence[Hazard] = ()
    flying: bool = False  # pays 1 for any square that can be entered, and takes no harm from it
    breach: int = 0  # with any, plans go through barriers, at this cost for each

    def can_stop(self, square: Square) -> bool:
        return self._bars_entry(square) is None and self._bars_stop(square) is None

    def follow(self, start: Square, squares: Iterable[Square], points: int | None = None) -> Route:
        """Walk the squares, each a step from the last, and stop on the last legal, free one."""
        walked, spent = [start], 0
        halt: Halt | None = None
        for square in squares:
            halt = self._bars_entry(square) or self._bars_step(walked[-1], square)
            spent += 0 if halt else self._costs[self.ground.index(square)]
            if halt or (points is not None and spent > points):
                return self._backed_up(walked, halt or "too_far", square)
            walked.append(square)
        halt = self._bars_stop(walked[-1]) if len(walked) > 1 else None
        return self._backed_up(walked, halt, walked[-1] if halt else None)

    def measure(self, squares: Iterable[Square]) -> Route:
        """The cost and the damage of a walk that is known to be legal. The start comes first."""
        walked = tuple(squares)
        entered = [self.ground.index(square) for square in walked[1:]]
        cost = sum(self._costs[index] for index in entered)
        damage = sum(self._damage[index] for index in entered)
        damage += sum(harm for places, harm in self._hazards if not places.isdisjoint(entered))
        return Route(walked, cost, damage)

    def reach(self, start: Square, points: int) -> dict[Square, int]:
        """Each square on which a move can end, with its least cost. The start costs 0."""
        spent = self.maze.within(self.ground.index(start), points)
        squares = {self.ground.square(index): cost for index, cost in spent.items()}
        return {at: cost for at, cost in squares.items() if not cost or not self._bars_stop(at)}

    def route(self, start: Square, goals: Iterable[Square], careful: bool = True) -> Route | None:
        """The cheapest way to any goal, however long; `follow` cuts it to one move.

        A careful walker takes the least damage first. Of equal routes, the one that goes north
        soonest is taken, then east, south and west. Whether a goal is free is not asked.
        """
        ground = self.ground
        ends = [ground.index(at) for at in goals if at == start or not self._bars_entry(at)]
        way = self.maze.way(ground.index(start), ends, careful) if ends else None
        if careful and way:
            # The search paid for a hazard on every square. Once inside, no detour is worth it.
            spared = [(places, harm) for places, harm in self._hazards if places.isdisjoint(way)]
            if len(spared) < len(self._hazards):
                way = replace(self.maze, hazards=_tolls(spared)).way(
                    ground.index(start), ends, True
                )
        return None if way is None else self.measure([start, *map(ground.square, way)])

    def might_reach(self, start: Square, goals: Iterable[Square]) -> bool:
        """By the ground alone. The answer is shared by all who find that ground alike."""
        if self.steps is not Metric.MANHATTAN:
            return True
        ground = self.ground
        ends = [ground.index(at) for at in goals if at in ground]
        return islands(self._costs, ground.stride).join(ground.index(start), ends)

    @cached_property
    def maze(self) -> Maze:
        shut, tolls = self._covering(self.enemies), _tolls(self._hazards)
        return Maze(self.ground.stride, self.steps, self._costs, shut, self._damage, tolls)

    @cached_property
    def _costs(self) -> bytes:
        costs = self.ground.layer(self._price)
        return costs if self.size == 1 else self.ground.widened(costs, self.size, all_of=True)

    def _price(self, terrain: Terrain) -> int:
        if terrain.enter or (self.flying and terrain.fly):
            return 1 if self.flying else terrain.cost
        return min(self.breach, 255) if terrain.durability else 0

    @cached_property
    def _damage(self) -> bytes:
        damage = self.ground.layer(lambda terrain: 0 if self.flying else terrain.damage)
        return damage if self.size == 1 else self.ground.widened(damage, self.size, all_of=False)

    @cached_property
    def _hazards(self) -> list[tuple[set[int], int]]:
        return [(self._covering(squares), damage) for squares, damage in self.hazards]

    def _covering(self, squares: Collection[Square]) -> set[int]:
        if self.size == 1:  # the usual case, in which a horde must not be slow
            stride = self.ground.stride
            return {(row + 1) * stride + column + 1 for column, row in squares}
        return {index for square in squares for index in self._overlapping(square)}

    def _overlapping(self, square: Square) -> list[int]:
        """The places from which the walker's body would cover a square."""
        size, ground = self.size, self.ground
        corners = square.offset(1 - size, 1 - size).block(size)
        return [ground.index(corner) for corner in corners if corner in ground]

    def _bars_entry(self, square: Square) -> Halt | None:
        body = square.block(self.size)
        if not all(part in self.ground for part in body):
            return "edge"
        if not self._costs[self.ground.index(square)]:
            barring = [self.ground[part] for part in body if not self._price(self.ground[part])]
            return "unknown" if all(terrain is UNKNOWN for terrain in barring) else "terrain"
        return "enemy" if any(part in self.enemies for part in body) else None

    def _bars_step(self, here: Square, there: Square) -> Halt | None:
        if self.steps.distance(here, there) != 1:
            raise ValueError(f"{there} is not one step from {here}")
        if here.column == there.column or here.row == there.row:
            return None
        beside = Square(there.column, here.row), Square(here.column, there.row)
        return None if any(self._costs[self.ground.index(at)] for at in beside) else "terrain"

    def _bars_stop(self, square: Square) -> Halt | None:
        body = square.block(self.size)
        if not all(self.ground[part].bears(self.flying) for part in body):
            return "no_stopping"
        return "occupied" if any(part in self.allies for part in body) else None

    def _backed_up(self, walked: list[Square], halt: Halt | None, cause: Square | None) -> Route:
        while len(walked) > 1 and self._bars_stop(walked[-1]):
            walked.pop()
        route = self.measure(walked)
        return Route(route.squares, route.cost, route.damage, halt, cause)


def _tolls(hazards: Iterable[tuple[set[int], int]]) -> Counter[int]:
    tolls = Counter[int]()
    for places, damage in hazards:
        tolls.update(dict.fromkeys(places, damage))
    return tolls
