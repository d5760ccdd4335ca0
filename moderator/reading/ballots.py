"""Whom a vote names, where the ballot is one player or nobody."""

import re
from contextlib import suppress
from enum import Enum
from typing import Literal

from moderator.engine.orders import Ambiguous, Unreadable
from moderator.reading.names import Key, Names
from moderator.reading.vote_words import NO_ELIMINATION, ONESELF


class Nobody(Enum):
    NO_ELIMINATION = "no elimination"


_EITHER = re.compile(r" (?:or|или) ", re.IGNORECASE)
_REMARK = re.compile(r"['’]s\b|[,;!?(\[/]|\.(?:\s|\.|$)|\s[-–—]|\s(?:for|because|as|since|за)\s")
_MOST_WORDS = 8


def target(text: str, names: Names[Key], voter: Key | None) -> Key | Literal[Nobody.NO_ELIMINATION]:
    """The likeliest reading. Raises `Ambiguous` for a toss-up, and `Unreadable` for no player."""
    if (key := names.exact(text)) is not None:
        return key
    _refuse_either_or(text, names)
    words = _REMARK.split(text, maxsplit=1)[0].strip() or text
    if (key := names.exact(words)) is not None:
        return key
    if NO_ELIMINATION.fullmatch(words):
        return Nobody.NO_ELIMINATION
    if voter is not None and ONESELF.fullmatch(words):
        return voter
    with suppress(Unreadable):
        return names.likely(text if words.lower() in ("dr", "mr", "mrs") else words)
    return _among_other_words(text, names)


def _refuse_either_or(text: str, names: Names[Key]) -> None:
    sides = _EITHER.split(text)
    if len(sides) > 1:
        with suppress(Unreadable):
            if len({names.likely(side) for side in sides}) > 1:
                raise Ambiguous("which_name", text=text, candidates=sides)


def _among_other_words(text: str, names: Names[Key]) -> Key:
    """The name in "that liar Bob" or "Bob obviously". No hunch is followed this far."""
    words = text.split()[:_MOST_WORDS]
    stretches = [
        " ".join(words[start : start + length])
        for length in reversed(range(1, len(words) + 1))
        for start in range(len(words) - length + 1)
    ]
    for read in (names.exact, names.one):
        found: dict[Key, str] = {}
        for stretch in stretches:
            with suppress(Unreadable):
                key = read(stretch)
                if key is not None and not any(stretch in longer for longer in found.values()):
                    found.setdefault(key, stretch)
        if len(found) > 1:
            raise Ambiguous("which_name", text=text, candidates=list(found.values()))
        if found:
            return next(iter(found))
    return names.one(text)
