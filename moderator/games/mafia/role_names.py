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
_NEUTRAL_NAMES = ("neutral", "third party", "third", "3p", "independent", "solo", "self")
_NOT_NEUTRAL = ("town", "mafia")

NEUTRAL = "(neutral)"
"""In place of a side: that of the role, which must be a third party's."""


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
        self._sides = dict.fromkeys(map(fold, _NEUTRAL_NAMES), NEUTRAL)
        self._parts: dict[str, str] = {}
        # A name outranks an alias or a key, and a host's entry, which comes later, a shipped one.
        spellings = [(name, key) for key in entries for name in (key, *names[key][1:])]
        for name, key in spellings + [(names[key][0], key) for key in entries]:
            known = self._sides if isinstance(entries[key], Side) else self._parts
            known[fold(name.replace("{n}", "0"))] = key

    def side(self, name: str) -> str:
        if fold(name) not in self._sides:
            raise ValueError(f"there is no side {name!r}; {suggestion(name, self._side_names())}")
        return self._sides[fold(name)]

    def calling(self, name: str, side: str | None = None) -> Calling:
        """The side is the one given, or named, or else that of its roles."""
        parts, named = self._read(name)
        given = {one for one in (side, named) if one}
        if len(given - {NEUTRAL}) > 1:
            raise ValueError(f"{name!r} names another side than {side!r}")
        roles = self._roles(parts)
        side = min(given - {NEUTRAL}, default=None) or self._side_of(roles)
        if NEUTRAL in given and side in _NOT_NEUTRAL:
            sides = ", ".join(self._side_names(but=_NOT_NEUTRAL))
            raise ValueError(f"say how a neutral {name!r} wins, by its side; choose from: {sides}")
        if not isinstance(held := self._entries.get(side), Side):
            raise ValueError(f"{name!r} is of the side {side!r}, which is left out")
        if not roles:
            if not ((parts or named) and held.plain and held.plain in self._entries):
                raise ValueError(f"{name!r} names no role")
            parts.append(Part(held.plain))
        return Calling(key_of(parts), side)

    def check_side(self, name: str) -> None:
        """A Ninja is of the Mafia and a Vigilante of the town, so a Ninja Vigilante must say."""
        parts, named = self._read(name)
        roles = self._roles(parts)
        sides = self._side_of(roles), self._side_of([r for r in roles if not r.improves] or roles)
        if not named and sides[0] != sides[1]:
            either = " or ".join(repr(f"{self._names[side][0]} {name}") for side in sides)
            raise ValueError(f"{name!r} may be of two sides; write {either}")

    def parts(self, name: str) -> list[Part]:
        parts, side = self._read(name)
        if side:
            raise ValueError(f"{name!r} names a side, which is no modifier")
        return parts

    def _roles(self, parts: Iterable[Part]) -> list[Role]:
        return [role for part in parts if isinstance(role := self._entries[part.key], Role)]

    def _side_of(self, roles: Sequence[Role]) -> str:
        """That of a role which stands for its side, as a Goon does; or else the last one stated."""
        plain = {side.plain for side in self._entries.values() if isinstance(side, Side)}
        stated = [role for role in roles if "side" in role.model_fields_set]
        deciding = [role for role in roles if role.key in plain] or stated
        usual: str = Role.model_fields["side"].default
        return deciding[-1].side if deciding else usual

    def _side_names(self, but: Sequence[str] = ()) -> list[str]:
        keys = dict.fromkeys(self._sides.values())
        return [self._names[key][0] for key in keys if key not in (NEUTRAL, *but)]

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
