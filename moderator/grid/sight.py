"""All that can be seen from a square: the squares to which `lines.clear` holds, found faster.

Each quarter of the view is swept outwards, rank by rank, keeping the wedges that no blocker has
shaded. A centre strictly inside a wedge is seen. The line to one exactly on its side has touched
a corner, and is seen unless it had to squeeze between two.

A view is a whole number with a byte for each place of a `Ground` layer, so views join by `|`.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import gcd

from moderator.grid.board import Square
from moderator.grid.geometry import Metric
from moderator.grid.terrain import Ground

_Wedge = tuple[int, int, int, int]
"""The slopes of its two sides, each as a numerator and a positive denominator."""


def in_sight(
    ground: Ground,
    eyes: Iterable[Square],
    radius: int | None = None,
    metric: Metric = Metric.CHEBYSHEV,
    whole_walls: bool = False,
) -> set[Square]:
    """The squares seen from any of `eyes`, those that block the view included.

    With `whole_walls`, so is any blocker that touches seen floor. Its centre may be hidden by the
    next, and a room's own walls would be full of gaps.
    """
    opaque, seen = ground.layer(lambda terrain: not terrain.see), 0
    for eye in eyes:
        seen |= _view(opaque, ground.stride, ground.index(eye), radius, metric)
    if whole_walls:
        walls = int.from_bytes(opaque, "little")
        near = seen & ~walls
        for shift in (8, 8 * ground.stride):
            near |= near << shift | near >> shift
        seen |= near & walls
    return ground.squares(seen.to_bytes(len(opaque), "little"))


@lru_cache(maxsize=256)  # a side looks several times a round, and most of its units stand still
def _view(opaque: bytes, stride: int, eye: int, radius: int | None, metric: Metric) -> int:
    seen = bytearray(len(opaque))
    seen[eye] = 1
    row, column = divmod(eye, stride)
    room = {1: stride - 2 - column, -1: column - 1}  # to the board's edge, by the step that way
    room |= {stride: len(opaque) // stride - 2 - row, -stride: row - 1}
    for ahead, depths in room.items():
        aside = stride if abs(ahead) == 1 else 1
        sweep = _Sweep(opaque, seen, eye, ahead, aside, -room[-aside], room[aside])
        for depth in range(1, min(depths, depths if radius is None else radius) + 1):
            span = depth if radius is None or metric is Metric.CHEBYSHEV else radius - depth
            if not sweep.advance(depth, span):
                break
    return int.from_bytes(seen, "little")


class _Sweep:
    """Of one quarter. A square is so many ranks `ahead` of the eye, and so many places `aside`."""

    def __init__(
        self,
        opaque: bytes,
        seen: bytearray,
        eye: int,
        ahead: int,
        aside: int,
        least: int,
        most: int,
    ) -> None:
        self._opaque, self._seen, self._eye = opaque, seen, eye
        self._ahead, self._aside, self._least, self._most = ahead, aside, least, most
        self._wedges: list[_Wedge] = [(-1, 1, 1, 1)]

    def advance(self, depth: int, span: int) -> bool:
        """See a rank, up to `span` to either side. Gives whether any light gets past it."""
        aside, middle = self._aside, self._eye + depth * self._ahead
        leftmost, rightmost = max(self._least, -span), min(self._most, span)
        narrowed: list[_Wedge] = []
        for wedge in self._wedges:
            low, per_low, high, per_high = wedge
            left, right = -(-low * depth // per_low), high * depth // per_high
            first, last = max(left, leftmost), min(right, rightmost)
            if first <= last and first * per_low == low * depth:
                first += self._squeezes(depth, first)
            if first <= last and last * per_high == high * depth:
                last -= self._squeezes(depth, last)
            if first <= last:
                run = slice(middle + first * aside, middle + last * aside + 1, aside)
                self._seen[run] = b"\1" * (last - first + 1)
            first, last = max(left - 2, self._least), min(right + 2, self._most)
            if first <= last:
                rank = self._opaque[middle + first * aside : middle + last * aside + 1 : aside]
                narrowed += _unshaded(wedge, depth, first, rank) if 1 in rank else (wedge,)
        self._wedges = narrowed
        return bool(narrowed)

    def _squeezes(self, depth: int, side: int) -> bool:
        """A line meets a corner halfway between centres that are odd numbers apart both ways."""
        stages = gcd(depth, side)
        forward, sideways = depth // stages, abs(side) // stages
        if not (forward % 2 and sideways % 2):
            return False
        opaque, ahead, aside = self._opaque, self._ahead, self._aside * (1 if side > 0 else -1)
        before = self._eye + forward // 2 * ahead + sideways // 2 * aside
        stage = forward * ahead + sideways * aside
        for corner in range(before, before + stages * stage, stage):
            if opaque[corner + ahead] and opaque[corner + aside]:
                return True
        return False


def _unshaded(wedge: _Wedge, depth: int, first: int, rank: bytes) -> Iterator[_Wedge]:
    """What a rank's blockers leave of a wedge. Their shadows do not include their own sides."""
    low, per_low, high, per_high = wedge
    near, far = 2 * depth - 1, 2 * depth + 1
    place = -1
    while (place := rank.find(1, place + 1)) >= 0:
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
