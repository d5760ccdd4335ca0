"""How long an order stands: "for 3 rounds", "until round 9", "til Monday"."""

from moderator.tactics.orders.asking import Question
from moderator.tactics.orders.grammar.cursor import Cursor, Span, tentative
from moderator.tactics.orders.grammar.phrases import Lasting


def lasting(cursor: Cursor) -> Lasting | None:
    if cursor.take("always"):
        return Lasting()
    if cursor.take("this_and_next"):
        return Lasting(rounds=2)
    return _until(cursor) or _for(cursor) or _range(cursor)


@tentative
def unclear_end(cursor: Cursor) -> Lasting | None:
    """Until my exams are over; all week."""
    start = cursor.at
    if cursor.take("a_while") or _days(cursor):
        return Lasting(doubt=until_when(cursor.span(start)))
    if not cursor.take("till"):
        return None
    while not cursor.word.is_mark or cursor.word.plain == "'":
        cursor.at += 1
    return Lasting(doubt=until_when(cursor.span(start)))


@tentative
def _days(cursor: Cursor) -> bool:
    cursor.take("for")
    return bool(cursor.number() and cursor.take("days"))


def until_when(span: Span) -> Question:
    return Question("until_when", span, lead="until round ", counts=True)


@tentative
def _range(cursor: Cursor) -> Lasting | None:
    """Rounds 4-7, of which the first is this one."""
    cursor.take("for")
    if cursor.take("round") and cursor.number() == cursor.situation.known.round:
        last = cursor.number() if cursor.mark("-", "–") or cursor.take("to_alone") else None
        return Lasting(round=last) if last else None
    return None


@tentative
def _for(cursor: Cursor) -> Lasting | None:
    repeats = cursor.take("for", "repeat") == "repeat"
    times = cursor.mark("x", "×")
    rounds = cursor.number()
    more = bool(cursor.take("more"))
    counted = cursor.take("round") or (repeats and (times or cursor.take("times")))
    return Lasting(rounds=rounds + more) if rounds and counted else None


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
