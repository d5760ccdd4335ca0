"""Conditions and quantities about what a use is aimed at."""

from moderator.games.dungeon import pack
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause, quantity
from moderator.grid.board import Square


def aimed_squares(cause: Cause) -> list[Square]:
    """All that the order names, each once."""
    act = cause.act
    named = [act.square, *(spot.square for spot in act.others)] if act else []
    return list(dict.fromkeys(filter(None, named)))


def is_open(delve: Delve, square: Square, actor: Creature) -> bool:
    """But for the actor, who while an order is checked is still where it will have left."""
    there = delve.field.unit_at(square)
    return delve.field.ground[square].bears() and (there is None or there.id == actor.id)


@quantity
def aims(cause: Cause) -> int:
    return len(aimed_squares(cause))


@VOCABULARY.condition("status")
def target_has(cause: Cause, status: str) -> bool:
    return cause.other is not None and cause.other.has(status)


@VOCABULARY.condition()
def at_someone(cause: Cause) -> bool:
    return cause.other is not None


@VOCABULARY.condition()
def at_character(cause: Cause) -> bool:
    return cause.other is not None and cause.other.is_player


@VOCABULARY.condition()
def at_ground(cause: Cause) -> bool:
    """Where something could lie."""
    return cause.delve.field.ground[cause.square or cause.actor.square].bears()


@VOCABULARY.condition()
def at_rubble(cause: Cause) -> bool:
    """Or anything else that can be excavated."""
    return cause.delve.tile(cause.square or cause.actor.square).hp > 0


@VOCABULARY.condition()
def at_wall(cause: Cause) -> bool:
    """A blast that began inside one would reach both sides of it."""
    tile = cause.delve.tile(cause.square or cause.actor.square)
    return tile.opaque and not tile.hp


@VOCABULARY.condition("tag")
def shoots(cause: Cause, tag: str) -> bool:
    """Its ranged weapon can take such ammunition."""
    delve, unit = cause.delve, cause.unit
    bow = pack.wielded(delve.book, unit, "ranged")
    fits = bow is not None and delve.book.gear[bow.key].ammo in (tag, "")
    return fits and not delve.stopped(unit, "ammunition")
