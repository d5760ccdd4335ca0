"""What the characters do besides fighting. Each pursuit reads and plays orders of its own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar

from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.orders import HOST, Heard, Illegal, Note, Order, OrderError, Said, Unreadable
from moderator.engine.ruleset import Roster
from moderator.games.d100.book import Book
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.orders import hearing
from moderator.games.d100.orders.request import Request
from moderator.games.d100.state import State


class Pursuit:
    """Its orders are those whose slots are its `key`, or begin with that and a colon."""

    key: ClassVar[str]

    def __init__(self, book: Book) -> None:
        self.book = book

    def open(self, fray: Fray) -> None:
        """As a prologue begins."""

    def read(self, request: Request) -> None:
        """Take from a player's words, between fights, those that are for it."""

    def read_host(self, request: Request) -> None:
        """In a fight too."""

    def spell(self, order: Order, roster: Roster, language: str) -> str:
        raise NotImplementedError

    def acts_at_once(self, order: Order) -> bool:
        return ":" in order.slot

    def act(self, fray: Fray, order: Order) -> None:
        """Apply an order that acts at once, unless an earlier one has made it impossible."""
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


def read(
    book: Book, pursuits: Sequence[Pursuit], state: State, seat: Seat, said: Said, roster: Roster
) -> Heard:
    """What no pursuit takes may be a standing order, or an order for a fight."""
    if not state.field.units[seat].alive:
        return hearing.read(book, state, seat, said, roster)
    request = Request(state, seat, said, roster)
    if not state.resting:
        heard = hearing.read(book, state, seat, said, roster)
        is_lost = isinstance(heard.refusal, Unreadable) and not heard.accepted
        too_soon = is_lost and request.take("peaceful")
        return Heard(refusal=Illegal("in_fight")) if too_soon else heard
    refusal = _first_refusal(request, [pursuit.read for pursuit in pursuits])
    is_chat = said.in_thread and not said.bold
    if is_chat and (isinstance(refusal, Unreadable) or not request.is_meant):
        request, refusal = Request(state, seat, said, roster), None
    rest, other = request.rest, Heard()
    if not (request.orders or request.notes or refusal):
        other = hearing.read(book, state, seat, said, roster)
    elif rest and not is_chat:
        try:
            other = hearing.read(book, state, seat, replace(said, text=rest, bold=""), roster)
        except OrderError as error:
            other = Heard(refusal=error)
    if other.refusal and other.refusal.reason in ("no_order", "unclear_bold"):
        reason = "unread_part" if request.orders else "unread_between"
        other = replace(other, refusal=Unreadable(reason, text=rest[:60]))
    guide = Note("help_between", {"is_prologue": state.is_prologue})
    notes = [guide if note.kind == "help" else note for note in other.notes]
    orders = [*request.orders, *other.orders]
    return Heard(orders, [*request.notes, *notes], refusal or other.refusal)


def read_host(pursuits: Sequence[Pursuit], state: State, said: Said, roster: Roster) -> Heard:
    """One order at a time, since each may change what the next would mean."""
    request = Request(state, HOST, said, roster)
    if len(request.sentences) > 1:
        raise Unreadable("one_host_order")
    for pursuit in pursuits:
        pursuit.read_host(request)
    if request.rest or not (request.orders or request.notes):
        raise Unreadable("no_host_order")
    return Heard(request.orders, request.notes)


def _first_refusal(
    request: Request, readers: Sequence[Callable[[Request], None]]
) -> OrderError | None:
    refusals = []
    for reader in readers:
        try:
            reader(request)
        except OrderError as error:
            refusals.append(error)
    return next(iter(refusals), None)
