"""The words in which a game's data is written, and the field types that check them at load.

A game registers its conditions, selectors and effects in a `Vocabulary`. Data is validated with a
`Lexicon` as its context, which adds the keys that the data itself defines.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    PlainSerializer,
    PlainValidator,
    ValidationInfo,
)

from moderator.engine.datafiles import known, listed

F = TypeVar("F", bound=Callable[..., Any])
E = TypeVar("E", bound=type[BaseModel])

NUMBER = "number"
"""The sort of a condition's argument that is no word."""


@dataclass
class Vocabulary:
    words: Mapping[str, Collection[str]]  # by sort: "stat", "moment", and the game's own
    conditions: dict[str, tuple[Callable[..., bool], tuple[str, ...]]] = field(default_factory=dict)
    selectors: dict[str, Callable[[Any], Any]] = field(default_factory=dict)
    effects: dict[str, type[BaseModel]] = field(default_factory=dict)

    def condition(self, *sorts: str) -> Callable[[F], F]:
        """Register a test under its name. `sorts` are its arguments'; a last "..." repeats one."""

        def register(test: F) -> F:
            self.conditions[test.__name__.strip("_")] = test, sorts
            return test

        return register

    def selector(self, select: F) -> F:
        self.selectors[select.__name__.strip("_")] = select
        return select

    def effect(self, name: str) -> Callable[[E], E]:
        def register(effect: E) -> E:
            self.effects[name] = effect
            return effect

        return register


class Lexicon(NamedTuple):
    vocabulary: Vocabulary
    keys: Mapping[str, Collection[str]]  # by sort: "role", "status", ...

    def check(self, word: object, sort: str) -> str:
        return known(word, self.vocabulary.words.get(sort) or self.keys.get(sort, ()), sort)


def lexicon(info: ValidationInfo) -> Lexicon:
    assert isinstance(info.context, Lexicon)
    return info.context


def word(sort: str) -> AfterValidator:
    """Annotates a string that must be one of the game's words or keys of this sort."""
    return AfterValidator(lambda text, info: lexicon(info).check(text, sort))


@dataclass(frozen=True, slots=True)
class Condition:
    """Written as a name and its arguments, perhaps after "not": "not type b s"."""

    text: str
    name: str
    test: Callable[..., bool]
    arguments: tuple[str | int, ...]
    wanted: bool


def _condition(text: object, info: ValidationInfo) -> Condition:
    words = text.split() if isinstance(text, str) else []
    wanted = words[:1] != ["not"]
    name, *given = words[0 if wanted else 1 :] or [str(text)]
    conditions = lexicon(info).vocabulary.conditions
    test, sorts = conditions[known(name, conditions, "condition")]
    usage = " ".join([name, *(sort.upper() for sort in sorts)])
    if sorts[-1:] == ("...",):
        sorts = (*sorts[:-1], *[sorts[-2]] * (len(given) - len(sorts) + 1))
    pairs = list(zip(given, sorts, strict=False))
    if len(given) != len(sorts) or any(s == NUMBER and not g.isdecimal() for g, s in pairs):
        raise ValueError(f"write {text!r} as: {usage}")
    arguments = [int(g) if sort == NUMBER else lexicon(info).check(g, sort) for g, sort in pairs]
    return Condition(" ".join(words), name, test, tuple(arguments), wanted)


def unmet(conditions: tuple[Condition, ...], scope: object) -> Condition | None:
    """The first condition that fails."""
    for condition in conditions:
        if condition.test(scope, *condition.arguments) != condition.wanted:
            return condition
    return None


@dataclass(frozen=True, slots=True)
class Selector:
    name: str
    select: Callable[[Any], Any]


def _selector(name: object, info: ValidationInfo) -> Selector:
    selectors = lexicon(info).vocabulary.selectors
    name = known(name, selectors, "selector")
    return Selector(name, selectors[name])


When = Annotated[
    tuple[Annotated[Condition, PlainValidator(_condition), PlainSerializer(lambda c: c.text)], ...],
    BeforeValidator(listed),
]
"""Conditions that must all hold."""

Whom = Annotated[Selector, PlainValidator(_selector), PlainSerializer(lambda s: s.name)]
