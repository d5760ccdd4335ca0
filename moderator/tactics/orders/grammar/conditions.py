"""Conditions: "if I'm under 10 HP", "unless it's dead", "if I can reach"."""

from dataclasses import dataclass, replace

from moderator.tactics.orders.asking import Question
from moderator.tactics.orders.grammar import moves
from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.mentions import mention
from moderator.tactics.orders.grammar.phrases import Mention, Provided
from moderator.tactics.orders.plan import Condition

_COMPARISONS = ("below", "at_most", "above", "at_least", "or_less", "or_more", "within")
_STATES = ("alive", "dead", "adjacent", "hurt", "healthy", "full", "possible", "impossible")
_MAY_FOLLOW = (
    *("verb", *moves.VERBS, "stay", "wait", "else", "then", "and", "or", "filler"),
    *("always", "until", "for", "instead", "if"),
)
_MEASURES = ("gauge", "share", "percent")
_MOST_CONDITIONS = 4
_MOST_WORDS = 20


@tentative
def provided(cursor: Cursor) -> Provided | None:
    start, is_else, lasts = cursor.at, cursor.sees("else"), bool(cursor.sees("while", "until"))
    works = cursor.sees("if_it_works")
    word = cursor.take("if", "unless", "until")
    if not word:
        return _threshold(cursor)
    cursor.mark("(")
    if alternatives := _alternatives(cursor, denied=word != "if"):
        found = Provided(alternatives, lasts, on_success=cursor.at == start + works)
        # Nothing is done for as long as its target is dead: "stab him while he's down".
        return None if lasts and word == "if" and found.asks_if_dead else found
    if word == "until" or is_else:
        return None
    cursor.at = max(cursor.at, start + works)
    while not (works or _ends_judgement(cursor)):
        cursor.at += 1
    doubt = Question("judgement", cursor.span(start), text=cursor.since(start))
    return Provided([], on_success=bool(works), doubt=doubt)


def _ends_judgement(cursor: Cursor) -> bool:
    return _at_break(cursor) or bool(cursor.sees("else", "then")) or _sees_own_action(cursor)


def _threshold(cursor: Cursor) -> Provided | None:
    """Without its "if": "herb below 10 HP", "HP under 10: herb"."""
    start = cursor.at
    alternatives = _alternatives(cursor, False) if cursor.sees("below", "gauge") else []
    passed = range(start - cursor.at, 0)
    compares = any(cursor.peek(lambda _: cursor.sees("below"), back) for back in passed)
    measures = any(cursor.peek(lambda _: cursor.sees(*_MEASURES), back) for back in passed)
    return Provided(alternatives) if compares and measures else None


def _at_break(cursor: Cursor) -> bool:
    return cursor.word.is_mark and cursor.word.plain not in ("'", "%", "<", ">", "=")


def _sees_own_action(cursor: Cursor) -> bool:
    if cursor.follows("naming", "aside", "filler"):
        return False
    return bool(cursor.sees("never_idle") or cursor.peek(Cursor.actions))


@tentative
def _alternatives(cursor: Cursor, denied: bool) -> list[list[tuple[Condition, Mention | None]]]:
    alternatives: list[list[tuple[Condition, Mention | None]]] = [[]]
    for _ in range(_MOST_CONDITIONS):
        found = _condition(cursor)
        if found is None:
            break
        condition, who = found
        alternatives[-1].append((replace(condition, negated=condition.negated != denied), who))
        if not cursor.peek(_goes_on):
            return alternatives if _is_over(cursor) else []
        if (cursor.take("and", "or") == "or") != denied:
            alternatives.append([])
    return []


def _goes_on(cursor: Cursor) -> bool:
    """With another condition. What is no action after "and" must be one, understood or not."""
    if not cursor.take("and", "or") or cursor.sees("else", "stay", "always", "repeat", "same"):
        return False
    cursor.skip("then")
    return bool(cursor.peek(_condition)) or not _is_over(cursor)


def _is_over(cursor: Cursor) -> bool:
    """A condition that runs on into other words was not understood: "if it's close to dying"."""
    acts = cursor.sees(*_MAY_FOLLOW) or cursor.peek(Cursor.actions) or cursor.peek(moves.moving)
    return _at_break(cursor) or bool(acts)


@dataclass
class _Parts:
    who: Mention | None = None
    theirs: bool = False  # "if its HP"
    negated: bool = False
    gauge: str = ""
    comparison: str = ""
    amount: int | None = None
    percent: bool = False
    state: str = ""

    @property
    def whole(self) -> bool:
        return bool(self.state) or self.amount is not None


