"""Where a move is bound: "to F3", "next to Bob", "Rolf's spot", "2 north of Bob"."""

from moderator.engine.orders import Unreadable
from moderator.grid.board import Square
from moderator.tactics.orders.asking import Question
from moderator.tactics.orders.grammar import places
from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.mentions import mention
from moderator.tactics.orders.grammar.phrases import Bound, Moving
from moderator.tactics.orders.plan import Go, Steps

MOST_LEGS = 40

_MOST_WORDS_OF_WAY = 5


def add(move: Moving, leg: Go | Bound) -> bool:
    move.legs.append(leg)
    return True


@tentative
def spot(cursor: Cursor, move: Moving) -> bool:
    """Rolf's spot; на место Рольфа."""
    cursor.take("to")
    said = cursor.take("spot", "where") or (move.verb == "swap" and not move.legs)
    whose = mention(cursor, bare=True) if move.verb else None
    cursor.mark("'")
    cursor.take("is")
    if not whose or not (whose.units or whose.kinds) or not (said or cursor.take("spot")):
        return False
    if _once_vacated(cursor) and cursor.situation.queues:
        move.awaits = whose
    return add(move, Bound(whose, beside=False))


@tentative
def _once_vacated(cursor: Cursor) -> bool:
    """Where moves are made together, this goes without saying."""
    cursor.mark(",")
    if not cursor.take("once"):
        return False
    mention(cursor, bare=True)
    return bool(cursor.take("vacated") or (cursor.take("is") and cursor.take("vacated")))


@tentative
def beside(cursor: Cursor, move: Moving) -> bool:
    said = cursor.take("beside", "toward_place")
    if not said and (move.legs or move.verb not in ("approach", "charge")):
        return False
    cursor.mark(":")
    if not said:
        cursor.take("at")
    whom = mention(cursor, spaced=True)
    if whom is None:
        return bool(said and move.verb and not move.legs) and _stranger(cursor, move)
    if whom.is_place and not (said and whom.square):
        return False
    # To go toward a square is to end on it, if it can be reached.
    return add(move, Bound(whom, beside=not (whom.is_place and said == "toward_place")))


@tentative
def behind(cursor: Cursor, move: Moving) -> bool:
    """Behind the ogre; огру за спину. "From behind" is said of the action's target."""
    if cursor.situation.is_behind is None:
        return False
    if not (move.verb or move.legs) and cursor.take("from_behind"):
        move.first = True
        return add(move, Bound(None, beside=True, behind=True))
    said = cursor.take("behind") or (move.verb == "flank" and not move.legs)
    cursor.mark(":")
    whom = mention(cursor, bare=True) if move.verb else None
    if not (whom and whom.names_units and (said or cursor.take("behind"))):
        return False
    return add(move, Bound(whom, beside=True, behind=True))


def _stranger(cursor: Cursor, move: Moving) -> bool:
    cursor.skip("article")
    if (
        move.doubt
        or not cursor.word.written.isalpha()
        or cursor.sees("and", "then", "verb", "heading", "paces")
    ):
        return False
    cursor.at += 1
    move.doubt, move.firm = Unreadable("unknown_place", text=cursor.since(cursor.at - 1)), False
    return True


@tentative
def via(cursor: Cursor, move: Moving) -> bool:
    stops = places.squares(cursor, MOST_LEGS) if cursor.take("via") else []
    place = len(move.legs) - (bool(move.legs) and not isinstance(move.legs[-1], Steps))
    move.legs[place:place] = map(Go, stops)
    return bool(stops)


@tentative
def to(cursor: Cursor, move: Moving) -> bool:
    in_verb = not move.legs and cursor.follows("to_alone")  # "goto E3"
    said = cursor.take("to" if move.verb or move.legs else "to_alone") or in_verb
    if not said and (move.legs or move.verb != "take"):
        return False
    if square := _named_square(cursor):
        return add(move, Go(square))
    if move.verb in ("", "take") or cursor.sees("verb", "vague"):
        return False
    where = mention(cursor)
    if where is None:
        return not move.legs and _stranger(cursor, move)
    if where.units == [cursor.situation.unit.id] or (move.legs and where.pronoun):
        return False
    return bool(where.anchor or not where.is_place) and add(move, Bound(where, where.names_units))


@tentative
def _named_square(cursor: Cursor) -> Square | None:
    cursor.skip("article", "spot")
    return places.square(cursor, spaced=True)


@tentative
def confirmed(cursor: Cursor, move: Moving) -> bool:
    """Three east (E2), or (B2 → E2)."""
    squares = places.squares(cursor, MOST_LEGS) if move.legs and cursor.mark("(") else []
    return bool(squares) and cursor.mark(")") and add(move, Go(squares[-1]))


@tentative
def anchored(cursor: Cursor, move: Moving) -> bool:
    """Two north of Bob."""
    where = mention(cursor) if move.verb and cursor.peek(places.steps) else None
    return bool(where and where.anchor and where.offset) and add(move, Bound(where, False))


@tentative
def vague(cursor: Cursor, move: Moving) -> bool:
    start = cursor.at
    if move.legs or move.doubt or not (move.verb or cursor.sees("vague") > 2):
        return False
    if not (cursor.take("vague") or (move.verb == "flank" and cursor.peek(mention))):
        return False
    move.firm = mention(cursor, bare=True) is not None
    move.doubt = Question("where_to", cursor.span(start), lead="to ", text=cursor.since(start))
    return True


@tentative
def by_way(cursor: Cursor, move: Moving) -> bool:
    """Go round the trees to F3."""
    for _ in range(_MOST_WORDS_OF_WAY if move.verb and not move.legs else 0):
        if not cursor.word.plain.isalpha() or cursor.sees("aside", "comment", "verb", "plain_and"):
            break
        cursor.at += 1
        if cursor.sees("to_alone") and cursor.peek(places.square, 1):
            move.doubt = None
            return to(cursor, move)
    return False
