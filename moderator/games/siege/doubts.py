"""What in a host's rules loads, but can have no effect."""

from collections.abc import Iterator

from moderator.games.siege.book import Book
from moderator.games.siege.effects import Attach
from moderator.games.siege.entries import Wave


def doubts(book: Book) -> list[str]:
    tables = book.tables
    found = (*_of_the_horde(book), *_out_of_reach(book))
    return [str(tables[key].mistake(why)) for key, why in found if tables[key].own]


def _of_the_horde(book: Book) -> Iterator[tuple[str, str]]:
    """Each key with what is wrong."""
    waves = [entry for entry in book.entries.values() if isinstance(entry, Wave)]
    mustered = {key for wave in waves for key in (*wave.leaders, *wave.monsters)}
    for key, monster in book.monsters.items():
        if key not in mustered:
            yield key, "it is in no wave, so it never comes"
        for spell in monster.spells:
            if book.spells[spell].mp > monster.mp:
                yield key, f"it has too few MP ever to cast {spell!r}"
    for wave in waves:
        if wave.round > book.settings.last_round:
            yield wave.key, f"dawn comes first, after round {book.settings.last_round}"


def _out_of_reach(book: Book) -> Iterator[tuple[str, str]]:
    held = {key for body in book.bodies.values() for key in (*body.spells, *body.traits)}
    held |= {key for calling in book.callings.values() for key in (*calling.learns, *calling.items)}
    held |= {key for monster in book.monsters.values() for key in monster.drops}
    for key in (*book.powers, *book.materials, *book.traits):
        if key not in held:
            yield key, "no calling or monster has, learns or drops it"
    parts = (part for entry in book.entries.values() for part in entry.walk())
    attached = {part.status for part in parts if isinstance(part, Attach)}
    for key in book.statuses:
        if key not in attached:
            yield key, "no effect attaches it"
