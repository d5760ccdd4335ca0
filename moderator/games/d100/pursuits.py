"""What the characters do besides fighting. Each pursuit reads and plays orders of its own."""

from collections.abc import Sequence
from typing import ClassVar

from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.orders import Heard, Order, Said
from moderator.engine.ruleset import Roster
from moderator.games.d100.book import Book
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.state import State


class Pursuit:
    """Its orders are those whose slots are its `key`, or begin with that and a colon."""

    key: ClassVar[str]

    def __init__(self, book: Book) -> None:
        self.book = book

    def read(self, state: State, seat: Seat, said: Said, roster: Roster) -> Heard:
        """It is asked in a fight too, and first. What is not meant for it gives a false `Heard`."""
        return Heard()

    def read_host(self, state: State, said: Said, roster: Roster) -> Heard:
        return Heard()

    def spell(self, order: Order, roster: Roster, language: str) -> str:
        raise NotImplementedError

    def acts_at_once(self, order: Order) -> bool:
        return False

    def act(self, fray: Fray, order: Order) -> None:
        """Apply an order that acts at once to `fray.state`."""
        raise NotImplementedError

    def play(self, fray: Fray, orders: Sequence[Order]) -> None:
        """Its part of an interlude's turn, given its other orders."""

    def detains(self, state: State) -> bool:
        """Whether the interlude, as its turn has left it, goes on for another."""
        return False

    def improvise(self, state: State, seat: Seat, dice: Dice) -> list[Order]:
        return []

    def view(self, state: State, viewer: Seat | None) -> Json:
        """Templates have it as `view.KEY`."""
        return {}


def owner(pursuits: Sequence[Pursuit], order: Order) -> Pursuit | None:
    return next((one for one in pursuits if one.key == order.slot.partition(":")[0]), None)
