"""The squares that each shape covers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from moderator.grid.areas.area import Area, Shape
from moderator.grid.areas.spread import Spread, Tile, distance
from moderator.grid.board import Square, reading_order
from moderator.grid.lines import clear, crossings
from moderator.grid.terrain import Ground

_UNSTOPPABLE = 10**9


@dataclass(frozen=True)
class Cover:
    """Walls are never covered, and barriers only by a Blast."""

    absorbed: Mapping[Square, int]  # of the Potency, before it gets to each square

    @property
    def squares(self) -> list[Square]:
        return sorted(self.absorbed, key=reading_order)


def cover(
    area: Area,
    ground: Ground,
    origin: Square,
    aimed: Sequence[Square],
    *,
    wear: Mapping[Square, int] | None = None,
    potency: int | None = None,
    cycles: int = 0,
) -> Cover:
    """`aimed` comes from `aim`, and `wear` is the damage that barriers have already taken.

    A Blast of no stated `potency` breaks every barrier. An Emanation has grown for `cycles`.
    """
    spread = Spread(area.types, ground, wear or {}, _UNSTOPPABLE if potency is None else potency)
    if area.shape is Shape.SPHERE:
        tiles = spread.along(aimed[0], [(aimed[0],)], 0)
    elif area.shape is Shape.TRAIL:
        tiles = spread.along(origin, _steps(ground, origin, aimed), area.range)
    else:
        tiles = spread.along(origin, crossings(origin, aimed[0]), area.range)
    grown = area.growth * cycles
    for tile, reach in (*((tile, area.reach) for tile in tiles), *_anchors(area, origin, tiles)):
        if reach + grown:
            spread.around(tile, reach + grown)
    if area.shape is Shape.RAIL:
        spread.absorbed.pop(origin, None)
    return Cover(spread.absorbed)


def _steps(ground: Ground, origin: Square, trail: Sequence[Square]) -> Iterator[tuple[Square]]:
    for previous, square in pairwise((origin, *trail)):
        if not clear(previous, square, ground.stops_spread):
            return
        yield (square,)


def _anchors(area: Area, origin: Square, tiles: Sequence[Tile]) -> Iterator[tuple[Tile, int]]:
    """A tile that is only grazed bears none, so a diagonal Cone is as even as a straight one."""
    line = [tile for tile in tiles if not tile.grazed]
    for anchor in area.anchors if line else ():
        far_enough = (tile for tile in line if distance(origin, tile.square) >= anchor.distance)
        if tile := next(far_enough, line[-1] if anchor == area.anchors[-1] else None):
            yield tile, anchor.reach
