"""All that can be seen from a square: the squares to which `lines.clear` holds, found faster.

Each quarter of the view is swept outwards, rank by rank, keeping the wedges that no blocker has
shaded. A centre strictly inside a wedge is seen. One exactly on its side may have been reached
by grazing a corner or by squeezing between two, so the line itself is asked.
"""

from collections.abc import Iterable, Iterator

from moderator.grid.board import Square
from moderator.grid.geometry import Metric
from moderator.grid.lines import clear
from moderator.grid.terrain import Ground

_Wedge = tuple[int, int, int, int]
"""The slopes of its two sides, each as a numerator and a positive denominator."""


def in_sight(
    ground: Ground,
    eyes: Iterable[Square],
    radius: int | None = None,
    metric: Metric = Metric.CHEBYSHEV,
) -> set[Square]:
    """The squares seen from any of `eyes`, those that block the view included."""
    seen = bytearray(ground.stride * (ground.height + 2))
    for eye in set(eyes):
        seen[ground.index(eye)] = 1
        for quarter in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            _sweep(ground, eye, quarter, radius, metric, seen)
    return {ground.square(index) for index in _ones(seen, 0, len(seen))}


def _sweep(
    ground: Ground,
    eye: Square,
    quarter: tuple[int, int],
    radius: int | None,
    metric: Metric,
    seen: bytearray,
) -> None:
    east, south = quarter
    opaque = ground.layer(lambda terrain: not terrain.see)
    ahead, aside = east + south * ground.stride, ground.stride if east else 1
    place, breadth = (eye.row, ground.height) if east else (eye.column, ground.width)
    along, length = (eye.column, ground.width) if east else (eye.row, ground.height)
    depths = length - 1 - along if ahead > 0 else along
    wedges: list[_Wedge] = [(-1, 1, 1, 1)]
    middle = ground.index(eye)
    for depth in range(1, min(depths, depths if radius is None else radius) + 1):
        middle += ahead
        span = depth if radius is None or metric is Metric.CHEBYSHEV else radius - depth
        leftmost, rightmost = max(-place, -span), min(breadth - 1 - place, span)
        narrowed: list[_Wedge] = []
        for wedge in wedges:
            low, per_low, high, per_high = wedge
            left, right = low * depth // per_low, -(-high * depth // per_high)
            first, last = max(left + 1, leftmost), min(right - 1, rightmost)
            if first <= last:
                run = slice(middle + first * aside, middle + last * aside + 1, aside)
                seen[run] = b"\1" * (last - first + 1)
            for side, rise, run_of in ((left, low, per_low), (right, high, per_high)):
                index = middle + side * aside
                if side * run_of == rise * depth and leftmost <= side <= rightmost:
                    seen[index] = seen[index] or clear(
                        eye, ground.square(index), ground.stops_sight
                    )
            first, last = max(left - 1, -place), min(right + 1, breadth - 1 - place)
            if first <= last:
                rank = opaque[middle + first * aside : middle + last * aside + 1 : aside]
                narrowed += _unshaded(wedge, depth, first, rank) if 1 in rank else (wedge,)
        wedges = narrowed
        if not wedges:
            return


def _unshaded(wedge: _Wedge, depth: int, first: int, rank: bytes) -> Iterator[_Wedge]:
    """What a rank's blockers leave of a wedge. Their shadows do not include their own sides."""
    low, per_low, high, per_high = wedge
    near, far = 2 * depth - 1, 2 * depth + 1
    for place in _ones(rank, 0, len(rank)):
        side = first + place
        start, per_start = 2 * side - 1, far if side > 0 else near
        end, per_end = 2 * side + 1, far if side < 0 else near
        if start * per_high >= high * per_start:
            break
        if start * per_low >= low * per_start:
            yield low, per_low, start, per_start
        if end * per_low > low * per_end:
            low, per_low = end, per_end
    if low * per_high <= high * per_low:
        yield low, per_low, high, per_high


def _ones(flags: bytes | bytearray, start: int, end: int) -> Iterator[int]:
    while (start := flags.find(1, start, end)) >= 0:
        yield start
        start += 1
