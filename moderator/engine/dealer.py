"""How a game begins when the host has a hand in it: with roles assigned, or from a position."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.ruleset import Outcome, State

Card = TypeVar("Card")


class Dealer(ABC, Generic[State]):
    @abstractmethod
    def deal(self, seats: Sequence[Seat], roles: Mapping[Seat, str], dice: Dice) -> Outcome[State]:
        """Set up, with some seats' roles as the host wrote them. Raises `ValueError` for those."""

    @abstractmethod
    def position(self, tables: Json, dice: Dice, source: str) -> State:
        """A scenario's position, held to what a real game needs. Each player's table has a seat.

        Raises `BadSetting`.
        """


def stacked(
    deck: Sequence[Card],
    seats: Sequence[Seat],
    assigned: Mapping[Seat, Card],
    dice: Dice,
    title: Callable[[Card], str],
) -> list[Card]:
    """A card for each seat: the assigned ones are taken out, and the rest shuffled."""
    left = list(deck)
    for card in (assigned[seat] for seat in seats if seat in assigned):
        if card not in left:
            held = f"only {deck.count(card)} of" if card in deck else "no"
            titles = ", ".join(dict.fromkeys(map(title, left)))
            raise ValueError(f"the setup has {held} {title(card)}; it has left: {titles}")
        left.remove(card)
    rest = iter(dice.shuffled(left, "deal"))
    return [assigned[seat] if seat in assigned else next(rest) for seat in seats]
