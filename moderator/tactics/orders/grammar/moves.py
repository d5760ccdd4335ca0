"""Moves: "N2 W1", "run to F3", "next to Bob", "take Rolf's spot"."""

from dataclasses import dataclass, field

from moderator.engine.orders import Unreadable
from moderator.grid.board import LARGEST, Square
from moderator.grid.geometry import COMPASS
from moderator.tactics.orders.asking import Option, Question
from moderator.tactics.orders.grammar import places
from moderator.tactics.orders.grammar.cursor import Cursor, Span, tentative
from moderator.tactics.orders.grammar.mentions import mention
from moderator.tactics.orders.grammar.phrases import Bound, Doing, Mention, Moving
from moderator.tactics.orders.plan import Go, Steps
from moderator.tactics.orders.routing import foresee, way

VERBS = ("move", "step", "approach", "charge", "take", "swap")

_MOST_LEGS = 40
_MOST_WORDS_OF_WAY = 5


@dataclass
class _Move(Moving):
    verb: str = ""
    uncounted: list[Span] = field(default_factory=list)


@tentative
def moving(cursor: Cursor) -> Moving | None:
    start = cursor.at
    move = _Move([], verb=cursor.take(*VERBS), firm=True)
    if move.verb == "move":
        move.verb = cursor.take(*VERBS) or move.verb  # "go stand by the door"
    cursor.mark(":", "-") if move.verb else cursor.take("back")
    while len(move.legs) < _MOST_LEGS and _leg(cursor, move):
        pass
    _count(cursor, move)
    if not move.legs and not move.doubt:
        if move.verb in ("", "take", "swap"):
            return None
        move.legs, move.firm = [Bound(None, beside=True)], False
    elif move.verb == "charge":
        move.charges = _blow(cursor, move)
    elif not move.verb:
        move.firm = move.firm and (
            not move.legs or (not move.doubt and _is_no_talk(cursor, start, move))
        )
    return move


def _is_no_talk(cursor: Cursor, start: int, move: _Move) -> bool:
    words = cursor.words[start : cursor.at]
    if len(words) == 2 and cursor.follows("score"):  # "two down, one left"
        return False
    in_letters = words[0].written.isupper() or all(len(word.plain) <= 2 for word in words)
    counted = any(word.plain.isdecimal() for word in words) or (
        len(words) > 2 and not move.uncounted
    )
    return counted or (len(move.legs) > 1 and in_letters)


def _blow(cursor: Cursor, move: _Move) -> Doing | None:
    """To charge an enemy is to attack it too."""
    leg, situation = move.legs[-1] if move.legs else None, cursor.situation
    whom = leg.mention if isinstance(leg, Bound) else None
    if whom is None or not whom.names_units:
        return None
    units = [u for u in situation.known.living() if u.id in whom.units or u.kind in whom.kinds]
    weapons = situation.owned("attack")
    if not weapons or any(unit.side == situation.unit.side for unit in units):
        return None
    return Doing(weapons, Mention(pronoun=True), span=cursor.span(cursor.at))


@tentative
def _leg(cursor: Cursor, move: _Move) -> bool:
    pause = False
    if move.legs:
        cursor.mark(",", "-", ">")
        pause = cursor.take("then", "and") == "then"
    if move.verb or move.legs:
        cursor.skip("onward")
    _origin(cursor)
    if not pause and _listed(cursor, move):
        return True
    readers = (_spot, _beside, _vague, _via, _to, _confirmed, _anchored, _steps, _square, _by_way)
    return any(reader(cursor, move) for reader in readers)


@tentative
def _origin(cursor: Cursor) -> bool:
    """From B2, where the unit is."""
    named = cursor.take("from") and not cursor.joined(0)
    return bool(named) and places.square(cursor) == cursor.situation.unit.square


@tentative
def _listed(cursor: Cursor, move: _Move) -> bool:
    """A square that might be steps, but starts "E2 → F3" or goes on from the square before."""
    situation, last = cursor.situation, move.legs[-1] if move.legs else None
    distance = situation.known.geometry.steps.distance
    squares = cursor.peek(lambda _: places.squares(cursor, 2))
    if not squares or not places.square(cursor):
        return False
    if isinstance(last, Go):
        listed = distance(last.to, squares[0]) == 1
    else:
        leads_on = cursor.sees("to_alone") or (squares[1:] and distance(*squares) == 1)
        listed = last is None and squares[0] == situation.unit.square and bool(leads_on)
    return listed and _add(move, Go(squares[0]))


def _add(move: _Move, leg: Go | Bound) -> bool:
    move.legs.append(leg)
    return True


@tentative
def _spot(cursor: Cursor, move: _Move) -> bool:
    """Rolf's spot; на место Рольфа."""
    cursor.take("to")
    said = cursor.take("spot", "where") or (move.verb == "swap" and not move.legs)
    whose = mention(cursor, bare=True) if move.verb else None
    cursor.mark("'")
    cursor.take("is")
    if not whose or not (whose.units or whose.kinds) or not (said or cursor.take("spot")):
        return False
    _once_vacated(cursor)
    return _add(move, Bound(whose, beside=False))


@tentative
def _once_vacated(cursor: Cursor) -> bool:
    """Moves are made together, so this goes without saying."""
    cursor.mark(",")
    if not cursor.take("once"):
        return False
    mention(cursor, bare=True)
    return bool(cursor.take("vacated") or (cursor.take("is") and cursor.take("vacated")))


@tentative
def _beside(cursor: Cursor, move: _Move) -> bool:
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
    return _add(move, Bound(whom, beside=not (whom.is_place and said == "toward_place")))


