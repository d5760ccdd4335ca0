"""Springing traps, and searching for them."""

from collections.abc import Iterable

from moderator.engine.vocabulary import unmet
from moderator.games.dungeon.creatures import MONSTERS, PARTY, Creature
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.site import Trap
from moderator.games.dungeon.vocabulary import Source
from moderator.grid.board import Square

SPRUNG = event("sprung", "trap", "square")
TRAP_FOUND = event("trap_found", "trap", "square", "triggers")


def spring(play: Round, unit: Creature, squares: Iterable[Square], handled: bool = False) -> bool:
    """Those whose triggers it has stepped on, or `handled`. Gives whether one stops it.

    A trap's `spares` is asked of whoever treads on it.
    """
    touched, stopped = set(squares), False
    for trap in tuple(play.site.traps):
        snare = play.book.traps.get(trap.key)
        if not snare or touched.isdisjoint(trap.triggers) or trap.sprung == play.field.round:
            continue
        flown = unit.height and not (snare.airborne or handled)
        if flown or not unit.alive or (not trap.owner and _avoids_traps(play, unit)):
            continue
        actor, source = play.stand_in(snare, trap.square, trap.owner), Source(snare, trap=trap)
        if snare.spares and not unmet(snare.spares, play.cause(source, actor).but(unit=unit)):
            continue
        trap.sprung = play.field.round
        trap.found = trap.found or play.log.seen(unit)
        trigger = next(at for at in trap.triggers if at in touched)
        play.log.tell(SPRUNG, unit, trap=trap.key, square=trigger)
        if snare.single:
            remove(play, trap)
        play.trigger("sprung", source, actor, unit, square=trigger, squares=trap.triggers)
        stopped = stopped or snare.stops
    return stopped


def _avoids_traps(play: Round, unit: Creature) -> bool:
    """The dungeon's own. One that went off in the dark would tell the party what walks there."""
    if unit.side != MONSTERS:
        return False
    kind = play.book.monsters.get(unit.kind)
    return bool(kind and kind.mind.wits == "clever") or not play.log.seen(unit)


def stand_on(play: Round, unit: Creature) -> None:
    """As its turn begins."""
    for trap in tuple(play.site.traps):
        snare = play.book.traps.get(trap.key)
        if snare and not set(unit.squares).isdisjoint(trap.triggers):
            actor = play.stand_in(snare, trap.square, trap.owner)
            play.trigger("begun_in", Source(snare, trap=trap), actor, unit)


def remove(play: Round, trap: Trap) -> None:
    """A laid one that left the map unwatched would show where a monster had been."""
    site = play.site
    if trap.owner and not play.log.seen(trap.square) and any(one is trap for one in site.traps):
        site.vanished.append(trap)
    site.traps = [other for other in site.traps if other is not trap]


def reveal(play: Round, unit: Creature, squares: Iterable[Square]) -> int:
    """Any part of a trap gives away the whole. Gives how many are newly found."""
    searched = set(squares)
    found = [
        trap
        for trap in play.site.traps
        if not (trap.found or searched.isdisjoint((trap.square, *trap.triggers)))
    ]
    for trap in found:
        trap.found = True
        triggers = known_triggers(play, trap)
        square = trap.square if play.field.explored(PARTY, trap.square) else triggers[0]
        variant = "" if triggers == [square] or not triggers else "apart"
        facts = {"trap": trap.key, "square": square, "triggers": triggers, "variant": variant}
        play.log.announce(TRAP_FOUND, unit, **facts)
    return len(found)


def known_triggers(play: Round, trap: Trap) -> list[Square]:
    return [at for at in trap.triggers if play.field.explored(PARTY, at)] or list(trap.triggers)
