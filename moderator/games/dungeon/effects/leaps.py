"""Getting somewhere without walking."""

from collections.abc import Iterator

from pydantic import StrictBool

from moderator.engine.effects import Effects
from moderator.engine.orders import Illegal, Note
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.effects.aims import is_open
from moderator.games.dungeon.effects.base import Once
from moderator.games.dungeon.round import health, walking
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause
from moderator.grid.board import Square
from moderator.grid.geometry import Metric
from moderator.grid.lines import touched
from moderator.grid.terrain import UNKNOWN
from moderator.tactics.field import Move

TELEPORT = event("teleport", "square")


@VOCABULARY.effect("dash")
class Dash(Once):
    """The actor flies to the square aimed at. Its `effects` fall on those whom it passes."""

    straight: StrictBool = False  # only north, east, south or west
    anchored: StrictBool = False  # only to the side of a wall or a tall obstacle
    effects: Effects = ()

    def check(self, cause: Cause) -> None:
        origin, square = cause.actor.square, cause.square or cause.actor.square
        facts = {"action": cause.key, "square": str(square)}
        if square == origin:
            raise Illegal("not_open", **facts)
        if self.straight and square.row != origin.row and square.column != origin.column:
            raise Illegal("not_straight", **facts)
        delve = cause.delve
        around = (at for at in Metric.CHEBYSHEV.neighbours(square) if at in delve.field.ground)
        known = (tile for tile in map(delve.tile, around) if tile.key)
        if self.anchored and not any(tile.opaque for tile in known):
            raise Illegal("no_anchor", **facts)

    def happen(self, play: Round, cause: Cause) -> None:
        actor, square = cause.actor, cause.square or cause.actor.square
        origin, field = actor.square, play.field
        # The map would show its aim as a shot at the very one who lands there.
        field.strikes = [s for s in field.strikes if (s.name, s.origin) != (cause.key, origin)]
        way = tuple(touched(origin, square))
        play.apply(self.effects, cause.but(squares=way, targets=tuple(field.units_in(way))))
        if actor.alive:
            _arrive(play, actor, square, "flown")
            field.moves.append(Move(actor.id, (origin, actor.square)))


@VOCABULARY.effect("teleport")
class Teleport(Once):
    """To the square aimed at. Whoever arrives inside something is gone, with all they carry."""

    safe: StrictBool = False  # or arrives on the nearest free square instead

    def warnings(self, cause: Cause) -> Iterator[Note]:
        if self.safe:
            return
        square, field = cause.square or cause.actor.square, cause.delve.field
        facts = {"action": cause.key, "square": str(square)}
        if field.ground[square] is UNKNOWN:
            yield Note("teleport_unknown", facts)
        elif not _has_room(cause.delve, cause.actor, square):
            yield Note("teleport_fatal", facts)
        elif not field.visible(cause.actor.side, square):
            yield Note("teleport_unseen", facts)

    def happen(self, play: Round, cause: Cause) -> None:
        unit, square = cause.actor, cause.square or cause.actor.square
        if self.safe or _has_room(play, unit, square):
            _arrive(play, unit, square)
        else:
            play.log.tell(TELEPORT, unit, square=square, variant="fatal")
            health.kill(play, unit, corpse=False)


@VOCABULARY.effect("blink")
class Blink(Once):
    """The actor is back where it began the round, if that square is free."""

    def happen(self, play: Round, cause: Cause) -> None:
        start = play.doings(cause.actor).start
        if play.is_free(start) and not play.stopped(cause.actor, "touch"):
            _arrive(play, cause.actor, start)


def _has_room(delve: Delve, unit: Creature, square: Square) -> bool:
    return all(is_open(delve, at, unit) for at in square.block(unit.size))


def _arrive(play: Round, unit: Creature, square: Square, variant: str = "") -> None:
    """Something unseen may be there already."""
    fits = _has_room(play, unit, square)
    if landing := square if fits else walking.nearest_free(play, square, unit.size):
        play.doings(unit).moved = True
        play.log.tell(TELEPORT, unit, square=landing, variant=variant)
        walking.put(play, unit, landing)