@tentative
def _condition(cursor: Cursor) -> tuple[Condition, Mention | None] | None:
    """Its words may come in any order: "my HP is under 10", "under 10 HP", "ХП меньше 10"."""
    parts = _Parts()
    for _ in range(_MOST_WORDS):
        if not any(part(cursor, parts) for part in (_measure, _state, _link, _subject)):
            break
    condition = _stated(parts) if parts.amount is None else _measured(parts, parts.amount)
    if condition is None:
        return None
    who = None if _is_own(cursor, parts) else parts.who
    if parts.who is None and condition.test == "below" and condition.gauge == "hp":
        return condition, Mention(implied=True, pronoun=parts.theirs)
    if condition.test == "alive":
        return condition, parts.who or Mention(pronoun=True)
    if condition.test in ("adjacent", "within"):
        return condition, who or Mention(pronoun=True)
    return condition, who


def _is_own(cursor: Cursor, parts: _Parts) -> bool:
    return parts.who is None or parts.who.units == [cursor.situation.unit.id]


def _measure(cursor: Cursor, parts: _Parts) -> bool:
    start = cursor.at
    if not parts.gauge and cursor.sees("gauge"):
        parts.gauge = cursor.take("gauge")
    elif not parts.gauge and (named := _own_gauge(cursor)):
        parts.gauge = named[0]
    elif parts.amount is not None and cursor.sees("percent", "paces"):
        parts.percent |= cursor.take("percent", "paces") == "percent"
    elif parts.state:
        return False
    elif not parts.comparison and cursor.sees(*_COMPARISONS) > cursor.sees(*_STATES):
        parts.comparison = cursor.take(*_COMPARISONS)
    elif parts.amount is None and cursor.sees("share"):
        parts.amount, parts.percent = int(cursor.take("share")), True
    elif parts.amount is None and (parts.comparison or parts.gauge or _sees_amount(cursor)):
        parts.amount = cursor.number()
    return cursor.at > start


def _own_gauge(cursor: Cursor) -> list[str]:
    """One that only this game has."""
    return cursor.name(cursor.glossary.labels(cursor.situation.gauges))


def _sees_amount(cursor: Cursor) -> bool:
    """Any other number is a unit's: "if 15 is dead"."""
    if cursor.peek(_own_gauge, 1):
        return True
    return bool(cursor.peek(lambda _: cursor.sees("gauge", "percent", "or_less", "or_more"), 1))


def _state(cursor: Cursor, parts: _Parts) -> bool:
    describes = parts.who is None and cursor.sees("hurt", "healthy") and cursor.peek(mention, 1)
    if parts.whole or describes:
        return False
    parts.state = cursor.take(*_STATES)
    return bool(parts.state)


def _link(cursor: Cursor, parts: _Parts) -> bool:
    if parts.whole:
        return not cursor.peek(moves.moving) and bool(cursor.take("still"))
    parts.theirs |= bool(cursor.sees("their"))
    denial = cursor.take("not", "nothing")
    parts.negated ^= bool(denial)
    if denial == "nothing":
        parts.who = Mention(someone=True, by="nearest")
    return bool(denial or cursor.take("is") or (parts.who and cursor.mark(":")))


@tentative
def _subject(cursor: Cursor, parts: _Parts) -> bool:
    """It may come last: "if I can reach the drakee", "если рядом враг", "if I'm next to it"."""
    comes_last = parts.state in ("possible", "impossible", "adjacent", "alive", "dead")
    if not _is_own(cursor, parts) or (parts.whole and (not comes_last or cursor.sees("filler"))):
        return False
    beside = not parts.whole and parts.who and cursor.take("beside")
    if parts.whole:
        cursor.take("to", "from")
    who = mention(cursor, bare=True)
    if who is None or (who.is_place and parts.state != "possible"):
        return False
    if who.kinds and (heading := _lying_toward(cursor)):
        who.heading = heading
    parts.who, parts.state = who, "adjacent" if beside else parts.state
    return True


@tentative
def _lying_toward(cursor: Cursor) -> str:
    """If the beetle *to the south* is alive."""
    return cursor.take("toward") and cursor.take("heading")


def _measured(parts: _Parts, amount: int) -> Condition | None:
    if parts.comparison == "within":
        return Condition("within", amount=amount, negated=parts.negated)
    # "If I have 4 MP" wants at least that; "if I'm at 5 HP" fears as little.
    comparison = parts.comparison or ("at_least" if parts.gauge == "mp" else "at_most")
    return Condition(
        "below",
        gauge=parts.gauge or "hp",
        amount=amount + (comparison in ("at_most", "or_less", "above")),
        percent=parts.percent,
        negated=parts.negated != (comparison in ("above", "at_least", "or_more")),
    )


def _stated(parts: _Parts) -> Condition | None:
    state = parts.state or ("possible" if parts.gauge == "mp" and not parts.comparison else "")
    negated = parts.negated != (state in ("dead", "healthy", "full", "impossible"))
    if state in ("hurt", "healthy", "full"):
        gauge = parts.gauge or "hp"
        return Condition("below", gauge=gauge, amount=100, percent=True, negated=negated)
    if state in ("alive", "dead"):
        return Condition("alive", negated=negated)
    if state == "adjacent":
        return Condition("adjacent", negated=negated)
    return Condition("possible", negated=negated) if state else None
