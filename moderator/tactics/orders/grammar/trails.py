"""The squares of a trail: "G4 H4 H5", "E2 S1", "from F5 to H5"."""

from moderator.grid.board import Square
from moderator.grid.geometry import COMPASS, Metric
from moderator.tactics.orders.grammar import places
from moderator.tactics.orders.grammar.cursor import Cursor, tentative
from moderator.tactics.orders.grammar.phrases import Doing
from moderator.tactics.orders.plan import Steps
from moderator.tactics.orders.routing import ray

LONGEST_TRAIL = 60


@tentative
def trail(cursor: Cursor, phrase: Doing) -> bool:
    if phrase.trail or phrase.mention or phrase.actions[0].aim != "trail":
        return False
    cursor.mark(":")
    along, pointed = cursor.sees("along"), cursor.take("via", "aimed", "from")
    squares = cursor.peek(lambda _: places.squares(cursor, LONGEST_TRAIL))
    lead = cursor.extent(lambda _: places.squares(cursor, LONGEST_TRAIL))
    lead -= cursor.extent(places.chain)
    if len(squares) == 1 and not along and (pointed or lead > 0):
        return False  # its far end
    if len(squares) == 2 and (run := _straight_run(cursor)):
        phrase.trail += run
        return True
    gaps = set(map(cursor.situation.known.geometry.adjacency.distance, squares, squares[1:]))
    if squares and (lead > 0 or (lead == 0 and (pointed or gaps == {1}))):
        phrase.trail += places.squares(cursor, LONGEST_TRAIL)
    elif len(legs := places.chain(cursor)) > 1:
        phrase.trail += [Steps(leg.heading, leg.count or 1) for leg in legs]
    else:
        phrase.trail += legs
    return bool(phrase.trail)


@tentative
def _straight_run(cursor: Cursor) -> list[Square]:
    """F5-H5, or F5 to H5."""
    first = places.square(cursor)
    last = (
        places.square(cursor) if cursor.mark("-", "–") or cursor.take("to_alone", "until") else None
    )
    if first is None or last is None:
        return []
    length = Metric.CHEBYSHEV.distance(first, last)
    runs = ([first, *ray(first, heading, length)] for heading in COMPASS)
    return next((run for run in runs if run[-1] == last), [])
