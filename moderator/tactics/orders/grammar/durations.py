"""How long an order stands: "for 3 rounds", "until round 9", "til Monday"."""

from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.phrases import Lasting


def lasting(cursor: Cursor) -> Lasting | None:
    if cursor.take("always"):
        return Lasting()
    if cursor.take("this_and_next"):
        return Lasting(rounds=2)
    return _until(cursor) or _for(cursor)


@tentative
def _for(cursor: Cursor) -> Lasting | None:
    cursor.take("for")
    cursor.mark("x", "×")
    rounds = cursor.number()
    more = bool(cursor.take("more"))
    return Lasting(rounds=rounds + more) if rounds and cursor.take("round") else None


@tentative
def _until(cursor: Cursor) -> Lasting | None:
    if not cursor.take("until"):
        return None
    cursor.skip("end_of")
    if weekday := cursor.take("weekday"):
        return Lasting(weekday=int(weekday))
    named = cursor.take("round", "round_short")
    cursor.take("number")
    number = cursor.number()
    if not named and cursor.mark("-") and not cursor.done:
        cursor.at += 1  # до 7-го раунда
    return Lasting(round=number) if number and (named or cursor.take("round")) else None
