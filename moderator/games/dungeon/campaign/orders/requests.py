"""What a player asks of the guild. Requests are stored, so every later release must read them."""

from collections.abc import Iterable
from dataclasses import dataclass

from moderator.engine.events import Json, Seat
from moderator.engine.orders import Order, OrderError
from moderator.engine.storing import adapter

ALL = 0
"""As a count: all that there is."""

NAME, POINTS, SPELL, CHORES, RUNNER, BALLOT, JOINING = SLOTS = (
    "name",
    "points",
    "spell",
    "chores",
    "runner",
    "ballot",
    "joining",
)
"""In the order in which they are met. Each stands by itself, so a vote undoes no shopping list."""

_SLOT_OF = {
    "name": NAME,
    "spell": SPELL,
    "raise": POINTS,
    "vote": BALLOT,
    "join": JOINING,
    "runner": RUNNER,
    "bring": RUNNER,
    "fetch": RUNNER,
    "recall": RUNNER,
}


@dataclass(frozen=True)
class Goods:
    """Named by their kind, since what is bought in one request may be worn in the next."""

    key: str
    count: int = 1
    tier: int = 0  # any
    nth: int = 0  # among those of its kind, as they were listed
    uid: int = 0  # of that very one, since the list may change before the request is met


@dataclass(frozen=True)
class Request:
    verb: str
    goods: Goods | None = None
    key: str = ""  # of an attribute, a spell, a map or an upgrade
    amount: int = 0  # of gold, points or XP
    seat: Seat = ""  # who is given something
    runner: int = 0
    token: bool = False  # pays for an upgrade
    name: str = ""
    square: str = ""
    sells: bool = False  # what a runner fetches, instead of storing it
    hopeful: bool = False  # it stands though it cannot be met yet: another may make it possible
    plan: Json | None = None  # one deed, as on a map

    @property
    def thing(self) -> Goods:
        assert self.goods
        return self.goods

    @property
    def slot(self) -> str:
        return slot_of(self.verb)


Drafted = Request | OrderError
"""A part of an order, or why it could not be read."""


def slot_of(verb: str) -> str:
    return _SLOT_OF.get(verb, CHORES)


def as_orders(seat: Seat, requests: Iterable[Request]) -> list[Order]:
    by_slot: dict[str, list[Request]] = {slot: [] for slot in SLOTS}
    for request in requests:
        by_slot[request.slot].append(request)
    return [
        Order(seat, slot, {"requests": [to_json(one) for one in alike]})
        for slot, alike in by_slot.items()
        if alike
    ]


def requests_of(order: Order) -> list[Request]:
    if order.slot not in SLOTS or order.data is None:
        return []
    return [from_json(stored) for stored in order.data["requests"]]


def to_json(request: Request) -> Json:
    stored: Json = adapter(Request).dump_python(request, mode="json", exclude_defaults=True)
    return stored


def from_json(stored: Json) -> Request:
    request: Request = adapter(Request).validate_python(stored)
    return request
