"""A character as built, before any fight has marked it. Sheets are stored with the state."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeVar, get_args

T = TypeVar("T")

Ability = Literal["str", "agi", "end", "int", "per", "cha"]
Skill = Literal["hearts", "clubs", "spades", "diamonds"]

ABILITIES: tuple[Ability, ...] = get_args(Ability)
SKILLS: tuple[Skill, ...] = get_args(Skill)


@dataclass(frozen=True)
class Item:
    """A weapon, a shield, a suit of armour or something else that is worn."""

    key: str
    upgrade: int = 0  # added to its grade, or to its DR
    tier: int = 0
    bonuses: tuple[str, ...] = ()  # the stats that its tier raises
    magic: str = ""  # a magic weapon's specialisation
    element: str = ""  # of its damage, if not the specialisation's usual one


@dataclass(frozen=True, kw_only=True)
class Sheet:
    origin: str = ""  # the ready character that it began as
    abilities: Mapping[str, int]  # less any permanent damage
    skills: Mapping[str, int] = field(default_factory=dict)  # a line that is not open is absent
    xp: int = 0  # unspent; of a monster, what it is worth

    deck: tuple[str, ...] = ()  # cards that are known and not slotted
    cards: tuple[str, ...] = ()  # slotted, a key for each
    plain_hearts: tuple[int, ...] = ()  # the ranks of slotted Hearts that have no power
    natures: tuple[str, ...] = ()
    ancestry: str = ""  # with none, the first of the rules
    talents: Mapping[str, int] = field(default_factory=dict)  # what each adds to its checks
    traits: tuple[str, ...] = ()

    frame: int = 10  # Body before Endurance and the Hearts skill
    stride: int = 5  # Movement before Agility
    hide: int = 0  # DR of its own

    main: Item | None = None
    off: Item | None = None  # a second weapon, or a shield
    armour: Item | None = None
    worn: tuple[Item, ...] = ()
    spare: tuple[Item, ...] = ()  # weapons and shields that can be drawn
    quick: tuple[str, ...] = ()  # potions and poisons at hand
    pack: tuple[str, ...] = ()
    stowed: tuple[Item, ...] = ()  # armour and apparel that is not worn
    goods: Mapping[str, int] = field(default_factory=dict)
    backpack: int = 0  # the slots that it adds

    @property
    def equipped(self) -> Iterator[Item]:
        return filter(None, (self.main, self.off, self.armour, *self.worn))


def without(things: tuple[T, ...], one: T) -> tuple[T, ...]:
    place = things.index(one)
    return things[:place] + things[place + 1 :]
