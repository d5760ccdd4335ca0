"""The tables of the rules themselves: figures, ground, statuses, injuries and fumbles."""

import re
from typing import Annotated, Literal

from pydantic import Field, StrictBool, field_validator

from moderator.engine.datafiles import Model
from moderator.engine.effects import Effects
from moderator.games.d100.amounts import ONE, Written
from moderator.games.d100.entries.base import Element, Entry, Held, Percent, Statuses, StatusKey
from moderator.games.d100.sheet import Ability, Skill
from moderator.grid.terrain import Terrain
from moderator.tactics.position import Count, Positive


class OffHand(Model):
    """One rank of dual wielding."""

    skills: dict[Skill, Count]  # at which it is reached
    hit: Percent
    damage: Count
    bonus: StrictBool = False  # the ability's bonus is added


class Figures(Entry):
    repeat: Percent  # off each defence of one kind after the first in a round
    dodge_steps: Positive
    most_dodges: Positive
    defenceless: Percent
    off_hand: tuple[OffHand, ...] = Field(min_length=1)
    channelled: Written
    inventory: Count
    quick_slots: Count
    most_percent: Count  # that items may add to one chance
    most_flat: Count  # and to any other figure
    most_skill: Count
    most_skills: Count
    at_zero: dict[Ability, StatusKey]


class Tile(Entry):
    symbol: str
    feet: StrictBool = True  # it can be walked on
    opaque: StrictBool = False
    cost: Annotated[Positive, Field(le=50)] = 1
    cures: Statuses = ()  # whoever walks on it

    @field_validator("symbol")
    @classmethod
    def _is_free(cls, symbol: str) -> str:
        if not re.fullmatch(r"[^\s?@m]", symbol):
            raise ValueError("should be one character, but not ?, @ or m: maps use those")
        return symbol

    def terrain(self) -> Terrain:
        clear = not self.opaque
        return Terrain(
            self.key, self.symbol, self.feet, self.feet, clear, clear, clear, cost=self.cost
        )


class Seeping(Model):
    """Damage at the start of each of its bearer's turns."""

    amount: Written
    element: Element = "physical"
    ignores: Literal["nothing", "armour", "everything"] = "nothing"  # the last, Hearts too


class Status(Held):
    """A condition of the book, or anything else that lasts for a time."""

    helps: StrictBool = False
    implies: Statuses = ()
    most: Positive = 99  # its greatest size
    stacks: StrictBool = False  # laid again, it grows; otherwise the greater size stands
    repeats: StrictBool = False  # each laying of it runs its own course
    lingers: StrictBool = False  # it ends as its last turn does, and not as that turn begins
    hold: StrictBool = False  # it ends when whoever laid it lets go, or is broken free of
    persists: StrictBool = False  # after the fight
    recovery: Written | None = None  # in days, if it persists and has no turns
    leaves: StatusKey | None = None  # for one turn, when it runs out
    harm: Seeping | None = None
    compels: Literal["flight", "rage", "folly"] | None = None
    absorbs: Literal["damage", "spells"] | None = None  # as much as its size
    reflects: StrictBool = False  # what it absorbs


class Location(Entry):
    up_to: Annotated[Positive, Field(le=100)]  # of the attack's roll
    ability: Ability
    vital: StrictBool = False


class Grade(Entry):
    """Of an injury."""

    degree: Positive
    penalty: Count  # to every check
    complications: Percent = 0  # the chance of dying without aid
    mortal: StrictBool = False
    recovery: Written = ONE  # in days


class Fumble(Entry):
    of: Literal["attack", "defence", "spell"]
    taps: StrictBool = False  # the spell's card
    strays: Literal["self", "bystander"] | None = None  # whom the spell touches instead
    effects: Effects = ()
