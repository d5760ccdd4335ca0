"""What a game lets its host change in mid-turn, and how it takes a player out."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal

from moderator.engine.dice import Dice
from moderator.engine.events import Seat
from moderator.engine.orders import Order
from moderator.engine.ruleset import Outcome, State

Told = Literal["nobody", "player", "everybody"]

ADD, CLEAR, REVIVE, REMOVE = "add", "clear", "revive", "remove"

STOCK = "stock"
"""The word for a count of something that goes by its own name, such as potions."""


@dataclass(frozen=True)
class Change:
    word: str  # picks its wording: "hp", "add", "square"
    key: str = ""  # for `Ruleset.title`: which status, or whose shots
    to: int | str | None = None  # of a status, its turns


@dataclass(frozen=True, kw_only=True)
class Lever:
    """Something that can be changed about a seat. A plain one takes no value."""

    word: str
    key: str = ""
    known_to: Told  # by the rules, and so who is told unless the host says otherwise


@dataclass(frozen=True, kw_only=True)
class Figure(Lever):
    value: int
    least: int = 0
    most: int = 999


@dataclass(frozen=True, kw_only=True)
class Timed(Lever):
    """A status that can be put on for some turns."""

    word: str = ADD
    turns: int  # unless the host says; the open one counts


@dataclass(frozen=True, kw_only=True)
class Choice(Lever):
    value: str  # as a host would write it
    read: Callable[[str], Change]  # raises `ValueError` with the cause


class Amender(ABC, Generic[State]):
    """A shot that was fired earlier may be read later, so a change must bear a seat's death."""

    @abstractmethod
    def levers(self, state: State, seat: Seat) -> list[Lever]: ...

    @abstractmethod
    def adjust(self, state: State, seat: Seat, change: Change, dice: Dice) -> Outcome[State]:
        """Its events tell only of what follows from the change."""

    @abstractmethod
    def remove(self, state: State, seat: Seat, dice: Dice) -> Outcome[State]:
        """For good, with no killer, and with no share in a victory."""

    @abstractmethod
    def kept(self, state: State, order: Order) -> Order:
        """What can still be done of an order that was legal before a change."""

    def may_return(self, state: State) -> bool:
        """Whether the rules can bring the dead back, so that they too may need removing."""
        return False

    def shown(self, change: Change) -> Change:
        """As players are told of it."""
        return change
