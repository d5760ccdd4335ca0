"""A turn while it is open: orders come one by one, some act at once, and one may end it."""

from collections.abc import Iterable
from typing import Generic

from moderator.engine.amendments import amend, is_amendment
from moderator.engine.dice import Dice
from moderator.engine.events import Event, Seat
from moderator.engine.orders import Order
from moderator.engine.ruleset import Ruleset, State


class Sitting(Generic[State]):
    def __init__(self, ruleset: Ruleset[State], state: State, dice: Dice) -> None:
        self.state = state  # as the orders that act at once have left it
        self._ruleset, self._dice = ruleset, dice.twin()
        self._latest: dict[tuple[Seat, str], Order] = {}
        self._is_amended = False

    @property
    def standing(self) -> list[Order]:
        return list(self._latest.values())

    @property
    def is_over(self) -> bool:
        if self._is_amended and self._ruleset.victory(self.state):
            return True
        return self._ruleset.is_over(self.state, self.standing)

    def take(self, orders: Iterable[Order]) -> list[Event]:
        """Returns the events of those that act at once."""
        events = []
        for order in orders:
            self._latest.pop((order.seat, order.slot), None)
            if order.data is None:
                continue
            self._latest[order.seat, order.slot] = order
            if is_amendment(order):
                outcome, left = amend(self._ruleset, self.state, order, self.standing, self._dice)
                self._latest, self._is_amended = {(o.seat, o.slot): o for o in left}, True
            elif self._ruleset.acts_at_once(order):
                outcome = self._ruleset.act(self.state, order, self._dice)
            else:
                continue
            self.state = outcome.state
            events += outcome.events
        return events
