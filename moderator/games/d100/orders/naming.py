"""Finds the thing that a few words name, through plurals, Russian cases and slips of the pen."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from moderator.engine.orders import Unreadable
from moderator.games.d100.book import Book

Names = Mapping[str, Iterable[str]]
"""By key."""

_ENDING = re.compile(r"(?<=\w{3})(?:[аяиыоеую]ми?|[ое]го|[ое]му|[оеиы][йвх]|[аяиыоеуюь]{1,2}|s)\b")
_SHORTEST = 5  # letters of a name in which a slip is forgiven; in twice as many, two are
_HINT = 65  # of 100: how like the words a name must be, to be suggested


def plain(text: str) -> str:
    text = re.sub("['’]", "", text.casefold().replace("ё", "е"))
    return " ".join(re.findall(r"[^\W_]+", text))


@lru_cache(maxsize=4096)
def _stem(text: str) -> str:
    return _ENDING.sub("", re.sub(r"^(?:the|an?|my|some) ", "", plain(text)))


def of(book: Book, keys: Iterable[str]) -> Names:
    return {key: (*book.names(key), key) for key in keys}


def find(text: str, names: Names) -> str | None:
    exact = plain(text)
    if key := next((key for key, some in names.items() if exact in map(plain, some)), None):
        return key
    stems: dict[str, str] = {}
    for key, some in names.items():
        for name in some:
            stems.setdefault(_stem(name), key)
    stem = _stem(text)
    slips = (len(stem) >= _SHORTEST) + (len(stem) >= 2 * _SHORTEST)
    best = process.extractOne(stem, list(stems), scorer=OSA.distance, score_cutoff=slips)
    return stems[best[0]] if best and exact else None


def need(text: str, names: Names, sort: str) -> str:
    """Raises `Unreadable`, with the nearest name if one is near."""
    if key := find(text, names):
        return key
    raise unknown(text, names, sort)


def unknown(text: str, names: Names, sort: str) -> Unreadable:
    every = [name for some in names.values() for name in some]
    near = process.extractOne(text, every, scorer=fuzz.ratio, processor=plain, score_cutoff=_HINT)
    if near:
        return Unreadable("perhaps", text=text[:40], name=near[0])
    return Unreadable(f"no_such_{sort}", text=text[:40])


def leading(text: str, names: Names) -> tuple[str | None, str]:
    """The longest name with which the text begins, and the rest of it."""
    words = text.split()
    for length in range(len(words), 0, -1):
        if key := find(" ".join(words[:length]), names):
            return key, " ".join(words[length:])
    return None, text
