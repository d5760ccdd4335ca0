"""What the defenders and the villagers can see between them."""

from dataclasses import replace

from moderator.games.siege.book import Book
from moderator.games.siege.state import DEFENDERS, HORDE, Fighter
from moderator.grid.board import reading_order
from moderator.tactics.field import Field


def look(book: Book, field: Field[Fighter]) -> None:
    field.look()
    if DEFENDERS in field.fogs:
        for unit in field.living(DEFENDERS):
            if unit.is_player:
                _peer(book, field, unit)
    number_newcomers(field)


def number_newcomers(field: Field[Fighter]) -> None:
    """A monster is numbered when it is first seen, so no gap in the numbers tells of another."""
    new = [u for u in field.living(HORDE) if not u.number and field.visible(DEFENDERS, u)]
    new.sort(key=lambda unit: reading_order(unit.square))
    last = max((unit.number for unit in field.units.values()), default=0)
    for number, unit in enumerate(new, last + 1):
        unit.number = number


def _peer(book: Book, field: Field[Fighter], unit: Fighter) -> None:
    """Whoever may cast through a door needs to see what is behind it."""
    ground, fog = field.ground, field.fogs[DEFENDERS]
    around = field.geometry.adjacency.neighbours(unit.square)
    doors = {
        at: ground[at].name
        for at in around
        if not ground[at].see and book.tile(ground[at]).magic == "beside"
    }
    if doors:
        ajar = ground.changed(dict.fromkeys(doors, ground.terrains.plain.name))
        peered = fog.after_looking(ajar, field.wear, [unit.square], field.geometry.range)
        field.fogs[DEFENDERS] = replace(
            peered,
            remembered=peered.remembered.changed(doors),
            visible=peered.visible | fog.visible,
        )
