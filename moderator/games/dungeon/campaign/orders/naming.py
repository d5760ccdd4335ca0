"""Finds the things, people, maps and upgrades that some words name."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from moderator.engine.events import Seat
from moderator.engine.orders import Illegal, OrderError, Unreadable
from moderator.engine.ruleset import Roster
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import outings
from moderator.games.dungeon.campaign.entries import Upgrade
from moderator.games.dungeon.campaign.orders.clauses import evened, phrases, whole, without, word
from moderator.games.dungeon.campaign.orders.requests import ALL, Goods
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.state import State
from moderator.games.dungeon.world.entries import Destination
from moderator.reading.names import Names
from moderator.reading.spelling import is_russian

MOST = 99_999

_BULK = 10  # a thing that stacks so high goes by the stack, unless a number is given
_MOST_WORDS = 5
_NTH = re.compile(r"[#№]\s?(\d{1,3})")
_ASIDE = re.compile(r"\(([^()]*)\)?")
_COUNT = re.compile(r"^([0-9]+)\s?[x×х*]?\s|(?:\s[x×х*]?|[×*])\s?([0-9]+)$")


def named(book: Book, keys: Iterable[str]) -> Names[str]:
    return Names({key: book.names(key) for key in keys})


def number(text: str) -> tuple[int | None, str]:
    """The first in a text, and the text without it."""
    text = in_figures(text)
    found = re.search(r"[0-9]+", text)
    return (bounded(found[0]), text.replace(found[0], " ", 1)) if found else (None, text)


def in_figures(text: str) -> str:
    for figure, words in phrases()["numbers"].items():
        text = whole(words).sub(figure, text)
    return text


def bounded(digits: str) -> int:
    if len(digits) > len(str(MOST)) or not int(digits):
        raise Illegal("bad_number", most=MOST)
    return int(digits)


def attribute(book: Book, text: str) -> str | None:
    for key, words in phrases()["attributes"].items():
        if whole(words).fullmatch(evened(text)) or named(book, [key]).exact(text):
            return str(key)
    return None


def ware(book: Book, text: str, likeliest: Iterable[str] = ()) -> str:
    """A part of a name, or a slip, is looked for first among the `likeliest`."""
    everything = book.derived(_wares)
    bare = without(text, "article", "scroll")
    if not bare:
        raise Unreadable("which_thing")
    spellings = dict.fromkeys((text, bare, bare.removesuffix("s"), bare.removesuffix("es")))
    counted = (f"{bare}ы", bare.replace("ий ", "ье "))  # Russian: 10 стрел, 5 зелий лечения
    if key := _surely(book, (*spellings, *counted)):
        return key
    for names in (named(book, likeliest), everything):
        for spelling in spellings:
            with suppress(Unreadable):
                return names.one(spelling)
    return everything.one(bare)


def has_ware(book: Book, text: str) -> bool:
    """Whether the whole name of one is in the text."""
    words = text.split()[:_MOST_WORDS]
    runs = (words[at : at + length] for at in range(len(words)) for length in (1, 2, 3))
    names = [" ".join(run).strip(",") for run in runs]
    return bool(_surely(book, (*names, *(name.removesuffix("s") for name in names))))


def _surely(book: Book, texts: Iterable[str]) -> str | None:
    """Only Russian has cases, and they are slow to try."""
    names = book.derived(_wares)
    found = (names.certain(t) if is_russian(t) else names.exact(t) for t in dict.fromkeys(texts))
    return next(filter(None, found), None)


def _wares(book: Book) -> Names[str]:
    return named(book, book.wares)


def goods(book: Book, text: str, listed: Sequence[Item]) -> Goods:
    """`listed` is the list in which a "#2" counts."""
    if key := book.derived(_wares).exact(text):  # its name may hold a number
        return Goods(key, _usual_count(book, key))
    text, nth, tier, count = _unannotated(without(text, "me")), 0, 0, None
    if found := _NTH.search(text):
        nth, text = bounded(found[1]), text.replace(found[0], " ")
    if found := re.search(rf"(?ix){word('tier').pattern}\.?\s?([0-9]+)", text):
        tier, text = bounded(found[found.re.groups]), text.replace(found[0], " ")
    is_one, is_all = re.match(r"(?i)an?\s", text), word("all").match(text)
    text = in_figures(without(text, "all"))
    if found := _COUNT.search(text):
        count, text = bounded(found[1] or found[2]), text.replace(found[0], " ")
    key = ware(book, text.strip(), (item.key for item in listed))
    if count is None:
        count = ALL if is_all else 1 if is_one else _usual_count(book, key)
    alike = [item for item in listed if item.key == key]
    if nth > len(alike):
        raise Illegal("no_nth", thing=key, nth=nth, n=len(alike))
    if nth:
        return Goods(key, count, nth=nth, uid=alike[nth - 1].uid)
    return Goods(key, count, tier)


def _unannotated(text: str) -> str:
    """Players copy from the store's list, and keep accounts: "Sword (tier 2) (Melee +4) $40"."""

    def kept(aside: re.Match[str]) -> str:
        inside = f" {aside[1].strip()}"
        picks = _NTH.search(inside) or word("tier").search(inside) or _COUNT.fullmatch(inside)
        return inside if picks else " "

    return " ".join(word("price").sub(" ", _ASIDE.sub(kept, text)).split())


def _usual_count(book: Book, key: str) -> int:
    return ALL if book.wares[key].stack >= _BULK else 1


def upgrades(book: Book) -> Names[str]:
    return named(book, book.all(Upgrade))


def people(state: State, roster: Roster) -> Names[Seat]:
    """By the player's name or the character's."""
    return Names(
        {
            member.seat: filter(None, (roster.get(member.seat), state.character(member.seat).name))
            for member in state.present
        }
    )


def destination(book: Book, state: State, text: str) -> str:
    """Its name, its number on the ballot, or its type if that leaves one. Empty for "a map"."""
    names, offered = named(book, book.all(Destination)), outings.ballot(book, state)
    if key := names.certain(text):
        return key
    bare = without(text, "to", "article", "map").lstrip("#№ ")
    if bare.isdecimal():
        if not outings.has_room(book, state):
            raise Illegal("no_ballot", n=len(state.open_outings))
        if bounded(bare) > len(offered):
            raise Illegal("no_such_choice", n=len(offered))
        return offered[int(bare) - 1].key
    if bare:
        return names.one(bare)
    with suppress(OrderError):
        kind = named(book, ("raid", "crawl")).one(without(text, "to", "article"))
        running = [one.site.key for one in state.open_outings if one.type == kind]
        alike = running or [one.key for one in offered if one.type == kind]
        return alike[0] if len(alike) == 1 else ""
    return ""
