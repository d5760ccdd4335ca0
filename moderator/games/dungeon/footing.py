"""How a creature finds the ground: what it can cross, and what cuts its move short."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from moderator.games.dungeon.creatures import PARTY, Creature
from moderator.games.dungeon.delve import Delve
from moderator.grid.board import Square
from moderator.grid.walking import Halt, Route, Walker
from moderator.grid.zones import Hazard

_PIT, _WATER = 20, 1  # what a route will pay to go round them


@dataclass(frozen=True)
class Footing(Walker):
    water: frozenset[Square] = frozenset()  # that slows it
    pits: frozenset[Square] = frozenset()  # that it would fall into
    wading: int = 0  # the most that is left of a move after entering water
    wet: bool = False  # its move was cut for water already
    trampling: bool = False  # it crosses what a flyer does, but cannot stop there

    def follow(self, start: Square, squares: Iterable[Square], points: int | None = None) -> Route:
        """A walk into a pit ends there, as if that had been meant."""
        way, wet = [], self.wet
        for square in squares:
            way.append(square)
            if square in self.pits and square not in self.allies:
                break
            if not wet and points is not None and self.water.issuperset(square.block(self.size)):
                points, wet = min(points, len(way) + self.wading), True
        return super().follow(start, way, points)

    def reach(self, start: Square, points: int) -> dict[Square, int]:
        """By the way that an order to go there would take."""
        within = super().reach(start, points)
        if self.water.isdisjoint(within) and self.pits.isdisjoint(within):
            return within
        routes = ((at, self.route(start, [at])) for at in within)
        walked = ((at, self.follow(start, way.squares[1:], points)) for at, way in routes if way)
        return {at: route.cost for at, route in walked if route.end == at}

    def _bars_stop(self, square: Square) -> Halt | None:
        if self.trampling and not all(self.ground[at].bears() for at in square.block(self.size)):
            return "no_stopping"
        return super()._bars_stop(square)


def footing(delve: Delve, unit: Creature) -> Footing:
    """To plan by what the party knows, give it the delve `as_known`."""
    field, plain = delve.field, delve.field.walker(unit)
    trampling = bool(delve.stat(unit, "trample"))
    enemies: Collection[Square]
    if unit.height or trampling or delve.stopped(unit, "blocking"):
        enemies = frozenset()
        allies = field.crowd(lambda one: not _gives_way(delve, one, unit, trampling))
    else:
        enemies = field.crowd(lambda one: one.side != unit.side and not _is_absent(delve, one))
        allies = field.crowd(
            lambda one: one.id != unit.id and (one.side == unit.side or _is_absent(delve, one))
        )
    dry = unit.height or delve.stopped(unit, "wading")
    water = frozenset() if dry else delve.squares("water")
    pits = frozenset() if unit.height or unit.size > 1 else delve.squares("pit")
    feared = [Hazard(water, _WATER), Hazard(pits, _PIT), *_known_traps(delve, unit)]
    walker = Footing(field.ground, plain.steps, unit.size, enemies, allies)
    return replace(
        walker,
        hazards=[*plain.hazards, *(hazard for hazard in feared if hazard.squares)],
        flying=plain.flying or trampling,
        trampling=trampling and not plain.flying,
        water=water,
        pits=pits,
        wading=delve.book.figures.wading,
        wet=delve.doings(unit).wading,
    )


def _gives_way(delve: Delve, other: Creature, unit: Creature, trampling: bool) -> bool:
    crushed = trampling and other.side != unit.side and not _is_absent(delve, other)
    return crushed or other.id == unit.id


def _is_absent(delve: Delve, unit: Creature) -> bool:
    """As the banished are."""
    return bool(unit.statuses and delve.stopped(unit, "touch"))


def _known_traps(delve: Delve, unit: Creature) -> list[Hazard]:
    snares = delve.book.traps
    known = (trap for trap in delve.site.traps if trap.found and trap.key in snares)
    return [
        Hazard(frozenset(trap.triggers), snares[trap.key].danger)
        for trap in (known if unit.side == PARTY else ())
        if snares[trap.key].airborne or not unit.height
    ]
