"""What the kinds of entry share."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, StrictInt, model_validator

from moderator.engine.datafiles import Model, listed
from moderator.engine.effects import Trait
from moderator.engine.vocabulary import word
from moderator.games.d100.sheet import Ability

Percent = Annotated[StrictInt, Field(ge=0, le=100)]
StatusKey = Annotated[str, word("status")]
Element = Annotated[str, word("element")]
Abilities = Annotated[tuple[Ability, ...], BeforeValidator(listed)]
Statuses = Annotated[tuple[StatusKey, ...], BeforeValidator(listed)]


class Entry(Model):
    key: str
    name: str
    aliases: tuple[str, ...] = ()
    text: str = ""


class Held(Entry, Trait):
    """Its modifiers, vetoes and triggers apply to whoever has it."""

    @model_validator(mode="after")
    def _needs_no_memory_or_luck(self) -> Self:
        if any(trigger.once for trigger in self.triggers):
            raise ValueError("this game's triggers have no `once`")
        if any(piece.chance is not None for piece in (*self.modifiers, *self.vetoes)):
            raise ValueError("only a trigger or an effect may have a `chance`")
        return self
