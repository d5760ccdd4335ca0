"""Characters and monsters as a host writes them, their minds, and the encounters that hold them."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StrictBool, StrictInt

from moderator.engine.datafiles import Model, listed
from moderator.engine.vocabulary import word
from moderator.games.d100.entries.base import Entry, Percent
from moderator.games.d100.state import Defence
from moderator.tactics.position import Count, Positive

Names = Annotated[tuple[str, ...], BeforeValidator(listed)]
Score = Annotated[StrictInt, Field(ge=-100, le=100)]
Level = Annotated[Count, Field(le=120)]
Step = Annotated[Count, Field(le=5)]


def _short(key: str) -> BeforeValidator:
    """A name alone will do for a table that gives only that."""
    return BeforeValidator(lambda given: {key: given} if isinstance(given, str) else given)


class ItemTable(Model):
    item: str
    upgrade: Step = 0
    tier: Step = 0
    bonuses: Names = ()
    magic: str = ""
    element: str = ""


Gear = Annotated[ItemTable, _short("item")]
Gears = Annotated[tuple[Gear, ...], BeforeValidator(listed)]


class SheetTable(Model):
    """What is left out is `None`, so that one table can be laid over another."""

    abilities: dict[str, Score] = Field(default={})
    skills: dict[str, Level] = Field(default={})
    xp: Count | None = None
    deck: Names | None = None
    cards: Names | None = None
    plain_hearts: tuple[Annotated[Positive, Field(le=13)], ...] | None = None
    natures: Names | None = None
    ancestry: str | None = None
    talents: dict[str, Percent] | None = None
    traits: Names | None = None
    frame: StrictInt | None = None
    stride: Count | None = None
    hide: StrictInt | None = None
    weapon: Gear | None = None
    off_hand: Gear | None = None
    armour: Gear | None = None
    worn: Gears | None = None
    spare: Gears | None = None
    quick: Names | None = None
    pack: Names | None = None
    stowed: Gears | None = None
    goods: dict[str, Annotated[Positive, Field(le=999)]] | None = None
    backpack: Annotated[Count, Field(le=3)] | None = None


class Mind(Entry):
    quarry: Literal["nearest", "weakest"] = "nearest"
    cunning: StrictBool = False  # it makes Full attacks, channels, trips and grapples
    flanks: StrictBool = False  # it walks round to a foe's back
    wary: StrictBool = False  # it counts the attacks of opportunity that it would provoke
    flees_below: Percent = 0  # of its Hearts and Body together


class Person(Entry, SheetTable):
    emblem: str = ""  # on its token
    mind: Annotated[str, word("mind")]


class Character(Person):
    """Its mind plays it in a demo or a simulation."""


class Monster(Person):
    size: Annotated[Positive, Field(le=3)] = 1
    defence: Defence = "best"


class Foe(Model):
    kind: Annotated[str, word("monster")]
    players: Positive = 1  # it comes only against a party of so many or more


class Encounter(Entry):
    map: str
    monsters: tuple[Annotated[Foe, _short("kind")], ...] = Field(min_length=1)
    ambush: Literal["party", "foes"] | None = None  # the side that acts first
