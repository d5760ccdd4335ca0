"""Squares and steps, which look alike: E3 may be either."""

import re
from collections.abc import Sequence
from itertools import groupby

from moderator.grid.board import LARGEST, Square
from moderator.grid.geometry import COMPASS, Step
from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.lexicon import known_words
from moderator.tactics.orders.plan import Steps

# Cyrillic letters that look like a column's, and then those that only sound like one.
_COLUMNS = str.maketrans("авсекмнортхубдфгилзжй", "abcekmhoptxybdfgilzjj")
_ALPHABETS = (
    dict(zip("neswе", "NESWE", strict=True)),  # the last is Cyrillic
    dict(zip("urdl", "NESW", strict=True)),
    dict(zip("свюз", "NESW", strict=True)),
)
_PREPOSITIONS = frozenset("вску")

UNCOUNTED = 0
"""The count of steps whose heading alone was given."""


@tentative
def square(cursor: Cursor, spaced: bool = False) -> Square | None:
    """It may be off the map, though not by two letters. `spaced` allows "F 3"."""
    letters, joined = cursor.word.plain.lower(), cursor.joined(1)
    cursor.at += 1
    if joined and cursor.joined(1):
        cursor.mark("-")
    name = f"{letters.translate(_COLUMNS)} {cursor.word.plain}"
    if not re.fullmatch(r"[a-z]{1,2} [1-9][0-9]{0,2}", name):
        return None
    cursor.at += 1
    if cursor.joined(0) and cursor.word.plain.isalpha() and not cursor.sees("shapes"):
        return None  # a run of steps
    found = Square.parse(name.replace(" ", ""))
    on_map = found in cursor.situation.known.ground
    if len(letters) > 1:
        return found if joined and on_map else None
    return found if joined or (spaced and on_map and letters not in _PREPOSITIONS) else None


def squares(cursor: Cursor, most: int) -> list[Square]:
    """A list of them."""
    found: list[Square] = []
    while len(found) < most and (following := _next_square(cursor) if found else square(cursor)):
        found.append(following)
    return found


@tentative
def _next_square(cursor: Cursor) -> Square | None:
    cursor.mark(",", "-")
    cursor.take("to_alone", "plain_and")
    return square(cursor)


def steps(cursor: Cursor) -> list[Steps]:
    """One heading with its count, before or after; or a run of letters, each of them a step."""
    return _count_first(cursor) or _heading_first(cursor) or _run(cursor)


def _length(cursor: Cursor) -> int | None:
    """In squares."""
    count, feet = cursor.number(), cursor.situation.feet
    return count // feet if count and feet and cursor.take("feet") else count


@tentative
def _count_first(cursor: Cursor) -> list[Steps]:
    if not cursor.word.plain.isascii():
        cursor.take("by_count")
    count = 1 if cursor.take("one_pace") else _length(cursor)
    cursor.mark("x", "×")
    cursor.skip("paces", "onward")
    heading = count and (_worded(cursor, counted=True) or _lettered(cursor))
    return [Steps(heading, min(count, LARGEST))] if count and heading else []


@tentative
def _heading_first(cursor: Cursor) -> list[Steps]:
    word, worded = cursor.word, _worded(cursor)
    heading = worded or _lettered(cursor)
    if not heading or not (worded or word.plain.isascii() or cursor.joined(0)):
        return []  # с and в are words too
    if cursor.word.plain == "0":
        return []  # no steps at all, where a heading alone would be one
    if count := _count_after(cursor, bool(worded)):
        return [Steps(heading, min(count, LARGEST))]
    # A small letter is a heading only where no word could be meant: n is "and", and u is "you".
    in_list = cursor.word.plain == "," and cursor.peek(_lettered, 1)
    is_last = cursor.word.is_mark and word.plain in "nesw" and (cursor.at > 1 or in_list)
    led = cursor.peek(lambda _: cursor.sees("move", "step") or _lettered(cursor), -2)
    plainly = worded or word.written.isupper() or len(heading) > 1 or is_last
    return [Steps(heading, UNCOUNTED)] if plainly or (led and cursor.at > 1) else []


@tentative
def _count_after(cursor: Cursor, worded: bool) -> int | None:
    attached = cursor.joined(0)
    if worded or cursor.word.is_mark or cursor.word.plain == "x":
        cursor.take("by_count")
    count = _length(cursor)
    # In "up 2E" the number is the next heading's, and in "north, 2 rounds" no heading's.
    is_next = not attached and cursor.joined(0) and _letters(cursor.word.plain)
    if is_next or cursor.sees("round", "gauge", "percent"):
        return None
    cursor.skip("paces")
    return count


@tentative
def _worded(cursor: Cursor, counted: bool = False) -> str:
    """Where there are diagonal steps, "up left" is one."""
    cursor.take("toward")
    heading, start = cursor.take("heading"), cursor.at
    diagonal = heading and with_diagonal(cursor, heading)
    is_next_leg = counted and cursor.word.plain.isdecimal()
    if COMPASS.get(diagonal) in cursor.situation.known.geometry.steps.steps and not is_next_leg:
        return diagonal
    cursor.at = start
    return heading


def with_diagonal(cursor: Cursor, heading: str) -> str:
    """Pass a second heading that makes a diagonal of the first."""
    other = cursor.peek(lambda _: cursor.take("heading"))
    diagonal = next((one for one in (heading + other, other + heading) if one in COMPASS), "")
    if not (other and diagonal):
        return heading
    cursor.take("heading")
    return diagonal


def _lettered(cursor: Cursor) -> str:
    letters = _letters(cursor.word.plain)
    # RU is a diagonal, as UR is; but EN is two steps.
    if cursor.word.plain[:1] in "rl":
        letters = letters[::-1]
    if letters not in COMPASS or (cursor.sees("not_steps") and not cursor.joined(1)):
        return ""
    cursor.at += 1
    return letters


def _letters(word: str) -> str:
    """In N, E, S and W, if the word is of one alphabet of headings and never turns back."""
    for alphabet in _ALPHABETS:
        if word and set(word) <= alphabet.keys():
            letters = "".join(map(alphabet.__getitem__, word))
            if not {"N", "S"} <= set(letters) and not {"E", "W"} <= set(letters):
                return letters
    return ""


def _run(cursor: Cursor) -> list[Steps]:
    word = cursor.word
    letters = _letters(word.plain)
    if len(letters) < 2 or (word.plain in known_words() and not word.written.isupper()):
        return []
    cursor.at += 1
    return [Steps(heading, min(len([*run]), LARGEST)) for heading, run in groupby(letters)]


def chain(cursor: Cursor) -> list[Steps]:
    """Steps upon steps, with or without commas."""
    found = steps(cursor)
    while found and len(found) < LARGEST and (more := _further(cursor)):
        found += more
    return found


@tentative
def _further(cursor: Cursor) -> list[Steps]:
    cursor.mark(",", "/")
    cursor.take("plain_and")
    return [leg for leg in steps(cursor) if leg.count != UNCOUNTED]


def offset(legs: Sequence[Steps]) -> Step:
    east = sum(COMPASS[leg.heading][0] * (leg.count or 1) for leg in legs)
    return east, sum(COMPASS[leg.heading][1] * (leg.count or 1) for leg in legs)
