"""Reads what is given or taken: how many of which things, and how fine they are."""

import re

from moderator.engine.events import Json
from moderator.engine.orders import Illegal
from moderator.games.d100 import recruiting, tiers
from moderator.games.d100.book import Book
from moderator.games.d100.building import inventory
from moderator.games.d100.orders import naming
from moderator.games.d100.orders.phrasing import counted, listed, match
from moderator.games.d100.sheet import ABILITIES, SKILLS, Item

_BONUSES = (*ABILITIES, *SKILLS, "save", "damage", "dr", "adr", "move", "parry", "dodge")
_UPGRADE = re.compile(r"\+(\d{1,3})")
_BEST = 5  # upgrade, or tier
_MOST = 99


def several(book: Book, text: str) -> list[str]:
    """In "sword tier 2 Spades and damage, rope" there are two."""
    things: list[str] = []
    for part in listed(text):
        is_quality = match("item", part) or naming.find(part, _qualities(book))
        is_more = things and is_quality and not naming.leading(counted(part)[0], _names(book))[0]
        things.append(f"{things.pop()} {part}" if is_more else part)
    return things


def how_many(text: str) -> tuple[str, int]:
    name, count = counted(text)
    if count is not None and not 1 <= count <= _MOST:
        raise Illegal("many_things", most=_MOST)
    return name, count or 1


def read_item(book: Book, text: str) -> Json:
    """Such as "sword +2 tier 3 Spades damage", or "wand of void"."""
    tiered, upgrade = match("item", text), _UPGRADE.search(text)
    words = naming.plain(_UPGRADE.sub("", f"{tiered['rest']} {tiered['more']}" if tiered else text))
    key, rest = naming.leading(words, _names(book))
    if key is None:
        raise naming.unknown(text, _names(book), "thing")
    qualities, found = _qualities(book), list[str]()
    rest = " ".join(word for word in rest.split() if match("joint", word) is None)
    while rest:
        quality, left = naming.leading(rest, qualities)
        if quality is None:
            raise naming.unknown(rest, qualities, "quality")
        found.append(quality)
        rest = left
    magics = {one for one in found if one in book.magics}
    if len(magics) > 1:
        raise Illegal("one_magic")
    item = Item(
        key,
        upgrade=int(upgrade[1]) if upgrade else 0,
        tier=int(tiered["tier"]) if tiered else 0,
        bonuses=tuple(dict.fromkeys(one for one in found if one not in magics)),
        magic=next(iter(magics), ""),
    )
    _check(book, item)
    return recruiting.item_table(item)


def _check(book: Book, item: Item) -> None:
    key = item.key
    if max(item.upgrade, item.tier) > _BEST:
        raise Illegal("too_fine", most=_BEST)
    if key in (*book.cards, *book.goods, *book.supplies) and item != Item(key):
        raise Illegal("plain_thing", ware=key)
    if item.magic and not (key in book.weapons and book.weapons[key].magic):
        raise Illegal("not_magic", ware=key)
    raisable = list(dict.fromkeys(tiers.raisable(book, item)))
    for stat in (one for one in item.bonuses if one not in raisable):
        reason = "no_such_bonus" if raisable else "needs_tier"
        raise Illegal(reason, ware=key, kind=stat, tier=item.tier, actions=raisable)


def _names(book: Book) -> naming.Names:
    return naming.of(book, (*inventory.wares(book), *book.cards))


def _qualities(book: Book) -> naming.Names:
    return naming.of(book, (*book.magics, *_BONUSES))
