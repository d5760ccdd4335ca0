"""The uses that a unit has, by its items, spells, statuses and surroundings."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from moderator.engine.vocabulary import unmet
from moderator.games.dungeon import pack
from moderator.games.dungeon.actions.base import keys
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign.entries import GUILD
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.entries.base import Use
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.vocabulary import Cause, Source
from moderator.grid.board import Square
from moderator.tactics.orders.situation import Action


class Means(NamedTuple):
    """A use, and the very thing by which a unit has it."""

    use: Use
    source: Source  # its entry is the one that has the use
    squares: tuple[Square, ...] = ()  # on which it lies, if it is not carried


def means(delve: Delve, unit: Creature) -> Iterator[Means]:
    """All that it might be ordered to use, though some may prove broken or out of reach."""
    book = delve.book
    carried = sorted(pack.everything(unit.items), key=lambda item: (item.broken, not item.worn))
    sources = [Source(book.ware(item), item) for item in carried]
    sources += [source for source in delve.sources(unit) if not source.item]
    for source in sources:
        yield from _of(book, source)
    for item in delve.storage if delve.site.key == GUILD else ():
        yield from (one for one in _of(book, Source(book.ware(item), item)) if one.use.from_storage)
    for square, pile in delve.site.floor.items() if unit.is_player else ():
        for item in pile:
            if item.key not in book.gear and item.key not in book.spells:
                yield from _of(book, Source(book.ware(item), item), (square,))
    for zone in delve.field.zones if unit.is_player else ():
        if cloud := book.zones.get(zone.name):
            yield from _of(book, Source(cloud, zone=zone), tuple(zone.squares))


def _of(book: Book, source: Source, squares: tuple[Square, ...] = ()) -> Iterator[Means]:
    for entry in (source.entry, *(book.powers[key] for key in source.entry.powers)):
        if entry.use:
            yield Means(entry.use, source._replace(entry=entry), squares)


def offers(delve: Delve, unit: Creature) -> list[Action]:
    """With those that it lacks, so that a reply can say so."""
    lacked, own = delve.book.derived(_lacked), {}
    for use, source, _ in means(delve, unit):
        if (key := source.entry.key) not in own:
            cause = delve.cause(source, unit, spent=max(1, unit.mp) if use.most_mp else 0)
            least = cause.figure(use.mp)
            # Unsaid, every amount is tried, and a refusal must not be about MP that it lacks.
            most = max(least, min(use.most_mp or 0, unit.mp))
            spendable = range(least, most + 1) if use.most_mp else ()
            own[key] = replace(
                lacked[key],
                owned=True,
                free=use.free or _is_follow_up(delve, unit, use, source),
                range=cause.figure(use.range) if use.range else 1,
                wares=keys(nameable(delve, unit, use)),
                amounts=use.amounts or spendable,
                puppets=_puppets(use, cause),
            )
    return [own.get(key, action) for key, action in lacked.items()]


def _puppets(use: Use, cause: Cause) -> list[str]:
    if not (use.steers and use.at == "friends"):
        return []
    friends = cause.delve.field.living(cause.actor.side)
    return [one.id for one in friends if not unmet(use.when, cause.but(other=one))]


def _lacked(book: Book) -> dict[str, Action]:
    hostile = {key for kind in book.monsters.values() for key in (kind.key, *kind.powers)}
    return {
        key: Action(
            key,
            book.names(key),
            "cast" if key in book.spells else "use",
            "square" if use.aim == "open_square" else use.aim,
            use.at,
            with_move=not use.braced,
            owned=False,
            free=use.free,
            needs_aim=use.needs_aim,
            others=use.others,
            steers=use.steers,
            needs_ware=bool(use.wares) and use.needs_ware,
            measure="rounds" if use.amounts else "mp",
            options=options(book, use),
            needs_option=bool(use.options) and use.needs_option,
        )
        for key, entry in book.held.items()
        if (use := entry.use) and key not in hostile
    }


def options(book: Book, use: Use) -> list[str]:
    """The word "monster" stands for every kind that is worth any XP."""
    foes = [key for key, kind in book.monsters.items() if kind.xp]
    return [key for one in use.options for key in (foes if one == "monster" else [one])]


def _is_follow_up(delve: Delve, unit: Creature, use: Use, source: Source) -> bool:
    lifted = delve.doings(unit).lifted
    return source.entry.key in lifted and not delve.cause(source, unit).figure(use.mp)


def nameable(delve: Delve, unit: Creature, use: Use) -> list[Item]:
    """The things that an order for it may name."""
    if not use.wares:
        return []
    places = {
        "pack": list(pack.everything(unit.items)),
        "storage": delve.storage,
        "floor": [item for pile in delve.site.floor.values() for item in pile],
    }
    return pack.tagged(delve.book, (one for at in use.wares_in for one in places[at]), *use.wares)
