"""Finds the things that a request names, says what they are worth, and hands them over."""

from collections.abc import Iterable, Sequence

from moderator.engine.orders import Illegal
from moderator.games.dungeon import pack
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign.orders.requests import ALL, Goods
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round import belongings
from moderator.games.dungeon.round.play import Round

Portion = tuple[Item, int]
"""So many of a stack."""

ENDLESS = 10**6
"""The slots of a place that takes whatever it is given."""


def fits(item: Item, goods: Goods) -> bool:
    return item.key == goods.key and goods.tier in (0, item.tier) and goods.uid in (0, item.uid)


def portions(items: Iterable[Item], goods: Goods, place: str) -> list[Portion]:
    """Spares go before what is worn. `place` picks the wording of a refusal."""
    alike = sorted((item for item in items if fits(item, goods)), key=lambda item: item.worn)
    there = sum(item.count for item in alike)
    if there < max(goods.count, 1):
        raise Illegal(f"{place}_has_{'fewer' if there else 'none'}", thing=goods.key, n=there)
    wanted, found = there if goods.count == ALL else goods.count, []
    for item in alike:
        if count := min(wanted, item.count):
            found.append((item, count))
            wanted -= count
    return found


def value(book: Book, item: Item) -> int:
    """Of one, with all that it holds. What is broken is worth half."""
    whole = book.price(item) + sum(value(book, held) for held in item.holds)
    return whole // 2 if item.broken else whole


def sample(item: Item, count: int) -> Item:
    part = item.copy()
    part.count, part.worn = count, False
    return part


def pile(book: Book, items: list[Item], item: Item) -> None:
    pack.stow(book, items, item, ENDLESS)


def pay(unit: Creature, price: int) -> None:
    if price > unit.gold:
        raise Illegal("too_dear", price=price, gold=unit.gold)
    unit.gold -= price


def need_slots(book: Book, items: Sequence[Item], more: Iterable[Item], slots: int) -> None:
    trial = [item.copy() for item in items]
    for item in more:
        pile(book, trial, item.copy())
    if (needed := pack.bulk(book, trial)) > max(slots, pack.bulk(book, items)):
        raise Illegal("no_slots", needed=needed, slots=slots)


def need_room(play: Round, unit: Creature, items: Sequence[Item]) -> None:
    """For all of them, as `receive` would take them."""
    worn = items[:1] if items and _goes_on(play, unit, items[0]) else ()
    need_slots(play.book, unit.items, items[len(worn) :], play.stat(unit, "slots"))


def receive(play: Round, unit: Creature, item: Item) -> bool:
    """Gear is put on if its place is free. Gives whether it was."""
    if goes_on := _goes_on(play, unit, item):
        item.worn = True
        unit.items.append(item)
    else:
        pile(play.book, unit.items, item)
    belongings.gained(play, unit, item)
    return goes_on


def surrender(play: Round, unit: Creature, parts: Iterable[Portion]) -> list[Item]:
    """Those that survive the parting."""
    taken = [belongings.part_with(play, unit, item, count) for item, count in parts]
    return [item for item in taken if item]


def _goes_on(play: Round, unit: Creature, item: Item) -> bool:
    is_gear = item.key in play.book.gear and item.count == 1
    usable = is_gear and not item.broken and play.can_work(unit, item)
    return usable and not pack.displaced(play.book, unit, [item])
