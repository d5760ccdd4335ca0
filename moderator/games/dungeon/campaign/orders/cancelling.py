"""Takes back all of a player's requests, those of one sort, or those about one thing."""

from collections.abc import Sequence

from moderator.engine.events import Seat
from moderator.engine.orders import Order, Unreadable
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign.orders.clauses import Clause, clauses, without
from moderator.games.dungeon.campaign.orders.naming import named
from moderator.games.dungeon.campaign.orders.requests import (
    JOINING,
    SLOTS,
    Request,
    as_orders,
    requests_of,
    slot_of,
)


def cancelled(book: Book, seat: Seat, clause: Clause, standing: Sequence[Order]) -> list[Order]:
    """What takes the place of the orders concerned. Raises `Unreadable` if it names none."""
    if clause.verb == "stay":
        return [Order(seat, JOINING, None)]
    words = without(clause.rest, "article", "all", "orders", "polite")
    if not words:
        return [Order(seat, slot, None) for slot in SLOTS]
    what = next(iter(clauses(words)), Clause("", words))
    if what.verb and not what.rest:
        return [Order(seat, slot_of(what.verb), None)]
    subjects = {_subject(one) for order in standing for one in requests_of(order)} - {""}
    try:
        key = named(book, sorted(subjects)).one(without(what.rest or words, "article"))
    except Unreadable:
        raise Unreadable("nothing_to_cancel") from None
    changed = []
    for order in standing:
        left = [one for one in requests_of(order) if _subject(one) != key]
        if len(left) < len(requests_of(order)):
            changed += as_orders(seat, left) or [Order(seat, order.slot, None)]
    return changed


def _subject(request: Request) -> str:
    return request.goods.key if request.goods else request.key
