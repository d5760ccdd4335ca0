"""Fire, gas and whatever else lies on squares: laying it, meeting it, and its passing."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import Source
from moderator.grid.board import Square, reading_order
from moderator.grid.zones import Zone

ZONE = event("zone", "zone", "squares")
ZONE_OVER = event("zone_over", "zone", "squares")

_SKY = 99


def make(
    play: Round,
    key: str,
    squares: Iterable[Square],
    rounds: int | None = None,
    numbers: Mapping[str, int] | None = None,
    owner: Creature | None = None,
    **data: Any,
) -> Zone:
    """It is not yet on the field. Numbers that are not given are those of the map's tier."""
    cloud = play.book.zones[key]
    own = play.book.numbers(key, play.site.tier, play.dice) | dict(numbers or {})
    return Zone(
        key,
        frozenset(squares),
        rounds,
        cloud.danger,
        owner.id if owner else None,
        owner.side if owner else None,
        ceiling=_SKY if cloud.airborne else 0,
        data={"numbers": own, "laid": play.field.round, **data},
    )


def lay(play: Round, zone: Zone, quiet: bool = False) -> None:
    if zone.squares:
        play.field.zones.append(zone)
        if not quiet:
            play.log.tell_of_squares(ZONE, zone.squares, zone=zone.name)
        for unit in play.field.units_in(sorted(zone.squares, key=reading_order)):
            set_off(play, "appearing", zone, unit)


def remove(play: Round, zone: Zone) -> None:
    play.field.zones = [other for other in play.field.zones if other is not zone]


def under(play: Round, unit: Creature) -> dict[str, Zone]:
    """Of each kind, the latest laid."""
    return {z.name: z for z in play.field.zones if not z.squares.isdisjoint(unit.squares)}


def meet(play: Round, moment: str, unit: Creature) -> None:
    for zone in under(play, unit).values():
        set_off(play, moment, zone, unit)


def set_off(play: Round, moment: str, zone: Zone, unit: Creature | None = None) -> None:
    cloud = play.book.zones.get(zone.name)
    if not cloud or moment not in cloud.kit.triggers:
        return
    if unit and not (unit.alive and (cloud.airborne or not unit.height)):
        return
    squares = tuple(sorted(zone.squares, key=reading_order))
    centre = unit.square if unit else squares[len(squares) // 2]
    actor = play.stand_in(cloud, centre, zone.owner or "")
    actor.side = zone.side or actor.side
    targets = (unit,) if unit else tuple(play.field.units_in(squares))
    play.trigger(moment, Source(cloud, zone=zone), actor, unit, squares=squares, targets=targets)


def age(play: Round, moment: str) -> None:
    """`moment` is "players_end" or "round_end"."""
    for zone in tuple(play.field.zones):
        cloud = play.book.zones.get(zone.name)
        play.log.new_line()
        set_off(play, moment, zone)
        here = any(other is zone for other in play.field.zones)
        if not here or (cloud.ticks if cloud else "round_end") != moment:
            continue
        rounds = None if zone.rounds is None else zone.rounds - 1
        if rounds is not None and rounds <= 0:
            remove(play, zone)
            if cloud and "expiring" in cloud.kit.triggers:
                set_off(play, "expiring", zone)
            else:
                play.log.tell_of_squares(ZONE_OVER, zone.squares, zone=zone.name)
        else:
            older = replace(zone, rounds=rounds, squares=_unfaded(play, zone))
            kept = (older if other is zone else other for other in play.field.zones)
            play.field.zones = [one for one in kept if one.squares]


def _unfaded(play: Round, zone: Zone) -> frozenset[Square]:
    cloud = play.book.zones.get(zone.name)
    fades = zone.data.get("fades", cloud.fades if cloud else 0)
    if not fades or zone.data.get("laid") == play.field.round:
        return zone.squares
    squares = sorted(zone.squares, key=reading_order)
    gone = [at for at in squares if play.dice.chance(fades, "chance", zone.name, str(at))]
    play.log.tell_of_squares(ZONE_OVER, gone, zone=zone.name)
    return zone.squares.difference(gone)
