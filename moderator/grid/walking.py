"""Where one unit can walk, and by which squares."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from heapq import heapify, heappop, heappush
from typing import Literal

from moderator.grid.board import Square
from moderator.grid.geometry import Metric
from moderator.grid.terrain import UNKNOWN, Ground, Terrain

Halt = Literal["edge", "unknown", "terrain", "enemy", "too_far", "no_stopping", "occupied"]

_HURT = 1 << 20  # outweighs any number of movement points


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
    hazards: Mapping[Square, int] = field(default_factory=dict)  # damage, besides the terrain's
    flying: bool = False  # pays 1 for any square that can be entered, and takes no harm from it
    breach: int = 0  # with any, plans go through barriers, at this cost for each (200 at most)

    def can_stop(self, square: Square) -> bool:
        return self._bars_entry(square) is None and self._bars_stop(square) is None

    def follow(self, start: Square, squares: Iterable[Square], points: int | None = None) -> Route:
        """Walk the squares, each a step from the last, and stop on the last legal, free one."""
        walked, spent = [start], 0
        halt: Halt | None = None
        for square in squares:
            halt = self._bars_entry(square) or self._bars_step(walked[-1], square)
            spent += 0 if halt else self.costs[self.ground.index(square)]
            if halt or (points is not None and spent > points):
                return self._backed_up(walked, halt or "too_far", square)
            walked.append(square)
        halt = self._bars_stop(walked[-1]) if len(walked) > 1 else None
        return self._backed_up(walked, halt, walked[-1] if halt else None)

    def measure(self, squares: Iterable[Square]) -> Route:
        """The cost and the damage of a walk that is known to be legal. The start comes first."""
        walked = tuple(squares)
        entered = [self.ground.index(square) for square in walked[1:]]
        cost = sum(self.costs[index] for index in entered)
        return Route(walked, cost, sum(map(self._harm, entered)))

    def reach(self, start: Square, points: int) -> dict[Square, int]:
        """Each square on which a move can end, with its least cost. The start costs 0."""
        costs, origin = self.costs, self.ground.index(start)
        spent, queue = {origin: 0}, [(0, origin)]
        while queue:
            so_far, here = heappop(queue)
            for there in self.exits(here):
                total = so_far + costs[there]
                if total < spent.get(there, points + 1):
                    spent[there] = total
                    heappush(queue, (total, there))
        squares = {self.ground.square(index): cost for index, cost in spent.items()}
        return {at: cost for at, cost in squares.items() if not cost or not self._bars_stop(at)}

    def route(self, start: Square, goals: Iterable[Square], careful: bool = True) -> Route | None:
        """The cheapest way to any goal, however long; `follow` cuts it to one move.

        A careful walker takes the least damage first. Of equal routes, the one that goes north
        soonest is taken, then east, south and west. Whether a goal is free is not asked.
        """
        ground, origin = self.ground, self.ground.index(start)
        ends = [ground.index(at) for at in goals if at == start or not self._bars_entry(at)]
        left = self._search_back(origin, ends, careful)
        if origin not in left:
            return None
        walked = [origin]
        while remaining := left[walked[-1]]:
            walked.append(
                next(
                    there
                    for there in self.exits(walked[-1])
                    if left.get(there) == remaining - self.toll(there, careful)
                )
            )
        return self.measure(map(ground.square, walked))

    def _search_back(self, origin: int, ends: list[int], careful: bool) -> dict[int, int]:
        """A* from the goals, until every square of every best route knows what is left to pay."""
        stride, diagonal = self.ground.stride, self.steps is Metric.CHEBYSHEV
        row, column = divmod(origin, stride)

        def at_least(index: int) -> int:
            across, down = abs(index % stride - column), abs(index // stride - row)
            return max(across, down) if diagonal else across + down

        left = dict.fromkeys(ends, 0)
        queue = [(at_least(end), 0, end) for end in left]
        heapify(queue)
        while queue:
            estimate, paid, here = heappop(queue)
            if estimate > left.get(origin, estimate):
                break
            if paid > left[here] or here == origin:
                continue
            paid += self.toll(here, careful)
            for there in self.exits(here, origin):
                if paid < left.get(there, paid + 1):
                    left[there] = paid
                    heappush(queue, (paid + at_least(there), paid, there))
        return left

    def exits(self, here: int, start: int = -1) -> Iterator[int]:
        """The places in the ground's layers that are one legal step away, best first.

        The walker's `start` counts as open, whatever stands there.
        """
        costs, shut = self.costs, self._shut
        for step, one_side, other_side in self._steps:
            there = here + step
            if ((costs[there] and there not in shut) or there == start) and (
                not one_side or costs[here + one_side] or costs[here + other_side]
            ):
                yield there

    def toll(self, index: int, careful: bool) -> int:
        """What a plan counts for entering a place."""
        return self.costs[index] + (_HURT * self._harm(index) if careful else 0)

    @cached_property
    def costs(self) -> bytes:
        """A layer of the ground: the price of each place, or 0 where the terrain forbids it."""
        costs = self.ground.layer(self._price)
        return costs if self.size == 1 else self.ground.widened(costs, self.size, all_of=True)

    def _price(self, terrain: Terrain) -> int:
        if terrain.enter or (self.flying and terrain.fly):
            return 1 if self.flying else terrain.cost
        return self.breach if terrain.durability else 0

    def _harm(self, index: int) -> int:
        return self._damage[index] + self._hazards.get(index, 0)

    @cached_property
    def _damage(self) -> bytes:
        damage = self.ground.layer(lambda terrain: 0 if self.flying else terrain.damage)
        return damage if self.size == 1 else self.ground.widened(damage, self.size, all_of=False)

    @cached_property
    def _hazards(self) -> dict[int, int]:
        harms: dict[int, int] = {}
        for square, damage in self.hazards.items():
            for index in self._overlapping(square):
                harms[index] = max(damage, harms.get(index, 0))
        return harms

    @cached_property
    def _shut(self) -> frozenset[int]:
        return frozenset(index for square in self.enemies for index in self._overlapping(square))

    def _overlapping(self, square: Square) -> list[int]:
        """The places from which the walker's body would cover a square."""
        corners = square.offset(1 - self.size, 1 - self.size).block(self.size)
        return [self.ground.index(corner) for corner in corners if corner in self.ground]

    @cached_property
    def _steps(self) -> list[tuple[int, int, int]]:
        """Each step, and for a diagonal the two beside it, of which one must be open."""
        stride = self.ground.stride
        return [
            (east + south * stride, east if south else 0, south * stride)
            for east, south in self.steps.steps
        ]

    def _bars_entry(self, square: Square) -> Halt | None:
        body = square.block(self.size)
        if not all(part in self.ground for part in body):
            return "edge"
        if not self.costs[self.ground.index(square)]:
            barring = [self.ground[part] for part in body if not self._price(self.ground[part])]
            return "unknown" if all(terrain is UNKNOWN for terrain in barring) else "terrain"
        return "enemy" if any(part in self.enemies for part in body) else None

    def _bars_step(self, here: Square, there: Square) -> Halt | None:
        if self.steps.distance(here, there) != 1:
            raise ValueError(f"{there} is not one step from {here}")
        if here.column == there.column or here.row == there.row:
            return None
        beside = Square(there.column, here.row), Square(here.column, there.row)
        return None if any(self.costs[self.ground.index(at)] for at in beside) else "terrain"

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
