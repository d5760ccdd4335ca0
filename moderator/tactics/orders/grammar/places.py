"""Squares and steps, which look alike: E3 may be either."""

import re
from collections.abc import Sequence
from itertools import groupby

from moderator.grid.board import LARGEST, Square
from moderator.grid.geometry import COMPASS, Step
from moderator.tactics.orders.grammar.cursor import Cursor
from moderator.tactics.orders.grammar.lexicon import known_words
from moderator.tactics.orders.plan import Steps

# Cyrillic letters that look like a column's, and then those that only sound like one.
_COLUMNS = str.maketrans("авсекмнортхубдфгилзжй", "abcekmhoptxybdfgilzjj")
_ALPHABETS = (
    dict(zip("neswе", "NESWE", strict=True)),  # the last is Cyrillic
    dict(zip("urdl", "NESW", strict=True)),
    dict(zip("свюз", "NESW", strict=True)),
)
_NO_STEPS = frozenset({"see", "nee", "ur", "dr", "все", "вс"})

UNCOUNTED = 0
"""The count of steps whose heading alone was given."""


def square(cursor: Cursor, spaced: bool = False) -> Square | None:
    """It may be off the map, though not by two letters. `spaced` allows "F 3"."""
    letters = cursor.word.plain.translate(_COLUMNS)
    gap = int(cursor.ahead(1).plain == "-" and cursor.joined(1) and cursor.joined(2))
    digits = cursor.ahead(1 + gap).plain
    if not re.fullmatch(r"[a-z]{1,2} [1-9][0-9]{0,2}", f"{letters} {digits}"):
        return None
    found = Square.parse(letters + digits)
    on_map = found in cursor.situation.known.ground
    if len(letters) > 1 and not (on_map and cursor.joined(1)):
        return None
    if not cursor.joined(1) and not (spaced and on_map and cursor.word.plain not in "вску"):
        return None
    if cursor.joined(2 + gap) and cursor.ahead(2 + gap).plain.isalpha():
        after = cursor.ahead(2 + gap).plain
        if after not in ("x", "х"):  # anything else makes it a run of steps
            return None
    cursor.at += 2 + gap
    return found


def steps(cursor: Cursor) -> list[Steps]:
    """One heading with its count, before or after; or a run of letters, each of them a step."""
    start = cursor.at
    found = _count_first(cursor)
    if not found:
        cursor.at = start
        found = _heading_first(cursor)
    if not found:
        cursor.at = start
    return found


def _count_first(cursor: Cursor) -> list[Steps]:
    cursor.mark("на")
    count = cursor.number()
    if count is None:
        count = 1 if cursor.word.plain in ("шаг", "клетку") else None
    if not count:
        return []
    cursor.mark("x", "×")
    cursor.skip("paces", "onward")
    start = cursor.at
    cursor.take("toward")
    heading = cursor.take("heading")
    if not heading:
        cursor.at = start
        heading = _lettered(cursor)
    return [Steps(heading, min(count, LARGEST))] if heading else []


def _heading_first(cursor: Cursor) -> list[Steps]:
    start = cursor.at
    cursor.take("toward")
    heading = cursor.take("heading")
    worded = bool(heading)
    if not heading:
        cursor.at = start
        letters = _letters(cursor.word.plain)
        heading = _lettered(cursor)
        if not heading:
            cursor.at += 1
            return _run(cursor, letters) if letters else []
    after = cursor.at
    cyrillic = not worded and not cursor.ahead(-1).plain.isascii()
    if cyrillic and not cursor.joined(0):  # с and в are words too
        return []
    if count := _count_after(cursor, worded):
        return [Steps(heading, min(count, LARGEST))]
    cursor.at = after
    written = cursor.ahead(-1).written
    moved = cursor.at > 1 and cursor.ahead(-2).plain in ("move", "go", "step")
    return [Steps(heading, UNCOUNTED)] if worded or written.isupper() or moved else []


def _count_after(cursor: Cursor, worded: bool) -> int | None:
    attached = cursor.joined(0)
    cursor.mark("x", "×", "-", "by", "for", "на", ":") if worded else cursor.mark("x", "×", "-")
    count = cursor.number()
    # In "up 2E" the number is the next heading's.
    if count and not attached and cursor.joined(0) and _letters(cursor.word.plain):
        return None
    if cursor.sees("round") and not _letters(cursor.word.plain):
        return None
    cursor.skip("paces")
    return count


def _lettered(cursor: Cursor) -> str:
    letters = _letters(cursor.word.plain)
    heading = next((one for one in (letters, letters[::-1]) if one in COMPASS), "")
    if heading != letters and cursor.word.plain[:1] in "news":
        return ""  # EN is two steps, where RU is a diagonal
    cursor.at += bool(heading)
    return heading


def _letters(word: str) -> str:
    """In N, E, S and W, if the word is of one alphabet of headings and never turns back."""
    for alphabet in _ALPHABETS:
        if word and set(word) <= alphabet.keys():
            letters = "".join(map(alphabet.__getitem__, word))
            if not {"N", "S"} <= set(letters) and not {"E", "W"} <= set(letters):
                return letters
    return ""


def _run(cursor: Cursor, letters: str) -> list[Steps]:
    word = cursor.ahead(-1)
    if not word.written.isupper() and (word.plain in _NO_STEPS or word.plain in known_words()):
        return []
    return [Steps(heading, min(len([*run]), LARGEST)) for heading, run in groupby(letters)]


def chain(cursor: Cursor) -> list[Steps]:
    """Steps upon steps, with or without commas."""
    found = steps(cursor)
    while found:
        start = cursor.at
        cursor.mark(",", "/")
        cursor.mark("and", "и")
        more = steps(cursor)
        if not more or more[0].count == UNCOUNTED:
            cursor.at = start
            break
        found += more
    return found


def offset(legs: Sequence[Steps]) -> Step:
    east = sum(COMPASS[leg.heading][0] * (leg.count or 1) for leg in legs)
    return east, sum(COMPASS[leg.heading][1] * (leg.count or 1) for leg in legs)
