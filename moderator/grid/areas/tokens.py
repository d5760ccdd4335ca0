"""Cuts the notation into words and bracketed numbers."""

import re
import unicodedata
from dataclasses import dataclass

_LONGEST = 200  # characters
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_TOKEN = re.compile(
    r"""(?P<space>[\s\u200b\u2060\ufeff]+)
      | (?P<bullet>[•·∙●◦▪‣⋅*,;/\\|+&:–—]|\.(?!\d)|-(?!\d)|(?<=\w)-)
      | (?P<word>[^\W\d_]+)
      | (?P<bare>[-.]?\d[\d.]*(?:\s*\|\s*\d+)?)
      | (?P<group>[\[({][^\[\](){}]*[\])}]?)""",
    re.VERBOSE,
)


class BadArea(ValueError):
    """The notation is wrong. The text gives the column and the rule."""

    def __init__(self, text: str, column: int, problem: str) -> None:
        shown = text if len(text) <= _LONGEST else f"{text[:40]}..."
        super().__init__(f"{shown!r}, column {column}: {problem}")
        self.column, self.problem = column, problem


@dataclass(frozen=True, slots=True)
class Word:
    column: int
    text: str


@dataclass(frozen=True, slots=True)
class Group:
    """One number or two, in brackets or braces."""

    column: int
    numbers: tuple[int, ...]
    braces: bool


@dataclass(frozen=True, slots=True)
class Bullet:
    """Or whatever a keyboard offers in its place."""

    column: int


Token = Word | Group | Bullet


def tokens(text: str) -> list[Token]:
    if len(text) > _LONGEST:
        raise BadArea(text, _LONGEST + 1, f"an area is at most {_LONGEST} characters long")
    plain = "".join(map(_plain, text))
    found: list[Token] = []
    at = 0
    while at < len(plain):
        match = _TOKEN.match(plain, at)
        if match is None:
            stray = text[at]
            problem = "closes nothing" if stray in _CLOSERS.values() else "has no meaning here"
            raise BadArea(text, at + 1, f"{stray!r} {problem}")
        if match["word"]:
            found.append(Word(at + 1, match["word"]))
        elif match["bullet"]:
            found.append(Bullet(at + 1))
        elif not match["space"]:
            found.append(_group(text, at + 1, match["group"] or f"[{match['bare'].rstrip('.')}]"))
        at = match.end()
    return found


def _plain(character: str) -> str:
    """Full-width brackets and digits become the usual ones, and every column keeps its place."""
    plain = unicodedata.normalize("NFKC", character)
    return plain if len(plain) == 1 else character


def _group(text: str, column: int, group: str) -> Group:
    opener, closer = group[0], _CLOSERS[group[0]]
    if not group.endswith(closer):
        raise BadArea(text, column, f"this {opener!r} is never closed with {closer!r}")
    parts = re.split(r"\s*[|¦│,;/\\]\s*|\s+", group[1:-1].strip())
    for part in parts:
        if not part.isdecimal():
            found = f", not {part!r}" if part else ""
            raise BadArea(text, column, f"a whole number, 0 or more, belongs here{found}")
    if len(parts) > 2:
        raise BadArea(text, column, "brackets hold one number, or two as in [3|2]")
    return Group(column, tuple(map(int, parts)), braces=opener == "{")
