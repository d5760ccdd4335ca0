"""Aims that only some actions have: "north", "next to Bob", "from C3", "C3, C4 and D4"."""

from moderator.grid.board import reading_order
from moderator.grid.regions import read_region
from moderator.tactics.orders.grammar import places
from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.mentions import mention
from moderator.tactics.orders.grammar.phrases import Doing, Mention

_NEAR = 2  # squares: after a comma, a further E3 is taken for steps


@tentative
def heading(cursor: Cursor, phrase: Doing) -> bool:
    """Swing north, E2: the steps are a move, and no part of the aim."""
    action = phrase.actions[0]
    if phrase.mention or (action.aim != "heading" and action.needs_aim) or action.aim == "nothing":
        return False
    cursor.mark(":")
    start, found = cursor.at, cursor.peek(mention)
    legs = places.steps(cursor)
    if not (found and found.is_place and not found.anchor) or [leg.count for leg in legs] != [0]:
        return False
    phrase.mention = Mention(cursor.span(start), cursor.since(start), heading=legs[0].heading)
    return True


@tentative
def beside(cursor: Cursor, phrase: Doing) -> bool:
    """Teleport next to Bob."""
    action, start = phrase.actions[0], cursor.at
    if phrase.mention or action.aim != "square" or action.terrains or not action.wants_aim:
        return False
    anchor = mention(cursor) if cursor.glossary.has_chores and cursor.take("beside") else None
    phrase.mention = anchor and Mention(cursor.span(start), cursor.since(start), beside=anchor)
    return anchor is not None


@tentative
def source(cursor: Cursor, phrase: Doing) -> bool:
    """Pull the arrows from C3."""
    action = phrase.actions[0]
    if phrase.mention or action.aim != "square" or action.terrains:
        return False
    if cursor.glossary.has_chores and cursor.take("from") and cursor.peek(places.square):
        phrase.mention = mention(cursor, spaced=True)
    return phrase.mention is not None


@tentative
def further(cursor: Cursor, phrase: Doing) -> bool:
    """On C3, C4 and D4."""
    action, first = phrase.actions[0], phrase.mention
    if first is None and len(action.puppets) == 1 and cursor.word.plain == ":":
        first = phrase.mention = Mention(text=action.names[0], units=[*action.puppets])
    if first is None or len(phrase.others) >= action.others:
        return False
    if action.steers:
        return _steered(cursor, phrase, first)
    if row := _row(cursor, (phrase.others or [first])[-1]):
        fits = len(phrase.others) + len(row) <= action.others
        phrase.others += row if fits else []
        return fits
    comma = cursor.mark(",")
    joined = cursor.take("and")
    cursor.take("at")
    is_steps = cursor.peek(places.steps)
    found = mention(cursor, bare=first.is_place, spaced=True)
    if found is None or found.pronoun or (found.is_place and not found.square):
        return False
    if found.square and is_steps and comma and not joined:
        last = (phrase.others or [first])[-1].square
        metric = cursor.situation.known.geometry.adjacency
        if last is None or metric.distance(last, found.square) > _NEAR:
            return False
    if not (found.is_place or joined or cursor.word.is_mark):
        return False
    phrase.others.append(found)
    return True


@tentative
def _row(cursor: Cursor, last: Mention) -> list[Mention] | None:
    """The rest of "G3-G5"."""
    start = cursor.at
    end = mention(cursor, bare=True) if last.square and cursor.mark("-", "–") else None
    if not (last.square and end and end.square):
        return None
    span, squares = cursor.span(start), read_region(f"{last.square}-{end.square}")
    rest = sorted(set(squares) - {last.square}, key=reading_order)
    return [Mention(span, str(square), square=square) for square in rest]


@tentative
def sent(cursor: Cursor) -> Doing | None:
    """Move duplicate 4 to E3: it is steered, and the speaker stays."""
    actions = [action for action in cursor.situation.actions if action.puppets]
    if not actions or not cursor.take("move") or cursor.sees("to", "beside"):
        return None
    whom = mention(cursor, bare=True)
    if whom is None:
        return None
    units = cursor.situation.known.units.values()
    meant = set(whom.units) or {unit.id for unit in units if unit.kind in whom.kinds}
    if not (able := [action for action in actions if not meant.isdisjoint(action.puppets)]):
        return None
    phrase = Doing(able[:1], whom, firm=True)
    return phrase if _steered(cursor, phrase, whom) else None


def _steered(cursor: Cursor, phrase: Doing, whom: Mention) -> bool:
    """Possess the goblin: E3, attack the rat. After a comma, the first move is one's own."""
    comma = cursor.mark(",")
    told = cursor.mark(":", "→", "->", "+") or cursor.take("steering")
    if phrase.others:
        cursor.take("and", "then")
        told = told or cursor.take("steering")
    elif comma and not told:
        return False
    cursor.take("move")
    verb = cursor.peek(lambda _: cursor.take("verb"))
    if verb in ("attack", "shoot"):
        cursor.take("verb")
    elif phrase.others and not told:
        return False
    start, arrow = cursor.at, cursor.follows("to_alone")
    if not arrow and not verb and (legs := places.chain(cursor)):
        found: Mention | None = Mention(
            cursor.span(start), cursor.since(start), offset=places.offset(legs), anchor=whom
        )
    else:
        cursor.take("aimed")
        found = mention(cursor, spaced=True)
    phrase.others += filter(None, [found])
    return found is not None
