"""The host's changes to a game in play. Each is an order that acts at once, so it replays."""

from collections.abc import Sequence

from moderator.engine.dice import Dice
from moderator.engine.events import Event, Json, Seat
from moderator.engine.orders import Order
from moderator.engine.ruleset import Outcome, Ruleset, State

HOST = "host"
"""Stands for the seat in an amendment. The seat that it concerns is "seat" in its data."""

REMOVAL: Json = {"change": "remove"}

_SLOT = "amendment:"


def amendment(number: int, seat: Seat, change: Json) -> Order:
    """`number` is its own within the turn, so that no other replaces it."""
    return Order(HOST, f"{_SLOT}{number}", {"seat": seat} | change)


def is_amendment(order: Order) -> bool:
    return order.seat == HOST and order.slot.startswith(_SLOT)


def amend(
    ruleset: Ruleset[State], state: State, order: Order, earlier: Sequence[Order], dice: Dice
) -> tuple[Outcome[State], list[Order]]:
    """Apply an amendment. Also returns what is left of the earlier orders, which wait to act."""
    raise NotImplementedError


def play(
    ruleset: Ruleset[State], state: State, orders: Sequence[Order], dice: Dice
) -> Outcome[State]:
    """Resolve a turn whose orders may hold amendments. If one decides the game, it stops there."""
    amended = max((at for at, order in enumerate(orders, 1) if is_amendment(order)), default=0)
    if not amended:
        return ruleset.resolve(state, orders, dice)
    events: list[Event] = []
    waiting: list[Order] = []
    for order in orders[:amended]:
        if is_amendment(order):
            done, waiting = amend(ruleset, state, order, waiting, dice)
            if ruleset.victory(done.state):
                return Outcome(done.state, events + done.events)
        elif ruleset.acts_at_once(order):
            done = ruleset.act(state, order, dice)
        else:
            waiting.append(order)
            continue
        state, events = done.state, events + done.events
    rest = ruleset.resolve(state, [*waiting, *orders[amended:]], dice)
    return Outcome(rest.state, events + rest.events)
