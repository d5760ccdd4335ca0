"""Moves: "N2 W1", "run to F3", "next to Bob", "take Rolf's spot"."""

from moderator.grid.board import LARGEST
from moderator.grid.geometry import COMPASS
from moderator.tactics.orders.asking import Option, Question
from moderator.tactics.orders.grammar import goals, places
from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.phrases import Bound, Doing, Mention, Moving
from moderator.tactics.orders.plan import Go, Steps
from moderator.tactics.orders.routing import foresee, way

VERBS = ("move", "step", "approach", "charge", "take", "swap", "flank")


@tentative
def moving(cursor: Cursor) -> Moving | None:
    start = cursor.at
    last = bool(cursor.peek(lambda _: cursor.sees("moving"), 1) and cursor.take("before"))
    first = bool(cursor.peek(lambda _: cursor.sees("moving"), 1) and cursor.take("after"))
    move = Moving([], verb=cursor.take(*VERBS), first=first, last=last, firm=True)
    if move.verb == "move":
        move.verb = cursor.take(*VERBS) or move.verb  # "go stand by the door"
    cursor.mark(":", "-") if move.verb else cursor.take("back")
    while len(move.legs) < goals.MOST_LEGS and _leg(cursor, move):
        pass
    _count(cursor, move)
    if move.legs and cursor.ahead(1).is_mark and cursor.take("first"):
        move.first = True
    if not move.legs and not move.doubt:
        if move.verb in ("", "take", "swap"):
            return None
        move.legs, move.firm = [Bound(None, beside=True)], False
    elif last or move.legs == [Go(cursor.situation.unit.square)]:  # "standing on B2"
        move.firm = False
    elif move.verb == "charge":
        move.charges = _blow(cursor, move)
    elif not (move.verb or move.first):
        move.firm = move.firm and (
            not move.legs or (not move.doubt and _is_no_talk(cursor, start, move))
        )
    return move


def _is_no_talk(cursor: Cursor, start: int, move: Moving) -> bool:
    words = cursor.words[start : cursor.at]
    if len(words) == 2 and cursor.follows("score"):  # "two down, one left"
        return False
    if words[0].written.islower() and cursor.peek(lambda _: cursor.sees("slang"), -2) == len(words):
        return False
    in_letters = words[0].written.isupper() or all(len(word.plain) <= 2 for word in words)
    counted = any(word.plain.isdecimal() for word in words) or (
        len(words) > 2 and not move.uncounted
    )
    return counted or (len(move.legs) > 1 and in_letters)


def _blow(cursor: Cursor, move: Moving) -> Doing | None:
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
def _leg(cursor: Cursor, move: Moving) -> bool:
    pause = False
    if move.legs:
        cursor.mark(",", "-", ">")
        sets_out = move.legs == [Go(cursor.situation.unit.square)]  # "B2 → D2" is no two steps down
        leads_on = cursor.sees("beside") or (sets_out and cursor.sees("to_alone"))
        is_step = cursor.joined(1) and cursor.peek(places.steps)  # N2 is no "and 2"
        pause = not (leads_on or is_step) and cursor.take("then", "and") == "then"
    if move.verb or move.legs:
        cursor.skip("onward")
    _origin(cursor)
    if not pause and _listed(cursor, move):
        return True
    readers = (
        goals.spot,
        goals.behind,
        goals.beside,
        goals.vague,
        goals.via,
        goals.anchored,
        goals.to,
        goals.confirmed,
        _steps,
        _square,
        goals.by_way,
    )
    return any(reader(cursor, move) for reader in readers)


@tentative
def _origin(cursor: Cursor) -> bool:
    """From B2, where the unit is."""
    named = cursor.take("from") and not cursor.joined(0)
    return bool(named) and places.square(cursor) == cursor.situation.unit.square


@tentative
def _listed(cursor: Cursor, move: Moving) -> bool:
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
    return listed and goals.add(move, Go(squares[0]))


@tentative
def _steps(cursor: Cursor, move: Moving) -> bool:
    far, start = cursor.take("all_the_way"), cursor.at
    square, legs = cursor.peek(places.square), places.steps(cursor)
    if not legs:
        return False
    if legs[0].count == places.UNCOUNTED:
        if far or cursor.take("all_the_way"):
            legs = [_all_the_way(cursor, move, legs[0].heading)]
        elif move.verb and (goals.beside(cursor, move) or goals.to(cursor, move)):
            return True  # "north to F3"
        else:
            move.uncounted.append(cursor.span(start))
    move.lookalike = None if move.legs else square
    is_step = COMPASS[legs[0].heading] in cursor.situation.known.geometry.steps.steps
    move.legs += legs if is_step else _straightened(cursor, move, legs[0], start)
    return True


def _all_the_way(cursor: Cursor, move: Moving, heading: str) -> Steps:
    situation = cursor.situation
    steps = Steps(heading, min(situation.points, LARGEST) or 1)
    if move.legs or COMPASS[heading] not in situation.known.geometry.steps.steps:
        return steps
    return Steps(heading, len(foresee(situation, way(situation, [steps])[0]).squares) - 1 or 1)


def _straightened(cursor: Cursor, move: Moving, diagonal: Steps, start: int) -> list[Steps]:
    """Where there are no diagonal steps, NE is north and then east, and NE2 is unclear."""
    one, other, count = diagonal.heading[0], diagonal.heading[1], diagonal.count
    if count > 1:
        choices = [f"{one}{n} {other}{n}" for n in ([count] if count % 2 else [count // 2, count])]
        options, text = list(map(Option, choices)), cursor.since(start)
        move.doubt = Question(
            "no_diagonals", cursor.span(start), options, text=text, choices=choices
        )
    return [Steps(one, 1), Steps(other, 1)]


def _square(cursor: Cursor, move: Moving) -> bool:
    square = places.square(cursor, spaced=bool(move.verb))
    return square is not None and goals.add(move, Go(square))


def _count(cursor: Cursor, move: Moving) -> None:
    """A heading alone is one step among others, as a letter, or after "step". Else: how far?"""
    for place, leg in enumerate(move.legs):
        if isinstance(leg, Steps) and leg.count == places.UNCOUNTED:
            move.legs[place] = Steps(leg.heading, 1)
            span = move.uncounted[0]
            text = cursor.text[slice(*span)]
            if len(move.legs) == 1 and move.verb != "step" and len(text) > len(leg.heading):
                move.doubt = Question("how_far", span, lead=f"{text} ", counts=True, text=text)
