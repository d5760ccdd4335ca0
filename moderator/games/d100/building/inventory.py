"""What a character carries: the slots that it takes, and getting, wearing and losing it."""

from collections import Counter
from dataclasses import replace
from math import ceil

from moderator.engine.orders import Illegal
from moderator.games.d100 import arms
from moderator.games.d100.book import Book
from moderator.games.d100.percentile import tens
from moderator.games.d100.sheet import Item, Sheet, without

_RINGS = 2


def wares(book: Book) -> list[str]:
    """The keys of all that can be carried: not fangs, nor a shield's rim."""
    parts = {one.afar for one in book.weapons.values()} | {s.bash for s in book.shields.values()}
    weapons = (key for key, one in book.weapons.items() if not (one.natural or key in parts))
    return [*weapons, *book.shields, *book.armours, *book.apparel, *book.supplies, *book.goods]


def items(sheet: Sheet) -> list[Item]:
    """Those that are not in use come first."""
    return [*sheet.spare, *sheet.stowed, *sheet.equipped]


def counts(sheet: Sheet) -> Counter[str]:
    keys = (*(item.key for item in items(sheet)), *sheet.quick, *sheet.pack)
    return Counter(keys) + Counter(sheet.goods)


def capacity(book: Book, sheet: Sheet) -> int:
    """By the scores as they are built, so that a day's hunger makes nobody drop anything."""
    own = book.figures.inventory + tens(sheet.abilities["str"]) + tens(sheet.abilities["end"])
    return max(0, own + sheet.backpack)


def load(book: Book, sheet: Sheet) -> int:
    total = ceil((len(sheet.quick) + len(sheet.pack)) / book.growth.supplies_a_slot)
    for item in items(sheet):
        armour = book.armours.get(item.key)
        thing = book.weights.get(armour.weight or "") if armour else None
        sized = thing or book.weapons.get(item.key) or book.shields.get(item.key)
        total += sized.slots if sized else 0
    goods = ((book.goods[key], count) for key, count in sheet.goods.items() if key in book.goods)
    return total + sum(good.slots * ceil(count / good.stack) for good, count in goods)


def check(book: Book, sheet: Sheet, before: Sheet | None = None) -> None:
    """Raises `Illegal`. One whom an injury has left overloaded need only take on no more."""
    taken, most = load(book, sheet), capacity(book, sheet)
    if taken > max(most, load(book, before) if before else 0):
        raise Illegal("overloaded", taken=taken, most=most, base=book.figures.inventory)


def added(book: Book, sheet: Sheet, item: Item) -> Sheet:
    """Apparel is put on, and a potion kept at hand, if there is a place for it."""
    key = item.key
    if key in book.cards:
        return replace(sheet, deck=(*sheet.deck, key))
    if key in book.goods:
        return replace(sheet, goods={**sheet.goods, key: sheet.goods.get(key, 0) + 1})
    if key in book.supplies and len(sheet.quick) < book.figures.quick_slots:
        return replace(sheet, quick=(*sheet.quick, key))
    if key in book.supplies:
        return replace(sheet, pack=(*sheet.pack, key))
    if key in book.apparel and not _displaced(book, sheet, key):
        return replace(sheet, worn=(*sheet.worn, item))
    if key in book.apparel or key in book.armours:
        return replace(sheet, stowed=(*sheet.stowed, item))
    return replace(sheet, spare=(*sheet.spare, item))


def removed(sheet: Sheet, key: str) -> tuple[Sheet, Item]:
    """Without one of them, the least in use. Raises `Illegal` if it has none."""
    if count := sheet.goods.get(key):
        goods = {k: n for k, n in {**sheet.goods, key: count - 1}.items() if n}
        return replace(sheet, goods=goods), Item(key)
    if key in sheet.pack:
        return replace(sheet, pack=without(sheet.pack, key)), Item(key)
    if key in sheet.quick:
        return replace(sheet, quick=without(sheet.quick, key)), Item(key)
    if key in sheet.deck:
        return replace(sheet, deck=without(sheet.deck, key)), Item(key)
    item = next((one for one in items(sheet) if one.key == key), None)
    if item is None:
        raise Illegal("not_carried", ware=key)
    if item in sheet.spare:
        return replace(sheet, spare=without(sheet.spare, item)), item
    if item in sheet.stowed:
        return replace(sheet, stowed=without(sheet.stowed, item)), item
    if item in sheet.worn:
        return replace(sheet, worn=without(sheet.worn, item)), item
    if item == sheet.off:
        return replace(sheet, off=None), item
    return replace(sheet, main=None) if item == sheet.main else replace(sheet, armour=None), item


def wielded(book: Book, sheet: Sheet, key: str, off_hand: bool) -> Sheet:
    """With that in hand, or with no key nothing. Raises `Illegal`."""
    held = sheet.off if off_hand else sheet.main
    if held and held.key == key and key not in (one.key for one in sheet.spare):
        return sheet
    spare = (*sheet.spare, *filter(None, [held]))
    sheet = (
        replace(sheet, off=None, spare=spare)
        if off_hand
        else replace(sheet, main=None, spare=spare)
    )
    if not key:
        return sheet
    if not off_hand and key in (one.key for one in spare):
        return arms.drawn(book, sheet, key)
    sheet, item = removed(sheet, key)
    if not off_hand:
        return replace(sheet, main=item)
    if sheet.main and _hands(book, sheet.main.key) + _hands(book, key) > 2:
        raise Illegal("two_hands", ware=key, kind=sheet.main.key)
    return replace(sheet, off=item)


def donned(book: Book, sheet: Sheet, key: str) -> Sheet:
    """Raises `Illegal`."""
    if key in (one.key for one in sheet.equipped) and key not in (i.key for i in sheet.stowed):
        return sheet
    sheet, item = removed(sheet, key)
    if key in book.armours:
        return replace(sheet, armour=item, stowed=(*sheet.stowed, *filter(None, [sheet.armour])))
    if old := _displaced(book, sheet, key):
        sheet = replace(sheet, worn=without(sheet.worn, old), stowed=(*sheet.stowed, old))
    return replace(sheet, worn=(*sheet.worn, item))


def at_hand(book: Book, sheet: Sheet, keys: tuple[str, ...]) -> Sheet:
    """Raises `Illegal`."""
    if len(keys) > book.figures.quick_slots:
        raise Illegal("many_quick", most=book.figures.quick_slots)
    sheet = replace(sheet, quick=(), pack=(*sheet.quick, *sheet.pack))
    for key in keys:
        sheet = removed(sheet, key)[0]
    return replace(sheet, quick=keys)


def _hands(book: Book, key: str) -> int:
    thing = book.weapons.get(key) or book.shields.get(key)
    return thing.hands if thing else 0


def _displaced(book: Book, sheet: Sheet, key: str) -> Item | None:
    slot = book.apparel[key].slot
    there = [i for i in sheet.worn if i.key in book.apparel and book.apparel[i.key].slot == slot]
    return there[0] if len(there) >= (_RINGS if slot == "ring" else 1) else None
