"""One search that shows the way to any number of units with the same goals."""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush

from moderator.grid.board import Square
from moderator.grid.walking import Walker

_NEVER = 2**31 - 1


class Distances:
    """The least cost from every square to the nearest goal. Hazards count for nothing."""

    def __init__(self, walker: Walker, goals: Iterable[Square]) -> None:
        self._walker, ground = walker, walker.ground
        ends = [ground.index(goal) for goal in goals if goal in ground]
        self._left = _flood(walker, [end for end in ends if walker.costs[end]])

    def __getitem__(self, square: Square) -> int | None:
        """None where no goal can be reached."""
        ground = self._walker.ground
        left = self._left[ground.index(square)] if square in ground else _NEVER
        return None if left == _NEVER else left

    def downhill(self, start: Square) -> Iterator[Square]:
        """The squares after `start` on the way to the nearest goal, for `Walker.follow`."""
        walker, left = self._walker, self._left
        here = walker.ground.index(start)
        while 0 < left[here] < _NEVER:
            ways = walker.exits(here)
            there = next((at for at in ways if left[at] + walker.costs[at] == left[here]), None)
            if there is None:  # the goal is an enemy's square
                return
            yield walker.ground.square(here := there)


def _flood(walker: Walker, ends: list[int]) -> list[int]:
    costs = walker.costs
    left = [_NEVER] * len(costs)
    for end in ends:
        left[end] = 0
    queue = sorted((0, end) for end in ends)
    while queue:
        paid, here = heappop(queue)
        if paid == left[here]:
            paid += costs[here]
            for there in walker.exits(here):
                if paid < left[there]:
                    left[there] = paid
                    heappush(queue, (paid, there))
    return left
