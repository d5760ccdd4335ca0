"""What a player asks for, and the three ways in which asking fails."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from moderator.engine.events import Json, Seat

HOST = "host"
"""Stands for the seat in an order of the host's own."""

VOTE = "vote"
"""The slot of a vote cast in the thread."""

QUESTION = "question"
"""The slot that keeps what a player was asked, until they answer. It orders nothing."""


@dataclass(frozen=True, slots=True)
class Order:
    seat: Seat
    slot: str  # a later order in the same slot replaces this one
    data: Json | None  # None empties the slot


def standing(orders: Iterable[Order]) -> list[Order]:
    """The orders that nothing has replaced or withdrawn, in the order that they were given."""
    latest: dict[tuple[Seat, str], Order] = {}
    for order in orders:
        latest.pop((order.seat, order.slot), None)
        latest[order.seat, order.slot] = order
    return [order for order in latest.values() if order.data is not None]


class OrderError(Exception):
    """`reason` picks the wording of the reply, and `details` hold only what its reader may know."""

    def __init__(self, reason: str, **details: Any) -> None:
        super().__init__(reason, details)
        self.reason = reason
        self.details: Json = details


class Unreadable(OrderError):
    """The words name no order."""


class Illegal(OrderError):
    """The order is clear, and a rule forbids it."""


class Ambiguous(OrderError):
    """The words could mean several things, so the player is asked which."""


@dataclass(frozen=True, slots=True)
class Said:
    """A message or a post, without what its writer only quotes or strikes out."""

    text: str
    bold: str = ""  # the bold parts of the text, a line each
    in_thread: bool = False  # so the answer is public, and the words may be mere talk
    standing: Sequence[Order] = ()  # its writer's; in the thread, only those given there
    calendar: Sequence[int] = ()  # the weekdays on which this turn and the next close; Monday is 0
    serial: int = 0  # no other text of this turn has it: for the slots of orders that act at once


@dataclass(frozen=True, slots=True)
class Note:
    """A warning, an answer, or what an order will come to. `kind` picks its wording."""

    kind: str
    details: Json = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Heard:
    """What a ruleset makes of something said. It is false if that was only talk."""

    orders: Sequence[Order] = ()
    notes: Sequence[Note] = ()
    refusal: OrderError | None = None  # of one part, while `orders` hold the clear ones

    @property
    def accepted(self) -> bool:
        return any(order.slot != QUESTION for order in self.orders)

    def __bool__(self) -> bool:
        return bool(self.orders or self.notes or self.refusal)
