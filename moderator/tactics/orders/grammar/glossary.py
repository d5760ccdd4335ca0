"""The names in one reading: of the units that the side knows, of kinds, terrains and actions."""

import re
from collections.abc import Hashable, Iterable, Mapping
from typing import Generic, Literal, NamedTuple, TypeVar

from moderator.engine.ruleset import Roster
from moderator.reading.likeness import Likeness, likeness, spelt
from moderator.reading.spelling import fold
from moderator.tactics.orders.grammar.lexicon import TOKEN
from moderator.tactics.orders.situation import Situation

Key = TypeVar("Key", bound=Hashable)


class Thing(NamedTuple):
    sort: Literal["unit", "kind", "terrain"]
    key: str


class Index(Generic[Key]):
    """Unlike `Names` it gives all that fit, since the field may yet tell them apart."""

    def __init__(self, names: Mapping[Key, Iterable[str]]) -> None:
        self._names = [(name, key) for key, each in names.items() for name in each if name]
        self.longest = max((len(re.findall(TOKEN, name)) for name, _ in self._names), default=0)
        self._spelt: list[dict[str, list[Key]]] = [{}, {}, {}]
        for name, key in self._names:
            for spelling, keys in zip(_spellings(name), self._spelt, strict=True):
                if spelling and key not in keys.setdefault(spelling, []):
                    keys[spelling].append(key)

    def exactly(self, text: str) -> list[Key]:
        """Closer spellings go first, since Bob, bob and B.O.B. may be three players."""
        for spelling, keys in zip(_spellings(text), self._spelt, strict=True):
            if spelling in keys:
                return keys[spelling]
        return []

    def roughly(self, text: str, worst: Likeness) -> list[Key]:
        written = spelt(text)
        alike = [(likeness(written, spelt(name)), key) for name, key in self._names]
        best = min((kind for kind, _ in alike if kind and kind <= worst), default=None)
        # The start of one name is no better a fit than a word of another.
        equal = {Likeness.START, Likeness.WORD} if best is Likeness.START else {best}
        return list(dict.fromkeys(key for kind, key in alike if kind and kind in equal))


def _spellings(name: str) -> tuple[str, str, str]:
    return name, name.casefold(), fold(name)


class Glossary:
    def __init__(self, situation: Situation, roster: Roster) -> None:
        self.situation = situation
        self.units = situation.known.units
        terrains = situation.known.ground.terrains
        things: dict[Thing, list[str]] = {Thing("unit", s): [name] for s, name in roster.items()}
        for unit in self.units.values():
            things.setdefault(Thing("unit", unit.id), []).append(unit.name)
            if unit.kind:
                things[Thing("kind", unit.kind)] = [unit.kind]
        for key in terrains:
            things[Thing("terrain", key)] = [key]
        for key, names in situation.names.items():
            things[Thing("terrain" if key in terrains else "kind", key)] = [*names, key]
        self.players = dict(roster)
        self.things = Index(things)
        self.actions = Index({one.key: [*one.names, one.key] for one in situation.actions})

    def whole_names(self) -> list[str]:
        """What must not be cut at its punctuation, longest first."""
        names = [*self.players.values(), *(unit.name for unit in self.units.values())]
        odd = [name for name in names if re.search(r"[^\w\s]|^_|_$", name)]
        return sorted([*odd, *(f"@{name}" for name in names if name)], key=len, reverse=True)
