"""Getting somewhere without walking."""

from pydantic import StrictBool

from moderator.engine.effects import Effects
from moderator.engine.orders import Illegal
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.effects.base import Once
from moderator.games.dungeon.round import walking
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause
from moderator.grid.board import Square
from moderator.grid.geometry import Metric
from moderator.grid.lines import touched
from moderator.tactics.field import Move

LEAP = event("leap", "square", "by")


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
            _arrive(play, actor, square, cause.key)
            field.moves.append(Move(actor.id, (origin, actor.square)))


@VOCABULARY.effect("reappear")
class Reappear(Once):
    """The actor is on the square aimed at."""

    def happen(self, play: Round, cause: Cause) -> None:
        _arrive(play, cause.actor, cause.square or cause.actor.square, cause.key)


@VOCABULARY.effect("blink")
class Blink(Once):
    """The actor is back where it began the round, if that square is free."""

    def happen(self, play: Round, cause: Cause) -> None:
        start = play.doings(cause.actor).start
        if play.is_free(start):
            _arrive(play, cause.actor, start, cause.key)


def _arrive(play: Round, unit: Creature, square: Square, by: str) -> None:
    """Something unseen may be there already."""
    landing = square if play.is_free(square) else walking.nearest_free(play, square)
    if landing:
        play.doings(unit).moved = True
        play.log.tell(LEAP, unit, square=landing, by=by)
        walking.put(play, unit, landing)
