"""How an effect of some types gets from square to square, among walls and barriers."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from moderator.grid.areas.area import Type
from moderator.grid.board import Square
from moderator.grid.geometry import Metric
from moderator.grid.lines import crossings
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
        self._open = ground.layer(lambda terrain: terrain.spread)
        self._batters = Type.BLAST in kinds
        self._pierces = self._batters and Type.AURA not in kinds
        self._floods = bool(kinds & {Type.EMANATION, Type.ENGULF})
        self._straight = bool(kinds & {Type.AURA, Type.BLAST}) or not self._floods
        self._paid: set[Square] = set()  # barriers that the line itself broke
        self.absorbed: dict[Square, int] = {}  # for each square hit, the least on any way to it

    def along(self, origin: Square, way: Iterable[tuple[Square, ...]], limit: int) -> list[Tile]:
        """Hit the tiles of a Line or a Trail, given as `crossings`, until something ends it."""
        flooded: set[Square] | None = None  # it matters only past a barrier
        tiles = []
        for square, absorbed, grazed in self._travel(way, 0, self._paid):
            toll = 0 if square in self._paid else self._durability(square)
            if toll and self._floods and not flooded:
                flooded = self._flood(origin, limit)
            if toll or flooded is None or square in flooded:
                self._hit(square, absorbed)
                if not toll or self._gets_through(absorbed + toll):
                    tiles.append(Tile(square, absorbed + toll, grazed))
        return tiles

    def around(self, centre: Tile, reach: int) -> None:
        """Hit all within Reach of a tile."""
        ground, least = self._ground, centre.absorbed
        near = [
            Square(column, row)
            for row in _span(centre.square.row, reach, ground.height)
            for column in _span(centre.square.column, reach, ground.width)
        ]
        wanted = [square for square in near if self.absorbed.get(square, least + 1) > least]
        if all(self._open[ground.index(square)] for square in near):
            self.absorbed.update(dict.fromkeys(wanted, least))
            return
        flooded = self._flood(centre.square, reach) if self._floods else set(near)
        for square in wanted:
            if self._straight:
                self._ray(centre, square, square in flooded)
            elif square in flooded:
                self._hit(square, least)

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
        return terrain.durability - self._wear.get(square, 0) if terrain.is_barrier else 0

    def _flood(self, start: Square, steps: int) -> set[Square]:
        """A diagonal step needs one of the two squares beside it to be open."""
        ground, is_open = self._ground, self._open
        moves = [(east, south * ground.stride) for east, south in _METRIC.steps]
        flooded, edge = {ground.index(start)}, {ground.index(start)}
        for _ in range(steps):
            edge = {
                here + across + down
                for here in edge
                for across, down in moves
                if is_open[here + across + down]
                and (is_open[here + across] or is_open[here + down])
            } - flooded
            flooded |= edge
        return set(map(ground.square, flooded))


def _span(middle: int, reach: int, size: int) -> range:
    """Cut to the board, which an Emanation may long outgrow."""
    return range(max(middle - reach, 0), min(middle + reach + 1, size))
