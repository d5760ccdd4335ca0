"""Whoever stands on a map or in the guild. It is stored, so its fields are for good."""

from dataclasses import dataclass, field
from typing import Literal, Self

from moderator.games.dungeon.faith.standing import Faith
from moderator.games.dungeon.items import Item, duplicate
from moderator.games.dungeon.minds.memory import Memory
from moderator.tactics.units import Unit

PARTY, MONSTERS = "party", "monsters"

ATTRIBUTES = ("atk", "def", "end", "int", "mag")

PORTER = "porter"
"""The mark of one on whom what it carries has no effect."""


@dataclass
class Lasting:
    """A status that someone has."""

    key: str
    rounds: int | None = None  # ends of its bearer's turn that it has yet to see; None for ever
    power: int = 0  # its magnitude
    numbers: dict[str, int] = field(default_factory=dict)
    source: str = ""  # the unit that gave it
    about: str = ""  # a kind of monster, or an item's uid; one status may be had about several
    item: Item | None = None  # that it keeps while it lasts

    def copy(self) -> Self:
        twin = duplicate(self)
        twin.item = self.item and self.item.copy()
        return twin


@dataclass(kw_only=True)
class Creature(Unit):
    """A character, a monster, a familiar or a runner.

    `max_hp`, `max_mp` and `height` follow from the rest: see `Delve.refresh`.
    """

    stats: dict[str, int] = field(default_factory=dict)  # its own, before gear and statuses
    mp: int = 0
    max_mp: int = 0
    level: int = 1
    xp: int = 0  # a character's toward its next level, or what a monster is worth
    points: int = 0  # of attributes, unspent
    gold: int = 0
    corruption: int = 0
    items: list[Item] = field(default_factory=list)  # those worn too
    statuses: list[Lasting] = field(default_factory=list)
    traits: tuple[str, ...] = ()  # besides those of its kind
    types: tuple[str, ...] = ()
    champion: bool = False
    owner: str = ""  # a familiar's
    acts: bool = True  # by itself, if it is no player
    fate: Literal["", "dead", "corrupted"] = ""
    corpse: bool = False
    marks: dict[str, int | str] = field(default_factory=dict)  # whatever an effect must remember
    mind: Memory = field(default_factory=Memory)
    faith: Faith = field(default_factory=Faith)
    icon: str = ""

    def __deepcopy__(self, memo: object) -> Self:
        """A round, and each trial of an order, begins by copying every unit."""
        twin = duplicate(self)
        twin.items = [item.copy() for item in self.items]
        twin.statuses = [lasting.copy() for lasting in self.statuses]
        twin.mind = duplicate(self.mind)
        return twin

    def status(self, key: str) -> Lasting | None:
        return next((lasting for lasting in self.statuses if lasting.key == key), None)

    def has(self, status: str) -> bool:
        return self.status(status) is not None

    def power(self, status: str) -> int:
        """The magnitude of Toxin and the like; 0 without it."""
        lasting = self.status(status)
        return lasting.power if lasting else 0
