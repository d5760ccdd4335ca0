"""From the legs of a move to its squares, by what the side knows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from moderator.grid.board import Square
from moderator.grid.geometry import COMPASS
from moderator.grid.walking import Route, Walker
from moderator.tactics.orders.aiming import found, standing_on
from moderator.tactics.orders.plan import Approach, Go, Leg, Pick, Steps, Target
from moderator.tactics.orders.situation import Situation

_MOST_PICKED = 8  # units, to whose sides the ways are compared


def way(situation: Situation, move: Sequence[Leg]) -> tuple[list[Square], Leg | None]:
    """The squares ahead, however many, and the leg for which no way is known, if any."""
    legs = tuple(move)
    if legs not in situation.ways:
        situation.ways[legs] = _way(situation, legs)
    squares, lost = situation.ways[legs]
    return list(squares), lost


def _way(situation: Situation, move: Sequence[Leg]) -> tuple[list[Square], Leg | None]:
    squares = [situation.unit.square]
    for leg in move:
        here = squares[-1]
        if isinstance(leg, Steps):
            squares += ray(here, leg.heading, leg.count)
            continue
        route = _route(situation, here, leg) if here in situation.known.ground else None
        if route is None:
            return squares[1:], leg
        squares += route.squares[1:]
    return squares[1:], None


def ray(start: Square, heading: str, length: int) -> list[Square]:
    east, south = COMPASS[heading]
    return [start.offset(east * n, south * n) for n in range(1, length + 1)]


def destination(situation: Situation, move: Sequence[Leg]) -> Square:
    """Where the move is meant to end, whether or not it can."""
    squares = [situation.unit.square, *way(situation, move)[0]]
    return next(square for square in reversed(squares) if square in situation.known.ground)


def foresee(situation: Situation, squares: Sequence[Square]) -> Route:
    """The walk if nobody else moves, and if all that is unexplored proves to be open."""
    start = situation.unit.square
    if not squares:
        return Route((start,))
    route = situation.walker.follow(start, squares, situation.points)
    if route.halt == "unknown":
        return _hopeful(situation.walker).follow(start, squares, situation.points)
    return route


def _hopeful(walker: Walker) -> Walker:
    ground = walker.ground.hopeful
    return walker if ground is walker.ground else replace(walker, ground=ground)


def _route(situation: Situation, here: Square, leg: Go | Approach) -> Route | None:
    walker = situation.walker
    best = partial(_best, walker, here)
    if isinstance(leg, Go):
        if leg.to not in walker.ground:
            return None
        # An enemy may have come to stand there, and then the move ends beside it.
        return best([leg.to]) or (
            best(situation.known.beside(leg.to)) if leg.to in walker.enemies else None
        )
    for goals in _sides(situation, here, leg.beside):
        free = [square for square in goals if square == here or walker.can_stop(square)]
        backs = [square for square in free if leg.behind and is_at_back(situation, leg, square)]
        if route := best(backs) or best(free) or best(goals):
            return route
    return None


def is_at_back(situation: Situation, leg: Approach, square: Square) -> bool:
    if situation.is_behind is None or isinstance(leg.beside, Square):
        return False
    unit = standing_on(situation.unit, square)
    return any(
        situation.known.distance(unit, other) == 1 and situation.is_behind(unit, other)
        for other in found(situation, leg.beside, unit)
    )


def _sides(situation: Situation, here: Square, target: Target) -> list[list[Square]]:
    known, unit = situation.known, situation.unit
    if isinstance(target, Square):
        return [known.beside(target, unit.size)]
    others = found(situation, target, standing_on(unit, here))
    others = [other for other in others if other.id != unit.id or not isinstance(target, Pick)]
    return [known.beside(other, unit.size) for other in others[:_MOST_PICKED]]


def _best(walker: Walker, here: Square, goals: list[Square]) -> Route | None:
    """By explored squares if there is such a way, and else through the dark."""
    if not goals:
        return None
    return walker.route(here, goals) or _hopeful(walker).route(here, goals)
