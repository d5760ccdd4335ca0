"""Tells an order from words that only look like one: a question, a condition, a second thought."""

from collections.abc import Sequence
from itertools import takewhile

from moderator.engine.events import Seat
from moderator.games.mafia.orders.clauses import Clause


def is_doubtful(clause: Clause) -> bool:
    if clause.asks:
        return True
    if clause.is_idle:
        return clause.holds("doubt", "no") or any(word.seat for word in clause.before)
    aimed = takewhile(lambda word: word.text != ",", clause.after)
    return any(word.means("doubt") for word in (*clause.before, *aimed))


def second_thought(found: Sequence[Clause], orders: Sequence[Clause], me: Seat) -> Clause | None:
    """The clause that makes the orders conditional, or may take one back."""
    if not orders:
        return None
    first = orders[0].verb or orders[0].words[0]
    for clause in found:
        if any(word.means("condition") for word in clause.words):
            return clause
        # In a reason, "actually" and "or" take nothing back.
        read = takewhile(lambda word: not word.means("reason"), clause.words)
        later = [word for word in read if word.start >= first.end and not word.is_noise]
        if any(word.means("retraction") for word in later):
            return clause
        is_signature = [word.seat for word in later] == [me]
        stray = later and not is_signature and all(clause is not order for order in orders)
        if stray and all(word.seat or word.means("no") for word in later):
            return clause
    return None
