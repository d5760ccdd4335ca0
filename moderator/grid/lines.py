"""Straight lines from the centre of one square to the centre of another, in whole numbers."""

from collections.abc import Callable, Iterator

from moderator.grid.board import Square

Blocks = Callable[[Square], bool]
"""Whether a square stops the line in question: `Ground.stops_sight`, or a game's own rule."""


def crossings(origin: Square, target: Square) -> Iterator[tuple[Square, ...]]:
    """What the line meets after its origin, in order, the target last.

    Each is one square that it passes through, or the two beside a corner that it passes exactly.
    """
    column, row = origin
    across, down = abs(target.column - column), abs(target.row - row)
    east, south = (1 if target.column > column else -1), (1 if target.row > row else -1)
    # Negative while the next edge to be crossed is an upright one; zero at a corner.
    lead = down - across
    while (column, row) != target:
        if lead == 0:
            yield Square(column + east, row), Square(column, row + south)
            column, row, lead = column + east, row + south, 2 * (down - across)
        elif lead < 0:
            column, lead = column + east, lead + 2 * down
        else:
            row, lead = row + south, lead - 2 * across
        yield (Square(column, row),)


def touched(origin: Square, target: Square) -> list[Square]:
    """Every square that the line touches, if only at a corner, but for the origin."""
    return [square for crossing in crossings(origin, target) for square in crossing]


def obstacle(origin: Square, target: Square, blocks: Blocks) -> Square | None:
    """The first square between the two that stops the line.

    A line may graze the corner of one blocker, but cannot squeeze between two.
    """
    for crossing in crossings(origin, target):
        if crossing[0] != target and all(map(blocks, crossing)):
            return crossing[0]
    return None


def clear(origin: Square, target: Square, blocks: Blocks) -> bool:
    """The same both ways. Neither end blocks."""
    return obstacle(origin, target, blocks) is None
