"""Weapons, armour and whatever else is worn, and what makes one better than another."""

from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, model_validator

from moderator.engine.datafiles import Model
from moderator.engine.effects import Effects
from moderator.engine.vocabulary import word
from moderator.games.d100.amounts import NOTHING, Written
from moderator.games.d100.entries.base import Abilities, Element, Entry, Held, Percent
from moderator.games.d100.sheet import ABILITIES
from moderator.tactics.position import Count

WeaponKey = Annotated[str, word("weapon")]
ByTier = Annotated[tuple[Count, ...], Field(min_length=5, max_length=5)]
Raisable = Literal["skill", "ability", "save", "damage", "dr", "adr", "move", "parry", "dodge"]


class Weapon(Held):
    grade: Count = 0
    dice: Literal[1, 2] = 1
    abilities: Abilities = Field(("str",), min_length=1)  # the wielder's best of these counts
    hands: Literal[1, 2] = 1
    slots: Count = 1
    reach: Count = 1  # with 0, it is only shot or thrown
    range: Count = 0
    strength: Count = 0  # that it takes to wield
    magic: StrictBool = False
    trips: StrictBool = False
    parries: StrictBool = True
    natural: StrictBool = False  # it cannot be dropped
    afar: WeaponKey | None = None  # what it counts as beyond its reach
    on_hit: Effects = ()

    @model_validator(mode="after")
    def _gets_somewhere(self) -> Self:
        if not (self.reach or self.range):
            raise ValueError("a weapon needs a reach or a range")
        return self


class Burden(Held):
    """What hampers a caster: a weight of armour, or a shield."""

    casting: Percent = 0  # off the Clubs check
    loss: Written = NOTHING  # off a spell's damage or healing


class Weight(Burden):
    slots: Count = 0
    abilities: Abilities = ABILITIES  # that a tier of such armour may raise


class Armour(Held):
    dr: Count
    weight: Annotated[str, word("weight")] | None = None


class Shield(Burden):
    dr: Count
    hands: Literal[1, 2] = 1
    slots: Count = 1
    strength: Count = 0
    agile: StrictBool = False  # a block with it may take DR from Agility in place of Endurance
    covers: StrictBool = False
    bash: WeaponKey | None = None


class Apparel(Held):
    slot: Literal["helm", "legs", "hands", "feet", "waist", "cloak", "necklace", "ring"]


class Tiers(Entry):
    """What tiers 1 to 5 give to one sort of item."""

    gives: dict[Raisable, ByTier]
    abilities: Abilities = ABILITIES


class Mode(Model):
    """What a specialised weapon does in a basic attack, or in a channelled one."""

    strikes: StrictBool = True  # it deals the weapon's damage
    foe: Effects = ()  # on a hit
    friend: Effects = ()  # of these, the first whose conditions hold


class Magic(Held):
    """A specialisation. Its modifiers are multiplied by the weapon's tier."""

    abilities: Abilities = Field(min_length=1)
    element: Element = "energy"
    basic: Mode = Mode()
    channelled: Mode = Mode()
