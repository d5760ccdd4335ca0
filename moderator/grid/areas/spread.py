"""How an effect of some types gets from square to square, among walls and barriers."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from moderator.grid.areas.area import Type
from moderator.grid.board import Square
from moderator.grid.geometry import Metric
from moderator.grid.lines import clear, crossings
from moderator.grid.terrain import Ground

_METRIC = Metric.CHEBYSHEV
distance = _METRIC.distance


class Tile(NamedTuple):
    """A square that an effect has got into, and may spread from."""

    square: Square
    absorbed: int  # of its Potency, by the barriers on the way
    grazed: bool = False  # the line touches only its corner


class Spread:
    """One use of an effect. With several types, a square must be reached as each of them would."""

    def __init__(
        self, types: Iterable[Type], ground: Ground, wear: Mapping[Square, int], potency: int
    ) -> None:
        kinds = set(types)
        self._ground, self._wear, self._potency = ground, wear, potency
        self._batters = Type.BLAST in kinds
        self._pierces = self._batters and Type.AURA not in kinds
        self._floods = bool(kinds & {Type.EMANATION, Type.ENGULF})
        self._straight = bool(kinds & {Type.AURA, Type.BLAST}) or not self._floods
        self._paid: set[Square] = set()  # barriers that the line itself broke
        self.absorbed: dict[Square, int] = {}  # for each square hit, the least on any way to it

    def along(self, origin: Square, way: Iterable[tuple[Square, ...]], limit: int) -> list[Tile]:
        """Hit the tiles of a Line or a Trail, given as `crossings`, until something ends it."""
        flooded = self._flood(origin, limit) if self._floods else None
        tiles = []
        for square, absorbed, grazed in self._travel(way, 0, self._paid):
            toll = 0 if square in self._paid else self._durability(square)
            if toll or flooded is None or square in flooded:
                self._hit(square, absorbed)
                if not toll or self._gets_through(absorbed + toll):
                    tiles.append(Tile(square, absorbed + toll, grazed))
        return tiles

    def around(self, centre: Tile, reach: int) -> None:
        """Hit all within Reach of a tile."""
        flooded = self._flood(centre.square, reach) if self._floods else None
        for square in _METRIC.within(centre.square, reach):
            if self.absorbed.get(square, centre.absorbed + 1) <= centre.absorbed:
                continue
            if not self._straight:
                if flooded and square in flooded:
                    self._hit(square, centre.absorbed)
            elif square in self._ground:
                self._ray(centre, square, flooded is None or square in flooded)

    def _ray(self, centre: Tile, target: Square, admitted: bool) -> None:
        """A barrier is hit by every ray that meets it, so none is passed without being broken."""
        way = crossings(centre.square, target)
        for square, absorbed, _ in self._travel(way, centre.absorbed, set(self._paid)):
            if self._durability(square) or (admitted and square == target):
                self._hit(square, absorbed)

    def _travel(
        self, way: Iterable[tuple[Square, ...]], absorbed: int, paid: set[Square]
    ) -> Iterator[Tile]:
        """What the effect meets, barriers included. At a corner it takes the easier side."""
        for crossing in way:
            met = [at for at in crossing if self._ground[at].spread or self._durability(at)]
            if not met:
                return
            yield from (Tile(square, absorbed, len(crossing) > 1) for square in met)
            toll, easiest = min((0 if at in paid else self._durability(at), at) for at in met)
            if toll and self._straight:
                absorbed += toll
                if not self._gets_through(absorbed):
                    return
                paid.add(easiest)

    def _gets_through(self, absorbed: int) -> bool:
        return self._pierces and absorbed < self._potency

    def _hit(self, square: Square, absorbed: int) -> None:
        if self._batters or not self._durability(square):
            self.absorbed[square] = min(absorbed, self.absorbed.get(square, absorbed))

    def _durability(self, square: Square) -> int:
        terrain = self._ground[square]
        return 0 if terrain.spread else terrain.durability - self._wear.get(square, 0)

    def _flood(self, start: Square, steps: int) -> set[Square]:
        stops = self._ground.stops_spread
        flooded, edge = {start}, {start}
        for _ in range(steps):
            edge = {
                near
                for square in edge
                for near in _METRIC.neighbours(square)
                if near not in flooded and not stops(near) and clear(square, near, stops)
            }
            flooded |= edge
        return flooded
