"""Takes back all of a seat's orders, or one, in any ruleset."""

from dataclasses import replace

from moderator.engine.events import Seat
from moderator.engine.orders import Heard, Order, Said, Unreadable
from moderator.hosting.desk import Desk
from moderator.hosting.play import orders
from moderator.reading import enquiries
from moderator.reading.enquiries import plain
from state.tables import Entry

_CANCEL = "cancel"  # every ruleset knows the word
_GENTLEST_FIRST = ("cancel action", "cancel move", _CANCEL)
_JOINT = "; "  # between the actions of one order, as it is spelt


def hear(desk: Desk, entry: Entry, seat: Seat, said: Said) -> Heard | None:
    """As `orders.hear`, for any text. None if it cancels an order that the seat has not given."""
    wish = enquiries.cancellation(said.text)
    if wish is None:
        return orders.hear(desk, entry, seat, said)
    if wish.which:
        heard = orders.hear(desk, entry, seat, said)
        if not wish.is_vague:
            return _one(desk, entry, seat, wish.which, heard)
        if not isinstance(heard.refusal, Unreadable):
            return heard
    heard = orders.hear(desk, entry, seat, Said(_CANCEL))
    if heard.refusal or not wish.everything:
        return heard
    covered = {order.slot for order in heard.orders}
    others = [replace(one, data=None) for one in _revocable(desk, seat) if one.slot not in covered]
    return replace(heard, orders=[*heard.orders, *others])


def _one(desk: Desk, entry: Entry, seat: Seat, which: str, heard: Heard) -> Heard | None:
    """A ruleset may take "cancel X" for no order, for all, or for "cancel, and then X"."""
    if isinstance(heard.refusal, Unreadable):
        return _without(desk, entry, seat, which)
    given = [order for order in heard.orders if order.data]
    alone = orders.hear(desk, entry, seat, Said(which))
    if given and given[0] in alone.orders:
        return _without(desk, entry, seat, plain(desk.ruleset.spell(given[0], desk.roster, "en")))
    if not heard.orders:
        return _without(desk, entry, seat, which) or heard
    if heard.refusal or len(heard.orders) > 1:
        return _without(desk, entry, seat, which)
    # Words that the ruleset has passed over, or taken for a new order, must not cancel the whole.
    whole = orders.hear(desk, entry, seat, Said(_CANCEL))
    names_an_action = alone.refusal and not isinstance(alone.refusal, Unreadable)
    if _is_alike(heard, whole) and not names_an_action:
        return _without(desk, entry, seat, which)
    return heard


def _is_alike(heard: Heard, whole: Heard) -> bool:
    return heard.orders == whole.orders and all(note in heard.notes for note in whole.notes)


def _without(desk: Desk, entry: Entry, seat: Seat, which: str) -> Heard | None:
    """The one action that the words name is dropped, and the rest of its order is read anew."""
    found: dict[tuple[str, int], list[str]] = {}
    for order in _revocable(desk, seat):
        for language in orders.LANGUAGES:
            parts = desk.ruleset.spell(order, desk.roster, language).split(_JOINT)
            for place, part in enumerate(parts):
                if _stems(which) <= _stems(part):
                    found[order.slot, place] = parts[:place] + parts[place + 1 :]
    if len(found) != 1:
        return None
    [((slot, _), rest)] = found.items()
    if rest:
        return orders.hear(desk, entry, seat, Said(_JOINT.join(rest)))
    # The ruleset's own way keeps what else the order holds, and ends one that would carry over.
    for words in _GENTLEST_FIRST:
        heard = orders.hear(desk, entry, seat, Said(words))
        is_left = any(orders.is_spelt_with(desk, order, which) for order in heard.orders)
        if [order.slot for order in heard.orders] == [slot] and not (heard.refusal or is_left):
            return heard
    return Heard([Order(seat, slot, None)])


def _stems(text: str) -> set[str]:
    """In Russian, what is cancelled changes its ending."""
    return {word.rstrip("аяуюыи") or word for word in plain(text).split()}


def _revocable(desk: Desk, seat: Seat) -> list[Order]:
    return [order for order in orders.of(desk, seat) if not desk.ruleset.acts_at_once(order)]
