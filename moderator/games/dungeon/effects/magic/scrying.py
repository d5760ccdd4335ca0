"""Learning what is out of reach, or out of sight."""

from itertools import count, takewhile

from pydantic import Field

from moderator.engine.orders import Illegal
from moderator.games.dungeon.actions.exploring import TRAP
from moderator.games.dungeon.amounts import Amount, Figure
from moderator.games.dungeon.creatures import MONSTERS, Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.effects.base import Once
from moderator.games.dungeon.round import opening, traps
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause
from moderator.grid.board import Square, reading_order
from moderator.grid.geometry import Metric
from moderator.grid.sight import in_sight
from moderator.grid.walking import Route, Walker
from moderator.tactics.chronicle import label
from moderator.tactics.field import Strike

PEER = event("peer", "square")
GLIMPSE = event("glimpse", "target", "square")
POINT = event("point", "option", "origin", "edge")


@VOCABULARY.effect("search")
class Search(Once):
    radius: Amount = Field(1, validate_default=True)

    def happen(self, play: Round, cause: Cause) -> None:
        opening.search(play, cause.actor, play.roll(self.radius, cause))


@VOCABULARY.effect("scout")
class Scout(Once):
    """An eye appears beside the actor, flies toward the square aimed at, and looks about.

    Its way is planned as if the fog hid nothing, and ends at whatever the fog did hide.
    """

    steps: Figure

    def check(self, cause: Cause) -> None:
        way, facts = _flight(cause.delve, cause), {"action": cause.key, "square": str(cause.square)}
        if way is None:
            raise Illegal("no_flight", **facts)
        if way.cost > (steps := cause.figure(self.steps)):
            raise Illegal("out_of_range", distance=way.cost, range=steps, **facts)

    def happen(self, play: Round, cause: Cause) -> None:
        if way := _flight(play.as_known(), cause):
            air = Walker(play.field.ground, Metric.MANHATTAN, flying=True)
            end = air.follow(way.squares[0], way.squares[1:]).end
            peer(play, cause.actor, end)
            traps.reveal(play, cause.actor, Metric.CHEBYSHEV.within(end, 1))


def _flight(known: Delve, cause: Cause) -> Route | None:
    air = Walker(known.field.ground.hopeful, Metric.MANHATTAN, flying=True)
    starts = [at for at in known.field.beside(cause.actor) if known.field.ground[at].bears(True)]
    ways = (air.route(start, [cause.square or start]) for start in starts)
    return min(filter(None, ways), key=lambda way: way.cost, default=None)


@VOCABULARY.effect("peer")
class Peer(Once):
    """A look from the square aimed at."""

    def happen(self, play: Round, cause: Cause) -> None:
        peer(play, cause.actor, cause.square or cause.actor.square)


def peer(play: Round, unit: Creature, square: Square) -> None:
    """The ground stays mapped. Its monsters are lost to sight at once, so the log lists them."""
    play.log.tell(PEER, unit, square=square)
    play.look([square])
    view = in_sight(play.field.ground, [square])
    for monster in play.field.living(MONSTERS):
        shown = [at for at in monster.squares if at in view]
        if shown and not play.log.seen(monster):
            play.log.announce(GLIMPSE, unit, target=label(monster), square=shown[0])


@VOCABULARY.effect("point")
class Point(Once):
    """Toward the nearest of what the order names: a terrain, a trap or a kind of monster."""

    def happen(self, play: Round, cause: Cause) -> None:
        unit, sought = cause.actor, cause.act.option if cause.act else ""
        found = [at for at in _squares_of(play, sought) if at != unit.square]
        nearest = min(
            found, key=lambda at: (play.field.distance(unit, at), reading_order(at)), default=None
        )
        point(play, unit, nearest, sought)


def _squares_of(delve: Delve, key: str) -> list[Square]:
    field, tiles = delve.field, delve.book.tiles
    if key == TRAP:
        return [trap.square for trap in delve.site.traps if not (trap.found or trap.owner)]
    if key not in tiles:
        return [unit.square for unit in field.living(MONSTERS) if unit.kind == key]
    alike = {
        one.key for one in tiles.values() if key in (one.key, one.unlocks, one.shuts, one.role)
    }
    return [at for at in field.board if field.ground[at].name in alike]


def point(play: Round, unit: Creature, square: Square | None, sought: str) -> None:
    """Draw a line from the unit through a square, to the map's edge. `sought` is an entry's key."""
    origin, ground = unit.square, play.field.ground
    if square is None or square == origin:
        play.log.tell(POINT, unit, option=sought, origin=origin, edge=None, variant="none")
        return
    east, south = square.column - origin.column, square.row - origin.row
    length = max(abs(east), abs(south))
    ray = (origin.offset(round(east * n / length), round(south * n / length)) for n in count(1))
    line = list(takewhile(ground.__contains__, ray))
    play.field.strikes.append(Strike(sought, frozenset(line), unit.side, origin, True))
    play.log.tell(POINT, unit, option=sought, origin=origin, edge=line[-1])
