"""The words of orders in every language, from words/."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from rapidfuzz.distance import OSA

from moderator.reading.spelling import unadorned

TOKEN = r"\d+|['’](?i:s|t|m|d|ll|re|ve)\b|[^\W\d_]+|->|=>|<=|>=|\*+|\.{2,}|[^\w\s]|\n"
"""Letters and digits are parted, so that "n1w2" and "slime2" need no rules of their own."""

_ALTERNATIVES = re.compile(r"\(([^()]*)\)")
_OFTEN_MISTYPED = ("verb", "heading", "pick", "move", "approach", "else", "instead", "weekday")

Phrases = Mapping[str, list[tuple[tuple[str, ...], str]]]
"""By first word, the longest first: each phrase with its meaning."""


def plain(word: str) -> str:
    return unadorned(word).casefold().replace("’", "'")


@cache
def _languages() -> dict[str, dict[str, Any]]:
    folder = files("moderator.tactics.orders") / "words"
    return {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8"))
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
    }


def spellings(language: str) -> Mapping[str, str]:
    words: dict[str, str] = _languages().get(language, _languages()["en"])["spell"]
    return words


@cache
def phrases(tags: tuple[str, ...]) -> Phrases:
    """Of equal phrases, the earlier tag's comes first."""
    found = defaultdict(list)
    for tag in tags:
        for words, meaning in _listed(tag):
            found[words[0]].append((words, meaning))
    return {word: sorted(each, key=lambda one: -len(one[0])) for word, each in found.items()}


@cache
def _listed(tag: str) -> list[tuple[tuple[str, ...], str]]:
    found = []
    for language in _languages().values():
        entry = language["hear"][tag] if tag in language["hear"] else language["heed"][tag]
        for meaning, listed in entry.items() if isinstance(entry, dict) else [(tag, entry)]:
            for phrase in (one for pattern in listed.split(",") for one in _expanded(pattern)):
                if words := tuple(map(plain, re.findall(TOKEN, phrase.strip()))):
                    found.append((words, meaning))
    return found


def _expanded(pattern: str) -> Iterator[str]:
    innermost = _ALTERNATIVES.search(pattern)
    if innermost is None:
        yield pattern
        return
    for choice in innermost[1].split("|"):
        yield from _expanded(pattern[: innermost.start()] + choice + pattern[innermost.end() :])


@cache
def known_words() -> frozenset[str]:
    tags = _languages()["en"]["hear"]
    return frozenset(word for tag in tags for words, _ in _listed(tag) for word in words)


def chores() -> Iterable[str]:
    """The verbs that are heard only in a game that has them."""
    verbs: dict[str, str] = _languages()["en"]["heed"]["chore"]
    return verbs.keys()


def ends_as(word: str, part_of_speech: str) -> bool:
    """For words that are too many to list."""
    return len(word) > 2 and word.endswith(_endings(part_of_speech))


@cache
def _endings(part_of_speech: str) -> tuple[str, ...]:
    return tuple(end for one in _languages().values() for end in one["endings"][part_of_speech])


@cache
def _worth_mending(with_chores: bool) -> list[str]:
    words = sorted(word for word in phrases(_OFTEN_MISTYPED) if len(word) >= 4)
    return words + sorted(word for word in phrases(("chore",)) if with_chores and len(word) > 5)


@lru_cache(maxsize=4096)
def mended(word: str, with_chores: bool = False) -> str:
    """The word of orders for which this is a slip of the finger, or else itself."""
    if not 4 <= len(word) <= 16 or word in known_words():
        return word
    if with_chores and any(word in phrases((tag,)) for tag in _languages()["en"]["heed"]):
        return word
    for meant in _worth_mending(with_chores):
        if not word.startswith(meant) and is_slip(word, meant) and OSA.distance(word, meant) == 1:
            return meant
    return word


def is_slip(word: str, meant: str) -> bool:
    """Of words that are alike: short ones differ by a slip only if their letters are the same."""
    return word[0] == meant[0] and (len(meant) > 5 or set(word) == set(meant))