def _stranger(cursor: Cursor, move: _Move) -> bool:
    cursor.skip("article")
    if (
        move.doubt
        or not cursor.word.written.isalpha()
        or cursor.sees("and", "then", "verb", "heading")
    ):
        return False
    cursor.at += 1
    move.doubt, move.firm = Unreadable("unknown_place", text=cursor.since(cursor.at - 1)), False
    return True


@tentative
def _via(cursor: Cursor, move: _Move) -> bool:
    stops = places.squares(cursor, _MOST_LEGS) if cursor.take("via") else []
    place = len(move.legs) - (bool(move.legs) and not isinstance(move.legs[-1], Steps))
    move.legs[place:place] = map(Go, stops)
    return bool(stops)


@tentative
def _to(cursor: Cursor, move: _Move) -> bool:
    said = cursor.take("to" if move.verb or move.legs else "to_alone")
    if not said and (move.legs or move.verb != "take"):
        return False
    if square := _named_square(cursor):
        return _add(move, Go(square))
    if move.verb in ("", "take") or cursor.sees("verb", "vague"):
        return False
    where = mention(cursor)
    if where is None:
        return not move.legs and _stranger(cursor, move)
    if where.units == [cursor.situation.unit.id] or (move.legs and where.pronoun):
        return False
    return bool(where.anchor or not where.is_place) and _add(move, Bound(where, where.names_units))


@tentative
def _named_square(cursor: Cursor) -> Square | None:
    cursor.skip("article", "spot")
    return places.square(cursor, spaced=True)


@tentative
def _confirmed(cursor: Cursor, move: _Move) -> bool:
    """Three east (E2)."""
    square = places.square(cursor) if move.legs and cursor.mark("(") else None
    return square is not None and cursor.mark(")") and _add(move, Go(square))


@tentative
def _anchored(cursor: Cursor, move: _Move) -> bool:
    """Two north of Bob."""
    where = mention(cursor) if move.verb and cursor.peek(places.steps) else None
    return bool(where and where.anchor and where.offset) and _add(move, Bound(where, False))


@tentative
def _steps(cursor: Cursor, move: _Move) -> bool:
    far, start = cursor.take("all_the_way"), cursor.at
    square, legs = cursor.peek(places.square), places.steps(cursor)
    if not legs:
        return False
    if legs[0].count == places.UNCOUNTED:
        if far or cursor.take("all_the_way"):
            legs = [_all_the_way(cursor, move, legs[0].heading)]
        elif move.verb and (_beside(cursor, move) or _to(cursor, move)):
            return True  # "north to F3"
        else:
            move.uncounted.append(cursor.span(start))
    move.lookalike = None if move.legs else square
    is_step = COMPASS[legs[0].heading] in cursor.situation.known.geometry.steps.steps
    move.legs += legs if is_step else _straightened(cursor, move, legs[0], start)
    return True


def _all_the_way(cursor: Cursor, move: _Move, heading: str) -> Steps:
    situation = cursor.situation
    steps = Steps(heading, min(situation.points, LARGEST) or 1)
    if move.legs or COMPASS[heading] not in situation.known.geometry.steps.steps:
        return steps
    return Steps(heading, len(foresee(situation, way(situation, [steps])[0]).squares) - 1 or 1)


def _straightened(cursor: Cursor, move: _Move, diagonal: Steps, start: int) -> list[Steps]:
    """Where there are no diagonal steps, NE is north and then east, and NE2 is unclear."""
    one, other, count = diagonal.heading[0], diagonal.heading[1], diagonal.count
    if count > 1:
        choices = [f"{one}{n} {other}{n}" for n in ([count] if count % 2 else [count // 2, count])]
        options, text = list(map(Option, choices)), cursor.since(start)
        move.doubt = Question(
            "no_diagonals", cursor.span(start), options, text=text, choices=choices
        )
    return [Steps(one, 1), Steps(other, 1)]


def _square(cursor: Cursor, move: _Move) -> bool:
    square = places.square(cursor, spaced=bool(move.verb))
    return square is not None and _add(move, Go(square))


@tentative
def _vague(cursor: Cursor, move: _Move) -> bool:
    start = cursor.at
    if move.legs or move.doubt or not (move.verb or cursor.sees("vague") > 2):
        return False
    if not cursor.take("vague"):
        return False
    move.firm = mention(cursor, bare=True) is not None
    move.doubt = Question("where_to", cursor.span(start), lead="to ", text=cursor.since(start))
    return True


@tentative
def _by_way(cursor: Cursor, move: _Move) -> bool:
    """Go round the trees to F3."""
    for _ in range(_MOST_WORDS_OF_WAY if move.verb and not move.legs else 0):
        if not cursor.word.plain.isalpha() or cursor.sees("aside", "comment", "verb", "plain_and"):
            break
        cursor.at += 1
        if cursor.sees("to_alone") and cursor.peek(places.square, 1):
            move.doubt = None
            return _to(cursor, move)
    return False


def _count(cursor: Cursor, move: _Move) -> None:
    """A heading alone is one step among others, as a letter, or after "step". Else: how far?"""
    for place, leg in enumerate(move.legs):
        if isinstance(leg, Steps) and leg.count == places.UNCOUNTED:
            move.legs[place] = Steps(leg.heading, 1)
            span = move.uncounted[0]
            text = cursor.text[slice(*span)]
            if len(move.legs) == 1 and move.verb != "step" and len(text) > len(leg.heading):
                move.doubt = Question("how_far", span, lead=f"{text} ", counts=True, text=text)
