"""Squares that a creature will not enter, and those that it must leave.

A zone drives off the units whose ids its data lists under `repels`. One whose data says `dreaded`
is left and avoided by the clever alone.
"""

from typing import NamedTuple

from moderator.games.dungeon.creatures import MONSTERS, Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.minds.senses import temper
from moderator.grid.board import Square
from moderator.grid.zones import Zone

FEAR = "feared"
"""The status whose bearer spends its turn running from the source."""

_FIRE = "fire"


class Dread(NamedTuple):
    squares: frozenset[Square]
    heart: Square
    compels: bool  # even if it cannot get away, it does nothing else


def around(delve: Delve, unit: Creature) -> Dread | None:
    for zone in delve.field.zones:
        if _is_dreaded(delve, unit, zone) and not zone.squares.isdisjoint(unit.squares):
            columns, rows = zip(*zone.squares, strict=True)
            heart = Square(round(sum(columns) / len(columns)), round(sum(rows) / len(rows)))
            return Dread(zone.squares, heart, compels="repels" in zone.data)
    return None


def shunned(delve: Delve, unit: Creature) -> frozenset[Square]:
    """A zone that it is in already must be crossed to be left."""
    zones = (zone for zone in delve.field.zones if _is_dreaded(delve, unit, zone))
    squares = [zone.squares for zone in zones if zone.squares.isdisjoint(unit.squares)]
    if unit.side == MONSTERS and temper(delve, unit).wits == "clever" and not unit.height:
        squares += (frozenset(trap.triggers) for trap in delve.site.traps if trap.owner)
    return frozenset[Square]().union(*squares)


def _is_dreaded(delve: Delve, unit: Creature, zone: Zone) -> bool:
    mind = temper(delve, unit)
    if unit.id in zone.data.get("repels", ()):
        return True
    if zone.name == _FIRE:
        return mind.fears_fire and not unit.height
    return bool(zone.data.get("dreaded")) and mind.wits == "clever"
