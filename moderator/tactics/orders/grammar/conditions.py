"""Conditions and durations: "if I'm under 10 HP", "unless it's dead", "til Monday"."""

from dataclasses import dataclass, replace

from moderator.tactics.orders.asking import Question
from moderator.tactics.orders.grammar.cursor import Cursor
from moderator.tactics.orders.grammar.mentions import mention
from moderator.tactics.orders.grammar.phrases import Lasting, Mention, Provided
from moderator.tactics.orders.plan import Condition

_BREAKS = frozenset({"", ",", ";", ":", "(", ")", "-", "—", "–", ".", "!", "?"})
_COMPARISONS = ("below", "at_most", "above", "at_least", "or_less", "or_more", "within")
_STATES = ("alive", "dead", "adjacent", "hurt", "healthy", "full", "possible", "impossible")
_MOST_CONDITIONS = 4


def provided(cursor: Cursor) -> Provided | None:
    start = cursor.at
    word = cursor.take("if", "unless", "until")
    if not word:
        return None
    phrase = Provided([[]])
    while (found := _condition(cursor)) and sum(map(len, phrase.alternatives)) < _MOST_CONDITIONS:
        condition, who = found
        phrase.alternatives[-1].append((_denied(condition) if word != "if" else condition, who))
        end = cursor.at
        link = cursor.take("and", "or")
        after = cursor.at
        if not link or cursor.sees("verb", "move") or not _condition(cursor):
            cursor.at = end
            if _at_end(cursor):
                phrase.lasting = word == "until" or cursor.words[start].plain == "пока"
                return phrase
            break
        cursor.at = after
        if (link == "or") == (word == "if"):
            phrase.alternatives.append([])
    if word == "until":
        cursor.at = start
        return None
    while cursor.word.plain not in _BREAKS and not cursor.sees("else", "then"):
        cursor.at += 1
    phrase.doubt = Question("judgement", cursor.span(start), text=cursor.since(start))
    return phrase


def _denied(condition: Condition) -> Condition:
    return replace(condition, negated=not condition.negated)


def _at_end(cursor: Cursor) -> bool:
    """A condition that runs on into other words was not understood: "if it's close to dying"."""
    start = cursor.at
    tags = (
        "verb",
        "move",
        "step",
        "approach",
        "stay",
        "wait",
        "else",
        "then",
        "and",
        "or",
        "filler",
    )
    ends = cursor.word.plain in _BREAKS or cursor.sees(*tags, "always", "until", "for", "instead")
    ends = ends or cursor.name(cursor.glossary.actions) or cursor.ahead(1).plain.isdecimal()
    cursor.at = start
    return bool(ends)


@dataclass
class _Parts:
    who: Mention | None = None
    negated: bool = False
    gauge: str = ""
    comparison: str = ""
    amount: int | None = None
    percent: bool = False
    state: str = ""


def _condition(cursor: Cursor) -> tuple[Condition, Mention | None] | None:
    """Its words may come in any order: "my HP is under 10", "under 10 HP", "ХП меньше 10"."""
    parts = _Parts()
    while _part(cursor, parts):
        pass
    condition = _measured(parts) if parts.amount is not None else _stated(parts)
    if condition is None:
        return None
    own = parts.who is not None and parts.who.units == [cursor.situation.unit.id]
    if condition.test in ("alive", "adjacent", "within") and (own or parts.who is None):
        return condition, Mention(pronoun=True)
    return condition, None if own else parts.who


