"""The state that every game on a grid has. A round works on a `copy`, which it may alter."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy, deepcopy
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Generic, TypeVar

from moderator.grid.board import Board, Square
from moderator.grid.fog import Fog
from moderator.grid.geometry import Geometry
from moderator.grid.lines import Blocks, clear
from moderator.grid.marching import March, march
from moderator.grid.terrain import Ground
from moderator.grid.walking import Route, Walker
from moderator.grid.zones import Zone, hazards
from moderator.tactics.crowd import Crowd
from moderator.tactics.units import Unit

U = TypeVar("U", bound=Unit)


@dataclass(frozen=True)
class Move:
    """Of the last round, for the map."""

    unit: str
    squares: tuple[Square, ...]  # from its start


@dataclass(frozen=True)
class Strike:
    """An area, a shot or a blow of the last round, for the map."""

    name: str  # of the power or spell
    squares: frozenset[Square]
    side: str
    origin: Square | None = None
    helpful: bool = False


class Field(Generic[U]):
    def __init__(self, ground: Ground, geometry: Geometry, units: Iterable[U] = ()) -> None:
        self.ground, self.geometry = ground, geometry
        self.round = 1  # the one that is open
        self.units: dict[str, U] = {}  # the fallen too; change it by `add` and `remove`
        self.wear: dict[Square, int] = {}  # barriers' damage; negative for a stronger one
        self.zones: list[Zone] = []
        self.fogs: dict[str, Fog] = {}  # by side; a side without one sees all
        self.moves: list[Move] = []
        self.strikes: list[Strike] = []
        self._standing: dict[Square, list[U]] = {}
        self._sighted: dict[str, tuple[list[Move], Field[U]]] = {}
        for unit in units:
            self.add(unit)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Field) and all(
            value == getattr(other, key) for key, value in vars(self).items() if key[0] != "_"
        )

    @property
    def board(self) -> Board:
        return self.ground.board

    def copy(self) -> "Field[U]":
        twin = Field(self.ground, self.geometry, map(deepcopy, self.units.values()))
        twin.round, twin.wear, twin.fogs = self.round, dict(self.wear), dict(self.fogs)
        twin.zones, twin.moves, twin.strikes = [*self.zones], [*self.moves], [*self.strikes]
        return twin

    def add(self, unit: U) -> None:
        self.units[unit.id] = unit
        self._stand(unit)

    def remove(self, unit: U) -> None:
        self._lift(unit)
        del self.units[unit.id]

    def move(self, unit: U, squares: Sequence[Square]) -> None:
        """Put a unit at the end of a `Route.squares`, and keep the way for the map."""
        self._lift(unit)
        unit.square = squares[-1]
        self._stand(unit)
        if len(squares) > 1:
            self.moves.append(Move(unit.id, tuple(squares)))

    def _stand(self, unit: U) -> None:
        self._sighted.clear()
        for square in unit.squares:
            self._standing.setdefault(square, []).append(unit)

    def _lift(self, unit: U) -> None:
        self._sighted.clear()
        for square in unit.squares:
            self._standing[square] = [one for one in self._standing[square] if one is not unit]

    def living(self, side: str | None = None) -> list[U]:
        return [unit for unit in self.units.values() if unit.alive and side in (None, unit.side)]

    def unit_at(self, square: Square) -> U | None:
        """The fallen are in nobody's way."""
        for unit in self._standing.get(square, ()):
            if unit.alive:
                return unit
        return None

    def units_in(self, squares: Iterable[Square]) -> list[U]:
        """The living, each once, in the order of the squares."""
        return list({unit.id: unit for unit in map(self.unit_at, squares) if unit}.values())

    def distance(self, unit: Unit, target: Unit | Square) -> int:
        """By the range metric, between the nearest squares."""
        return self.geometry.range.gap(unit.squares, _body(target))

    def has_line(self, unit: Unit, target: Unit | Square, blocks: Blocks | None = None) -> bool:
        """From any of its squares to any of the target's. By default, a line of sight."""
        blocks = blocks or self.ground.stops_sight
        return any(clear(one, other, blocks) for one in unit.squares for other in _body(target))

    def adjacent(self, unit: Unit, target: Unit | Square) -> bool:
        """Near enough for a blow, which cannot squeeze between two diagonal blockers."""
        return any(self._touch(one, other) for one in unit.squares for other in _body(target))

    def beside(self, target: Unit | Square, size: int = 1) -> list[Square]:
        """Where a unit `size` across would be `adjacent`, whether or not it can stand there."""
        body = _body(target)
        ring = [
            near
            for part in body
            for near in self.geometry.adjacency.neighbours(part)
            if self._touch(near, part)
        ]
        corners = (at for near in ring for at in near.offset(1 - size, 1 - size).block(size))
        return [
            at
            for at in dict.fromkeys(corners)
            if at in self.ground and set(body).isdisjoint(at.block(size))
        ]

    def _touch(self, one: Square, other: Square) -> bool:
        if self.geometry.adjacency.distance(one, other) != 1:
            return False
        straight = one.row == other.row or one.column == other.column
        return straight or clear(one, other, self.ground.stops_shots)

    def crowd(self, includes: Callable[[U], bool]) -> Crowd:
        """The squares of some of the living, wherever they then stand."""
        return Crowd(self._standing, includes)

    def walker(self, unit: U, leaving: Collection[str] = ()) -> Walker:
        """How a unit walks, until anyone moves. The squares of allies `leaving` count as free.

        To plan by what a player may know, ask the field that is `known_to` their side.
        """
        return Walker(
            self.ground,
            self.geometry.steps,
            unit.size,
            enemies=self.crowd(lambda one: one.side != unit.side),
            allies=self.crowd(
                lambda one: one.side == unit.side and one.id != unit.id and one.id not in leaving,
            ),
            hazards=hazards(self.zones, unit.height),
            flying=unit.height > 0,
        )

    def march(self, ways: Mapping[str, tuple[Iterable[Square], int]]) -> dict[str, Route]:
        """Move allies at once, the first claim first. Each has its squares ahead and its points.

        The damage of each route is left for the game to deal.
        """
        marches = []
        for name, (squares, points) in ways.items():
            walker = self.walker(self.units[name], leaving=ways)
            marches.append(March(walker, walker.follow(self.units[name].square, squares, points)))
        routes = dict(zip(ways, march(marches), strict=True))
        for name, route in routes.items():
            self.move(self.units[name], route.squares)
        return routes

    def durability(self, square: Square) -> int:
        """What is left of a barrier; 0 for any other square."""
        return self.ground[square].durability - self.wear.get(square, 0)

    def batter(self, square: Square, damage: int) -> int:
        """Damage a barrier, which breaks at no durability. Gives the damage that it took."""
        taken = min(damage, self.durability(square))
        if taken > 0:
            self.wear[square] = self.wear.get(square, 0) + taken
            if not self.durability(square):
                self.change(square, self.ground[square].broken or self.ground.terrains.plain.name)
        return taken

    def change(self, square: Square, terrain: str) -> None:
        """Open a door, burn a forest, build a barricade."""
        self.ground = self.ground.changed({square: terrain})
        self.wear.pop(square, None)

    def look(self, passed: Mapping[str, Iterable[Square]] | None = None) -> None:
        """Bring each side's fog up to date. `passed` gives, by side, the squares walked over."""
        for side, fog in self.fogs.items():
            eyes = [at for unit in self.living(side) if unit.lookout for at in unit.squares]
            self.fogs[side] = fog.after_looking(
                self.ground, self.wear, eyes, self.geometry.range, (passed or {}).get(side, ())
            )

    def visible(self, side: str, target: Unit | Square) -> bool:
        """As of the last `look`. A side always knows where its own are."""
        if side not in self.fogs or (isinstance(target, Unit) and target.side == side):
            return True
        return not self.fogs[side].visible.isdisjoint(_body(target))

    def explored(self, side: str, square: Square) -> bool:
        return self.fogs[side].explored(square) if side in self.fogs else square in self.ground

    def known_to(self, side: str) -> "Field[U]":
        """A field that holds nothing which the side may not know. It is to read, not to alter.

        Its ground is as remembered, with the terrain `UNKNOWN` where nothing is.
        """
        fog = self.fogs.get(side)
        if fog is None:
            return self
        known = copy(self._in_view(side, fog))
        known.round, known.zones, known.strikes = self.round, [], []
        for zone in self.zones:
            if squares := zone.squares if zone.overt else zone.squares & fog.visible:
                owner = zone.owner if zone.owner in known.units else None
                known.zones.append(replace(zone, squares=squares, owner=owner, data={}))
        for strike in self.strikes:
            if squares := strike.squares & fog.visible:
                origin = strike.origin if strike.origin in fog.visible else None
                known.strikes.append(replace(strike, squares=squares, origin=origin))
        return known

    def _in_view(self, side: str, fog: Fog) -> "Field[U]":
        """Kept until anyone moves or looks, since every order of every player asks for it."""
        moves, known = self._sighted.get(side, (None, None))
        if known is None or known.fogs[side] is not fog or moves != self.moves:
            units = [unit for unit in self.units.values() if self.visible(side, unit)]
            known = Field(fog.remembered, self.geometry, units)
            known.wear, known.fogs = dict(fog.wear), {side: fog}
            for move in self.moves:
                if move.unit in known.units:
                    own = self.units[move.unit].side == side
                    known.moves += [move] if own else _seen_parts(move, fog.visible)
            self._sighted[side] = [*self.moves], known
        return known


def _body(target: Unit | Square) -> tuple[Square, ...]:
    return target.squares if isinstance(target, Unit) else (target,)


def _seen_parts(move: Move, visible: frozenset[Square]) -> Iterator[Move]:
    for seen, run in groupby(move.squares, visible.__contains__):
        if seen and len(squares := tuple(run)) > 1:
            yield Move(move.unit, squares)
