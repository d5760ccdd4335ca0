"""What a creature carries and wears, and the rules of room. Nothing here sets off a trigger."""

from collections.abc import Iterable, Iterator

from moderator.engine.orders import Illegal
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.items import Item
from moderator.tactics.orders.plan import Ware

HANDS = 2
BODY = "body"


def everything(items: Iterable[Item]) -> Iterator[Item]:
    """With what they hold."""
    for item in items:
        yield item
        yield from item.holds


def working(book: Book, unit: Creature) -> Iterator[Item]:
    """All that is unbroken, and is either no gear or equipped; and what those hold."""
    for item in unit.items:
        if not item.broken and (item.worn or item.key not in book.gear):
            yield item
            yield from (held for held in item.holds if not held.broken)


def tagged(book: Book, items: Iterable[Item], *tags: str) -> list[Item]:
    return [item for item in items if any(map(book.ware(item).is_a, tags))]


def named(items: Iterable[Item], ware: Ware) -> Item | None:
    """The one that an order means: the first of its key, unless it says which."""
    alike = [item for item in items if item.key == ware.key]
    return next(iter(alike[max(ware.nth, 1) - 1 :]), None)


def slot(book: Book, item: Item) -> str:
    return book.gear[item.key].slot if item.key in book.gear else ""


def worn(book: Book, unit: Creature, place: str) -> Item | None:
    """`place` is a slot of gear: "melee", "body"."""
    return next((item for item in unit.items if item.worn and slot(book, item) == place), None)


def wielded(book: Book, unit: Creature, place: str) -> Item | None:
    item = worn(book, unit, place)
    return None if item is None or item.broken else item


def bulk(book: Book, items: Iterable[Item]) -> int:
    """The slots that they take."""
    return sum(book.ware(item).slots for item in items if not item.worn)


def stow(book: Book, items: list[Item], item: Item, slots: int) -> int:
    """Put in as many of a stack as fit, and give that count. `item.count` is left at the rest,
    unless the whole went in as a stack of its own: then it is that very item.
    """
    ware, wanted = book.ware(item), item.count
    for stack in items if ware.stack > 1 else ():
        if item.count and stack.is_like(item):
            added = max(0, min(item.count, ware.stack - stack.count))
            stack.count, item.count = stack.count + added, item.count - added
    while item.count and (not ware.slots or bulk(book, items) + ware.slots <= slots):
        if item.count <= ware.stack:
            items.append(item)
            return wanted
        items.append(split(item, ware.stack))
    return wanted - item.count


def pile(book: Book, items: list[Item], item: Item) -> None:
    """On the floor, where there is always room."""
    stow(book, items, item, slots=10**6)


def split(stack: Item, count: int) -> Item:
    part = stack.copy()
    part.count, stack.count = count, stack.count - count
    return part


def take(items: list[Item], item: Item, count: int = 0) -> Item:
    """Take it out, of them or of what they hold: so many of it, or else the whole stack."""
    if 0 < count < item.count:
        return split(item, count)
    for place in (items, *(holder.holds for holder in items)):
        place[:] = [other for other in place if other is not item]
    item.worn = False
    return item


def has(items: Iterable[Item], item: Item) -> bool:
    return any(other is item for other in everything(items))


def displaced(book: Book, unit: Creature, items: list[Item]) -> list[Item]:
    """What must be put away to equip these. Of two other things in hand, the later goes.

    Raises `Illegal` if they cannot be worn together.
    """
    slots = [slot(book, item) for item in items]
    if "" in slots:
        raise Illegal("not_gear", action=items[slots.index("")].key)
    if len(set(slots)) < len(slots):
        raise Illegal("same_class")
    free = HANDS - sum(place != BODY for place in slots)
    if free < 0:
        raise Illegal("two_hands")
    others = [one for one in unit.items if one.worn and not has(items, one)]
    kept = [one for one in others if slot(book, one) not in (*slots, BODY)]
    return [one for one in others if slot(book, one) in slots] + kept[free:]


def equip(book: Book, unit: Creature, items: list[Item]) -> None:
    """Of those that it carries. Whether there is room for what is put away is not asked."""
    for item in displaced(book, unit, items):
        item.worn = False
    for item in items:
        item.worn = True
