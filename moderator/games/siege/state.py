"""A siege between two rounds. It is stored, so every later release must read these fields."""

from dataclasses import dataclass, replace
from dataclasses import field as default
from typing import Self

from moderator.engine.events import Seat
from moderator.grid.board import Square
from moderator.tactics.field import Field
from moderator.tactics.orders.plan import Plan, carried_on
from moderator.tactics.units import Unit

DEFENDERS, HORDE = "defenders", "horde"


@dataclass(frozen=True)
class Lasting:
    status: str
    until: int  # it ends with this round
    source: str = ""  # the unit that a kill by it would go to


@dataclass(kw_only=True)
class Fighter(Unit):
    """A player, a villager or a monster. Its figures are before any status or trait."""

    calling: str = ""
    mp: int = 0
    max_mp: int = 0
    attack: int = 0
    defence: int = 0
    agi: int = 0
    xp: int = 0  # a player's so far, or what a monster is worth
    level: int = 1
    kills: int = 0
    spells: tuple[str, ...] = ()
    items: tuple[str, ...] = ()  # Monster Hearts too; a key for each one carried
    traits: tuple[str, ...] = ()
    statuses: tuple[Lasting, ...] = ()
    acts: bool = True  # by itself, if it is no player

    def __deepcopy__(self, memo: object) -> Self:
        """Every field is immutable, and a round begins by copying every unit."""
        return replace(self)

    @property
    def is_villager(self) -> bool:
        return self.side == DEFENDERS and not self.is_player

    def has(self, status: str) -> bool:
        return any(lasting.status == status for lasting in self.statuses)

    def give_up(self, item: str) -> None:
        place = self.items.index(item)
        self.items = self.items[:place] + self.items[place + 1 :]


@dataclass
class State:
    field: Field[Fighter]
    structures: frozenset[Square] = frozenset()  # that the town began with
    waves: tuple[str, ...] = ()  # yet to come
    plans: dict[Seat, Plan] = default(default_factory=dict)  # of the last round, oldest first

    @property
    def carried(self) -> dict[Seat, Plan]:
        """The standing orders."""
        return carried_on(self.plans, self.field.round - 1)

    @property
    def players(self) -> list[Fighter]:
        return [unit for unit in self.field.units.values() if unit.is_player]

    @property
    def villagers(self) -> list[Fighter]:
        return [unit for unit in self.field.units.values() if unit.is_villager]
