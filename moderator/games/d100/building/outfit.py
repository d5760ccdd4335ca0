"""The part of a draft that is the same for a new character and an old one: cards and gear."""

from collections import Counter
from dataclasses import replace

from moderator.engine.orders import Illegal
from moderator.games.d100.book import Book
from moderator.games.d100.building import inventory, slots
from moderator.games.d100.building.draft import Draft
from moderator.games.d100.sheet import Sheet


def slotted(book: Book, sheet: Sheet, cards: list[str]) -> Sheet:
    """Raises `Illegal`."""
    for key, count in Counter(cards).items():
        if count > 1 and not book.cards[key].active:
            raise Illegal("passive_twice", ware=key)
    slots.check(book, sheet.skills, slots.places(book, cards))
    return slots.filled(book, replace(sheet, cards=tuple(cards)))


def dressed(book: Book, sheet: Sheet, draft: Draft) -> Sheet:
    """Raises `Illegal`."""
    for key, count in draft.drop.items():
        for _ in range(min(count, inventory.counts(sheet)[key])):
            sheet = inventory.removed(sheet, key)[0]
    for held, off_hand in ((draft.main, False), (draft.off, True)):
        if held is not None:
            sheet = inventory.wielded(book, sheet, held, off_hand)
    for key in draft.wear:
        sheet = inventory.donned(book, sheet, key)
    return sheet if draft.quick is None else inventory.at_hand(book, sheet, tuple(draft.quick))


def check_strength(book: Book, sheet: Sheet, keys: list[str]) -> None:
    for key in keys:
        thing = book.weapons.get(key) or book.shields.get(key)
        if thing and thing.strength > sheet.abilities["str"]:
            raise Illegal("too_weak", ware=key, needs=thing.strength, has=sheet.abilities["str"])
