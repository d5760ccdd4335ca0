"""Reads a role as people write it: "Mafia Odd-night Roleblocker"."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from moderator.engine.datafiles import suggestion
from moderator.games.mafia.entries import Held, Qualifier, Role, Side
from moderator.reading.names import fold

_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_WORD = re.compile(r"[^\W_]+")
_DIGITS = re.compile(r"\d+")
_LONGEST = 6  # words in the name of one part


class Part(NamedTuple):
    key: str
    number: int | None = None

    def __str__(self) -> str:
        return self.key if self.number is None else f"{self.key}:{self.number}"


def parts_of(role: str) -> list[Part]:
    """A role's key lists them as its name does: "1-shot Weak Cop" is `shots:1+weak+cop`."""
    pairs = (piece.partition(":") for piece in role.split("+"))
    return [Part(key, int(number) if number else None) for key, _, number in pairs]


def key_of(parts: Iterable[Part]) -> str:
    return "+".join(map(str, parts))


class Calling(NamedTuple):
    """What a seat is dealt."""

    role: str
    side: str


class RoleNames:
    """A wrong name raises `ValueError`."""

    def __init__(self, entries: Mapping[str, Held], names: Mapping[str, Sequence[str]]) -> None:
        self._entries, self._names = entries, names
        self._sides: dict[str, str] = {}
        self._parts: dict[str, str] = {}
        # A name outranks an alias or a key, and a host's entry, which comes later, a shipped one.
        spellings = [(name, key) for key in entries for name in (key, *names[key][1:])]
        for name, key in spellings + [(names[key][0], key) for key in entries]:
            known = self._sides if isinstance(entries[key], Side) else self._parts
            known[fold(name.replace("{n}", "0"))] = key

    def side(self, name: str) -> str:
        if fold(name) not in self._sides:
            sides = [self._names[key][0] for key in dict.fromkeys(self._sides.values())]
            raise ValueError(f"there is no side {name!r}; {suggestion(name, sides)}")
        return self._sides[fold(name)]

    def calling(self, name: str, side: str | None = None) -> Calling:
        """The side is the one given, or named, or else the last that any of its roles has."""
        parts, named = self._read(name)
        if side and named and side != named:
            raise ValueError(f"{name!r} names another side than {side!r}")
        roles = [role for part in parts if isinstance(role := self._entries[part.key], Role)]
        own = [role.side for role in roles if "side" in role.model_fields_set]
        side = side or named or (own[-1] if own else Role.model_fields["side"].default)
        if not isinstance(held := self._entries.get(side), Side):
            raise ValueError(f"{name!r} is of the side {side!r}, which is left out")
        if not roles:
            if not ((parts or named) and held.plain and held.plain in self._entries):
                raise ValueError(f"{name!r} names no role")
            parts.append(Part(held.plain))
        return Calling(key_of(parts), side)

    def parts(self, name: str) -> list[Part]:
        parts, side = self._read(name)
        if side:
            raise ValueError(f"{name!r} names a side, which is no modifier")
        return parts

    def _read(self, name: str) -> tuple[list[Part], str | None]:
        words = _WORD.findall(name)
        parts: list[Part] = []
        side = None
        while words:
            for length in range(min(len(words), _LONGEST), 0, -1):
                if part := self._part(words[:length]):
                    parts.append(part)
                    break
                if side is None and (side := self._sides.get(fold(" ".join(words[:length])))):
                    break
            else:
                raise ValueError(self._unknown(words))
            del words[:length]
        return list(dict.fromkeys(parts)), side

    def _part(self, words: list[str]) -> Part | None:
        text = " ".join(words)
        counted = " ".join(_NUMBERS.get(word.casefold(), word) for word in words)
        numbers = _DIGITS.findall(counted)
        key = self._parts.get(fold(_DIGITS.sub("0", counted))) if len(numbers) == 1 else None
        if key and self._takes_a_number(key):
            return Part(key, int(numbers[0])) if 0 < len(numbers[0].lstrip("0")) < 4 else None
        key = self._parts.get(fold(text))
        return Part(key) if key and not self._takes_a_number(key) else None

    def _takes_a_number(self, key: str) -> bool:
        entry = self._entries[key]
        return isinstance(entry, Qualifier) and entry.number is not None

    def _unknown(self, words: list[str]) -> str:
        keys = dict.fromkeys(self._parts.values())
        names = [self._names[key][0].replace("{n}", "1") for key in keys]
        for text in (" ".join(words), " ".join(words[:2]), words[0]):
            if (hint := suggestion(text, names)).startswith("did"):
                break
        return f"there is no role or modifier {text!r}; {hint}"
