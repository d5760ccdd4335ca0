"""What can be done in a turn: actions, cards, potions and poisons."""

from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, model_validator

from moderator.engine.datafiles import Model
from moderator.engine.effects import Effects
from moderator.engine.vocabulary import When, word
from moderator.games.d100.amounts import NOTHING, Written
from moderator.games.d100.entries.base import Entry, Held, Percent
from moderator.games.d100.sheet import Skill
from moderator.tactics.orders.situation import Verb
from moderator.tactics.position import Count, Positive

Cost = Literal["action", "free", "move", "round", "either"]
"""A "round" is the action and the movement; "either" is the movement if unspent, or the action."""


class Power(Entry):
    cost: Cost = "action"
    at: Literal["self", "friend", "foe", "anyone", "square"] = "self"
    range: Count | Literal["weapon"] = 1
    radius: Count = 0  # with any, it touches friend and foe alike
    test: Literal["none", "check", "contest", "hold", "stealth"] = "none"
    skill: Skill = "spades"  # for the test
    provokes: StrictBool = False
    needs: When = ()  # of its user
    target_needs: When = ()
    effects: Effects = ()


class Action(Power):
    """Open to everyone."""

    verb: Verb = ""


class Easing(Model):
    """The penalties that take the place of a burden's own."""

    of: Annotated[str, word("burden")]
    casting: Percent = 0
    loss: Written = NOTHING


class Card(Power, Held):
    """With effects it is active, and is tapped by use. An active Club is a spell."""

    suit: Skill
    rank: Annotated[Positive, Field(le=13)]
    school: Annotated[str, word("school")] | None = None
    verbal: StrictBool = True
    counters: StrictBool = False  # it is played as a reaction, against a spell within its range
    turns: Annotated[Positive, Field(le=10)] = 1  # running, that it takes to cast
    eases: Easing | None = None

    @property
    def active(self) -> bool:
        return bool(self.effects) or self.counters

    @property
    def is_spell(self) -> bool:
        return self.active and self.suit == "clubs"

    @model_validator(mode="after")
    def _hearts_are_passive(self) -> Self:
        if self.suit == "hearts" and self.active:
            raise ValueError("a Heart is tapped by damage, so it cannot be an active card")
        return self


class Supply(Power):
    """Used up when it is used."""


class Potion(Supply):
    cost: Cost = "free"
    at: Literal["self", "friend", "foe", "anyone", "square"] = "friend"
    effects: Effects = Field(min_length=1)


class Poison(Supply):
    """Using it coats the weapon. Its `on_hit` follow each hit that draws blood, while it lasts."""

    cost: Cost = "free"
    doses: Annotated[Positive, Field(le=20)] = 3
    on_hit: Effects = Field(min_length=1)