def _part(cursor: Cursor, parts: _Parts) -> bool:
    whole = bool(parts.state) or parts.amount is not None
    if not parts.gauge and (gauge := cursor.take("gauge")):
        parts.gauge = gauge
    elif not parts.comparison and cursor.sees(*_COMPARISONS) > cursor.sees(*_STATES):
        parts.comparison = cursor.take(*_COMPARISONS)
    elif parts.amount is None and not parts.state and _amount(cursor, parts):
        pass
    elif parts.amount is not None and cursor.take("percent", "paces"):
        parts.percent |= cursor.ahead(-1).plain.startswith(("%", "per", "проц"))
    elif not whole and _state(cursor, parts):
        pass
    elif not whole and (denial := cursor.take("not", "nothing")):
        parts.negated = not parts.negated
        if denial == "nothing":
            parts.who = Mention(among="foes", by="nearest")
    elif not whole and (cursor.take("is") or (parts.who and cursor.mark(":"))):
        pass
    elif whole and cursor.mark("left", "still", "yet", "remaining", "осталось"):
        pass
    else:
        return _subject(cursor, parts, whole)
    return True


def _amount(cursor: Cursor, parts: _Parts) -> bool:
    if share := cursor.take("share"):
        parts.amount, parts.percent = int(share), True
    elif not cursor.sees("one") or parts.comparison:
        parts.amount = cursor.number()
    return parts.amount is not None


def _state(cursor: Cursor, parts: _Parts) -> bool:
    start = cursor.at
    state = cursor.take(*_STATES)
    word = cursor.ahead(-1).plain
    if state and word == "the":  # "if I have the MP", but not "if the slime lives"
        state = state if cursor.sees("gauge") else ""
    if state and word in ("there", "falls") and cursor.sees("is", "below", "at_most", "any"):
        state = ""
    if state in ("hurt", "healthy") and parts.who is None and mention(cursor, bare=True):
        state = ""
    if not state:
        cursor.at = start
    parts.state = state
    return bool(state)


def _subject(cursor: Cursor, parts: _Parts, whole: bool) -> bool:
    start = cursor.at
    own = parts.who is None or parts.who.units == [cursor.situation.unit.id]
    # It may follow: "if I can reach the drakee", "если рядом враг", "if I'm next to it".
    follows = parts.state in ("possible", "impossible", "adjacent", "alive", "dead")
    if not own or (whole and not follows) or (whole and cursor.word.plain in ("i", "я")):
        return False
    if not whole and parts.who and cursor.take("beside"):
        parts.state = "adjacent"
    elif whole:
        cursor.mark("to", "до", "с")
    who = mention(cursor, bare=True)
    if who is None or not (who.names_units or who.unknown):
        cursor.at = start
        return False
    parts.who = who
    return True


def _measured(parts: _Parts) -> Condition | None:
    assert parts.amount is not None
    if parts.comparison == "within":
        return Condition("within", amount=parts.amount, negated=parts.negated)
    if not parts.comparison and not parts.gauge:
        return None
    # "If I have 4 MP" wants at least that; "if I'm at 5 HP" fears as little.
    comparison = parts.comparison or ("at_most" if parts.gauge == "hp" else "at_least")
    return Condition(
        "below",
        gauge=parts.gauge or "hp",
        amount=parts.amount + (comparison in ("at_most", "or_less", "above")),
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


def lasting(cursor: Cursor) -> Lasting | None:
    start = cursor.at
    if cursor.take("always"):
        return Lasting()
    if cursor.take("this_and_next"):
        return Lasting(rounds=2)
    if cursor.take("until") and (found := _end(cursor)):
        return found
    cursor.at = start
    cursor.take("for")
    cursor.mark("x", "×")
    rounds = cursor.number()
    more = cursor.mark("more")
    if rounds and len(cursor.word.plain) > 2 and cursor.take("round"):
        return Lasting(rounds=rounds + more)
    cursor.at = start
    return None


def _end(cursor: Cursor) -> Lasting | None:
    while cursor.mark("the", "end", "of", "next", "this", "конца", "следующего"):
        pass
    if weekday := cursor.take("weekday"):
        return Lasting(weekday=int(weekday))
    if cursor.take("round"):
        cursor.take("number")
        number = cursor.number()
        return Lasting(round=number) if number else None
    number = cursor.number()
    if cursor.mark("-"):  # до 7-го раунда
        cursor.at += not cursor.done
    return Lasting(round=number) if number and cursor.take("round") else None
