"""The searches behind walking. They number the squares as a `Ground` does in its layers."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from heapq import heapify, heappop, heappush

from moderator.grid.geometry import Metric

NEVER = 2**62
"""What is left to pay where there is no way."""

_HURT = 2**16  # a point of damage outweighs the movement points of any way across a map

_TCOD_START = 30  # squares that `_homing` visits, about, while a flood is set up
_TCOD_LEAD = 16  # squares that tcod floods, about, while `_homing` visits one


@dataclass
class Toil:
    """Says when tcod is worth loading, which takes as long as a search of `price` squares.

    A command that closes one round never gets there. A daemon or a simulation soon does. The
    answers are the same either way.
    """

    price: int = 150_000
    searched: int = 0  # without it

    @property
    def has_earned_tcod(self) -> bool:
        return self.searched >= self.price


TOIL = Toil()


@dataclass(frozen=True)
class Maze:
    stride: int
    steps: Metric
    costs: bytes  # of entering each square; 0 where the terrain forbids it
    shut: Set[int]  # where someone is in the way
    damage: bytes
    hazards: Mapping[int, int]  # further damage

    def exits(self, here: int, start: int = -1) -> Iterator[int]:
        """One legal step away, in the order of ties. A walker's own `start` is always open."""
        costs, shut, stride = self.costs, self.shut, self.stride
        for there in (here - stride, here + 1, here + stride, here - 1):
            if (costs[there] and there not in shut) or there == start:
                yield there
        for east, south in self.steps.steps[4:]:
            there = here + east + south * stride
            if ((costs[there] and there not in shut) or there == start) and (
                costs[here + east] or costs[there - east]
            ):
                yield there

    def toll(self, index: int, careful: bool) -> int:
        harm = self.damage[index] + self.hazards.get(index, 0) if careful else 0
        return self.costs[index] + _HURT * harm

    def within(self, start: int, points: int) -> dict[int, int]:
        """The least cost of each square that so many points will buy."""
        spent, queue = {start: 0}, [(0, start)]
        while queue:
            so_far, here = heappop(queue)
            for there in self.exits(here):
                total = so_far + self.costs[there]
                if total < spent.get(there, points + 1):
                    spent[there] = total
                    heappush(queue, (total, there))
        return spent

    def way(self, start: int, ends: Sequence[int], careful: bool) -> list[int] | None:
        """The squares after `start` on the cheapest way to any of the ends."""
        # Homing in wins over a short way. Once it has cost as much as a flood, it gives up.
        patience = _TCOD_START + len(self.costs) // _TCOD_LEAD if self._suits_tcod else NEVER
        left = self._homing(start, ends, careful, patience) or self.flood(ends, careful, start)
        return None if left[start] == NEVER else list(self.downhill(left, start, careful))

    def flood(self, ends: Sequence[int], careful: bool, start: int = -1) -> "Left":
        """What is left to pay from every square."""
        if self._suits_tcod and (flooded := self._flood_by_tcod(ends, careful, start)):
            return flooded
        left = _Sparse(dict.fromkeys(ends, 0))
        queue = sorted((0, end) for end in ends)
        while queue:
            paid, here = heappop(queue)
            if paid == left[here] and here != start:
                paid += self.toll(here, careful)
                for there in self.exits(here, start):
                    if paid < left.get(there, NEVER):
                        left[there] = paid
                        heappush(queue, (paid, there))
        TOIL.searched += len(left)
        return left

    def downhill(self, left: "Left", here: int, careful: bool) -> Iterator[int]:
        """It stops short only of an end that is shut."""
        while 0 < (owed := left[here]) < NEVER:
            for there in self.exits(here):
                if left[there] + self.toll(there, careful) == owed:
                    yield (here := there)
                    break
            else:
                return

    def _homing(
        self, start: int, ends: Sequence[int], careful: bool, patience: int
    ) -> "Left | None":
        """A* from the ends, until every square of every best way knows what is left to pay."""
        stride, diagonal = self.stride, self.steps is Metric.CHEBYSHEV
        row, column = divmod(start, stride)

        def at_least(index: int) -> int:
            across, down = abs(index % stride - column), abs(index // stride - row)
            return max(across, down) if diagonal else across + down

        left = _Sparse(dict.fromkeys(ends, 0))
        queue = [(at_least(end), 0, end) for end in left]
        left.setdefault(start, NEVER)
        heapify(queue)
        while queue and queue[0][0] <= left[start]:
            if len(left) > patience:
                return None
            _, paid, here = heappop(queue)
            if paid == left[here] and here != start:
                paid += self.toll(here, careful)
                for there in self.exits(here, start):
                    if paid < left.get(there, NEVER):
                        left[there] = paid
                        heappush(queue, (paid + at_least(there), paid, there))
        TOIL.searched += len(left)
        return left

    @property
    def _suits_tcod(self) -> bool:
        """Its diagonal steps would squeeze between two walls."""
        return self.steps is Metric.MANHATTAN and TOIL.has_earned_tcod

    def _flood_by_tcod(self, ends: Sequence[int], careful: bool, start: int) -> "Left | None":
        """None if the tolls could overflow its 32 bits."""
        import numpy
        import tcod.path

        tolls = numpy.frombuffer(self.costs, numpy.uint8).astype(numpy.int64)
        if careful:
            harm = numpy.frombuffer(self.damage, numpy.uint8).astype(numpy.int64)
            harm[list(self.hazards)] += numpy.array(list(self.hazards.values()), numpy.int64)
            tolls += _HURT * harm * (tolls > 0)
        unreached, goals = numpy.iinfo(numpy.int32).max, list(ends)
        if tolls.sum() >= unreached - 1:
            return None
        paid = numpy.full(len(tolls), unreached, numpy.int32)
        paid[goals] = tolls[goals]
        tolls[list(self.shut)] = 0
        if start >= 0:
            tolls[start] = tolls[start] or 1
        rows = paid.reshape(-1, self.stride)
        tcod.path.dijkstra2d(rows, tolls.astype(numpy.int32).reshape(rows.shape), 1, out=rows)
        # It spreads from the ends, so it has charged for the square that a walker starts on.
        left = numpy.where(paid == unreached, NEVER, paid - tolls)
        left[goals] = 0
        return left.data


class _Sparse(dict[int, int]):
    def __missing__(self, index: int) -> int:
        return NEVER


Left = _Sparse | memoryview
"""By square, what is left to pay."""
