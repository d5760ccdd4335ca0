"""One search that shows the way to any number of units with the same goals."""

from collections.abc import Iterable, Iterator

from moderator.grid.board import Square
from moderator.grid.maze import NEVER
from moderator.grid.walking import Walker


class Distances:
    """The least cost from every square to the nearest goal. Hazards count for nothing."""

    def __init__(self, walker: Walker, goals: Iterable[Square]) -> None:
        self._ground, self._maze = walker.ground, walker.maze
        ends = [self._ground.index(goal) for goal in goals if goal in self._ground]
        self._left = self._maze.flood([end for end in ends if self._maze.costs[end]], careful=False)

    def __getitem__(self, square: Square) -> int | None:
        """None where no goal can be reached."""
        left = self._left[self._ground.index(square)] if square in self._ground else NEVER
        return None if left == NEVER else left

    def downhill(self, start: Square) -> Iterator[Square]:
        """The squares after `start` on the way to the nearest goal, for `Walker.follow`."""
        way = self._maze.downhill(self._left, self._ground.index(start), careful=False)
        return map(self._ground.square, way)
