"""What words may refer to: the units that the side knows, kinds, terrains and actions."""

import re
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Generic, Literal, NamedTuple, TypeVar

from rapidfuzz import process

from moderator.engine.ruleset import Roster
from moderator.reading.likeness import Likeness, likeness, spelt
from moderator.reading.spelling import fold
from moderator.tactics.orders.grammar.lexicon import TOKEN, chores
from moderator.tactics.orders.plan import Plan
from moderator.tactics.orders.situation import Situation

Key = TypeVar("Key", bound=Hashable)

_MOST_WEIGHED = 80  # names; of more, only the nearest are weighed with care


class Thing(NamedTuple):
    sort: Literal["unit", "kind", "terrain"]
    key: str


class Index(Generic[Key]):
    """Unlike `Names` it gives all that fit, since the field may yet tell them apart."""

    def __init__(self, names: Iterable[tuple[str, Key]]) -> None:
        self._keys: dict[str, list[Key]] = {}
        self._spelt: list[dict[str, list[Key]]] = [self._keys, {}, {}]
        self._alike = lru_cache(maxsize=1024)(self._weigh)
        for name, key in names:
            for spelling, keys in zip(_spellings(name), self._spelt, strict=True):
                if spelling and key not in keys.setdefault(spelling, []):
                    keys[spelling].append(key)
        self.longest = max(map(_length, self._keys), default=0)

    def exactly(self, text: str) -> list[Key]:
        """Closer spellings go first, since Bob, bob and B.O.B. may be three players."""
        for spelling, keys in zip(_spellings(text), self._spelt, strict=True):
            if spelling in keys:
                return keys[spelling]
        return []

    def roughly(self, text: str, worst: Likeness) -> list[Key]:
        alike = self._alike(text)
        best = min((kind for kind, _ in alike if kind <= worst), default=None)
        # The start of one name is no better a fit than a word of another.
        equal = {Likeness.START, Likeness.WORD} if best is Likeness.START else {best}
        return list(dict.fromkeys(key for kind, key in alike if kind in equal))

    def _weigh(self, text: str) -> list[tuple[Likeness, Key]]:
        names = list(self._keys)
        if len(names) > _MOST_WEIGHED:
            near = process.extract(text, names, processor=str.casefold, limit=_MOST_WEIGHED)
            names = [name for name, *_ in near]
        kinds = ((likeness(spelt(text), spelt(name)), name) for name in names)
        return [(kind, key) for kind, name in kinds if kind for key in self._keys[name]]


@lru_cache(maxsize=4096)
def _length(name: str) -> int:
    return len(re.findall(TOKEN, name))


@lru_cache(maxsize=4096)
def _spellings(name: str) -> tuple[str, str, str]:
    return name, name.casefold(), fold(name)


class Glossary:
    def __init__(self, situation: Situation, roster: Roster, given: Plan | None = None) -> None:
        self.given = given  # the plan that stands
        self.situation, self.players, self.units = situation, roster, situation.known.units
        # A round's messages share one field, and may name a thousand units on it.
        self.things, self.token = _cast(
            (*roster.items(), *[(unit.id, unit.name) for unit in self.units.values() if unit.name]),
            tuple({unit.kind: None for unit in self.units.values() if unit.kind}),
            (*situation.known.ground.terrains, *situation.landmarks),
            tuple((key, *names) for key, names in situation.names.items()),
        )
        actions = situation.actions
        self.actions = _index(tuple((one.key, *one.names) for one in actions))
        self.verbs = {one.verb for one in actions}
        self.has_chores = not self.verbs.isdisjoint(chores())
        self.has_amounts = any(one.amounts for one in actions)
        options = {key for one in actions for key in one.options}
        self.wares = [key for key in situation.labels if key not in {*options, *situation.gauges}]

    def labels(self, keys: Iterable[str]) -> Index[str]:
        """Of some wares or options."""
        return _index(tuple((key, *self.situation.labels.get(key, ())) for key in keys))


@lru_cache(maxsize=64)
def _index(called: tuple[tuple[str, ...], ...]) -> Index[str]:
    return Index((name, key) for key, *names in called for name in (*names, key))


class _Cast(NamedTuple):
    things: Index[Thing]
    token: re.Pattern[str]  # which does not cut a name at its punctuation


@lru_cache(maxsize=4)
def _cast(
    units: tuple[tuple[str, str], ...],
    kinds: tuple[str, ...],
    terrains: tuple[str, ...],
    called: tuple[tuple[str, ...], ...],
) -> _Cast:
    things = [(name, Thing("unit", unit)) for unit, name in units]
    for key, *names in (*called, *zip(kinds), *zip(terrains)):
        thing = Thing("terrain" if key in terrains else "kind", key)
        # In small letters too, or the key "door" would hide the locked doors that are called Door.
        things += ((name, thing) for name in (*names, key, *map(str.casefold, names)))
    ordered = sorted({name for _, name in units if name}, key=lambda name: (-len(name), name))
    odd = "|".join(re.escape(name) for name in ordered if re.search(r"[^\w\s]|^_|_$", name))
    tagged = "|".join(map(re.escape, ordered))
    whole = rf"(?<!\w)(?i:@(?:{tagged or '(?!)'})|{odd or '(?!)'})(?!\w)"
    return _Cast(Index(things), re.compile(f"(?P<name>{whole})|{TOKEN}"))
