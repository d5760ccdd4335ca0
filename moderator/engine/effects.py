"""What rules are composed of: effects, and traits made of modifiers, vetoes and triggers.

A game subclasses `Effect` for each thing that can be done, and decides when effects are applied.
"""

from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationInfo,
    field_validator,
    model_validator,
)

from moderator.engine.datafiles import Model, known, listed
from moderator.engine.vocabulary import When, Whom, lexicon, word

Percent = Annotated[float, Field(ge=0, le=100)]


class Guarded(Model):
    """A piece of a rule that applies only on its conditions, and by its chance."""

    when: When = ()
    chance: Percent | None = None
    label: str = ""  # tells apart the numbers of one entry

    def address(self, key: str) -> str:
        """How modifiers and dice name this piece of the entry `key`."""
        return f"{key}/{self.label}" if self.label else key


class Effect(Guarded):
    do: str
    to: Whom = Field("target", validate_default=True)


def _effect(table: object, info: ValidationInfo) -> object:
    if not isinstance(table, dict) or "do" not in table:
        raise ValueError('an effect is a table with a key "do"')
    effects = lexicon(info).vocabulary.effects
    return effects[known(table["do"], effects, "effect")].model_validate(
        table, context=info.context
    )


Effects = tuple[
    Annotated[
        Effect,
        PlainValidator(_effect),
        PlainSerializer(lambda effect: effect.model_dump(mode="json")),
    ],
    ...,
]


def _address(text: str, info: ValidationInfo) -> str:
    lexicon(info).check(text.partition("/")[0], "entry")
    return text


class Modifier(Guarded):
    """Changes a number: every `set` applies first, then every `add`, then every `times`."""

    stat: Annotated[str, word("stat")]
    of: Annotated[str, AfterValidator(_address)] | None = None  # only for this entry's number
    set: float | None = None
    add: float | None = None
    times: float | None = None
    floor: float | None = None  # `add` takes the number no lower than this
    becomes: str | None = None  # for a stat that is a word, of the sort that has the stat's name

    @field_validator("becomes")
    @classmethod
    def _is_a_word(cls, becomes: str, info: ValidationInfo) -> str:
        return lexicon(info).check(becomes, info.data["stat"]) if "stat" in info.data else becomes

    @model_validator(mode="after")
    def _does_one_thing(self) -> "Modifier":
        if [self.set, self.add, self.times, self.becomes].count(None) != 3:
            raise ValueError("give exactly one of: set, add, times, becomes")
        return self

    @property
    def stage(self) -> int:
        return 0 if self.set is not None else 1 if self.add is not None else 2

    def changed(self, value: float, instead: float | None = None) -> float:
        """`instead` replaces the number that this sets or adds."""
        if self.set is not None:
            return self.set if instead is None else instead
        if self.add is not None:
            total = value + (self.add if instead is None else instead)
            return total if self.floor is None else max(total, min(value, self.floor))
        return value if self.times is None else value * self.times


class Veto(Guarded):
    """Stops something, unless that pierces what it is stopped `by`."""

    stops: Annotated[str, word("thing to stop")]
    by: Annotated[str, word("thing to pierce")] | None = None


class Trigger(Guarded):
    on: Annotated[tuple[Annotated[str, word("moment")], ...], BeforeValidator(listed)]
    once: Literal["each", "night", "game"] | None = None
    effects: Effects


Pierces = tuple[Annotated[str, word("thing to pierce")], ...]


class Trait(Model):
    """Anything that is held: a passive, an artifact, a status."""

    key: str
    when: When = ()
    modifiers: tuple[Modifier, ...] = ()
    vetoes: tuple[Veto, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    pierces: Pierces = ()
    substitutes: tuple[Annotated[str, word("thing to substitute")], ...] = ()
