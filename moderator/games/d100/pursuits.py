"""What the characters do besides fighting. Each pursuit reads and plays orders of its own."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import shorten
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

_MOST_TOLD = 8  # refusals of one message, or pieces of it that were not read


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
    (_overhear if request.is_talk else _hear)(request, pursuits)
    if state.is_prologue and said.in_thread and said.bold and not request.orders:
        whole = Request(state, seat, replace(said, bold=""), roster)  # only its labels may be bold
        _overhear(whole, pursuits)
        request = whole if whole.orders or whole.refusals else request
    is_chat = request.is_talk
    rest, other = request.rest, Heard()
    if not (request.orders or request.notes or request.refusals):
        other = hearing.read(book, state, seat, said, roster)
    elif rest and not is_chat:
        try:
            other = hearing.read(book, state, seat, replace(said, text=rest, bold=""), roster)
        except OrderError as error:
            other = Heard(refusal=error)
    if other.refusal and not other.refusal.reason.startswith(("stance_", "many_dodges")):
        other = replace(other, refusal=None if is_chat else _unread(request, other.refusal))
    guide = Note("help_between", {"is_prologue": state.is_prologue})
    notes = [guide if note.kind == "help" else note for note in other.notes]
    orders = [*request.orders, *other.orders]
    refusals = [*request.refusals, *filter(None, [other.refusal])]
    more = [Note("refused", {"why": [one.reason, one.details]}) for one in refusals[1:_MOST_TOLD]]
    if len(refusals) > _MOST_TOLD:
        more.append(Note("more_refused", {"count": len(refusals) - _MOST_TOLD}))
    return Heard(orders, [*more, *request.notes, *notes], next(iter(refusals), None))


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


def _unread(request: Request, refusal: OrderError) -> OrderError:
    """The reader of fights would tell of moves and targets, which there are not."""
    if refusal.reason == "no_fight" and not request.state.is_prologue:
        return refusal
    if request.orders or request.refusals:
        pieces = request.rest.splitlines()
        shown = [shorten(one, 40, placeholder="") or one[:40] for one in pieces[:_MOST_TOLD]]
        return Unreadable("unread_part", text=" … ".join(shown) + " …" * (shown != pieces))
    return Unreadable("no_order", between=True)  # which, if it is prose, goes to the host


def _hear(request: Request, pursuits: Sequence[Pursuit]) -> None:
    for pursuit in pursuits:
        with request.apart():
            pursuit.read(request)


def _overhear(request: Request, pursuits: Sequence[Pursuit]) -> None:
    """In a post without bold, each pursuit takes only what could not be talk."""
    for pursuit in pursuits:
        own = Request(request.state, request.seat, request.said, request.roster)
        _hear(own, [pursuit])
        if own.is_meant and (own.orders or any(isinstance(e, Illegal) for e in own.refusals)):
            request.orders += own.orders
            request.notes += own.notes
            request.refusals += own.refusals
