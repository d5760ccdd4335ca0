"""The orders of one message as they are gathered, and what they do to those that stand."""

from collections.abc import Sequence

from moderator.engine.events import Seat
from moderator.engine.orders import VOTE, Ambiguous, Heard, Illegal, Note, Order, OrderError, Said
from moderator.games.mafia.deed import DAY, OWN, abstention, order_for, slot_of
from moderator.games.mafia.entries import Action
from moderator.games.mafia.orders.legality import check_targets
from moderator.games.mafia.state import Unit
from moderator.games.mafia.world import World


class Draft:
    def __init__(self, world: World, me: Unit, said: Said) -> None:
        self._world, self._me, self._said = world, me, said
        self._orders: dict[str, Order] = {}
        self._sleeps = False
        self._clash: OrderError | None = None
        self.notes: list[Note] = []

    def order(self, action: Action, seats: Sequence[Seat]) -> None:
        check_targets(self._world, self._me, action, seats)
        self._give(order_for(self._me.seat, action, seats, posted=self._said.in_thread))
        if action.shared:
            self.notes.append(Note("team_order", {"action": action.key}))

    def abstain(self, action: Action | None) -> None:
        """From one action; or with None, sleep."""
        world, me = self._world, self._me
        if not world.is_night:
            raise Illegal("day_sleep")
        order = abstention(me.seat, action)
        for due in world.duties(me):
            if slot_of(due) == order.slot:
                raise Illegal("compulsive", action=due.key)
        self._give(order)
        self._sleeps |= action is None

    def cancel(self, action: Action | None) -> None:
        """One action's order; or with None, all."""
        if not self._world.is_night:
            raise Illegal("day_sleep")
        slots = [slot_of(action)] if action else [order.slot for order in self._standing()]
        for slot in [*slots, *(() if action else self._orders)] or [OWN]:
            self._orders[slot] = Order(self._me.seat, slot, None)
        self.notes.append(Note("withdrawn", {"action": action and action.key}))

    def heard(self, refusal: OrderError | None = None) -> Heard:
        """`refusal` is of one part of the message."""
        if self._clash:
            raise self._clash
        if refusal and not self._orders:
            raise refusal
        displaced = self._displaced() if self._said.standing else ()
        return Heard([*displaced, *self._orders.values()], self.notes, refusal)

    def _give(self, order: Order) -> None:
        """Of two that cannot both stand, neither is guessed to be the one that was meant."""
        for other in self._orders.values():
            busy = not self._world.settings.multitasking and _acts(order) and _acts(other)
            if (other.slot == order.slot or busy) and other.data not in (None, order.data):
                keys = [key for one in (other, order) if (key := (one.data or {})["action"])]
                self._clash = (
                    Illegal("one_action", actions=keys)
                    if len(set(keys)) > 1
                    else Ambiguous("two_orders", action=keys[0])
                )
        self._orders[order.slot] = order

    def _displaced(self) -> list[Order]:
        """Withdraws the earlier orders that this message contradicts."""
        acts = self._world.is_night and any(map(_acts, self._orders.values()))
        alone = acts and not self._world.settings.multitasking
        awake = acts and all(slot_of(action) != OWN for action in self._world.ready(self._me))
        return [
            Order(old.seat, old.slot, None)
            for old in self._standing()
            if old.slot not in self._orders
            and ((self._sleeps or alone) if _acts(old) else awake and old.slot == OWN)
        ]

    def _standing(self) -> list[Order]:
        given = self._said.standing
        return [order for order in given if order.slot != VOTE and not order.slot.startswith(DAY)]


def _acts(order: Order) -> bool:
    return bool(order.data and order.data["action"])
