"""For a receipt: whom an area would catch if nobody else moved."""

from collections.abc import Iterator

from moderator.engine.events import Json
from moderator.engine.orders import Note, OrderError
from moderator.games.arena import actions
from moderator.games.arena.book import Book
from moderator.games.arena.bout import Use
from moderator.games.arena.powers import covered
from moderator.games.arena.state import Fighter, State
from moderator.grid.regions import spell_region
from moderator.tactics.orders.aiming import aim, label
from moderator.tactics.orders.plan import Plan
from moderator.tactics.orders.routing import foresee, way
from moderator.tactics.orders.turn import holds


def catches(book: Book, state: State, fighter: Fighter, plan: Plan) -> Iterator[Note]:
    field, now = state.field, actions.situation(book, state, fighter)
    branch = next((one for one in plan.branches if holds(now, one)), None)
    if branch is None or branch.deed is None:
        return
    key = branch.deed.action
    power = book.power(fighter, key)
    if power is None or power.area is None or not (power.potency or power.push or power.slow):
        return
    origin = foresee(now, way(now, () if branch.deed_first else branch.move)[0]).end
    try:
        aimed = actions.aimed(field, power, aim(now, branch.deed, origin))
    except OrderError:
        return  # the receipt says why already
    squares = covered(field, Use(fighter, key, power), origin, aimed).absorbed
    meant: list[Json] = []
    unmeant: list[Json] = []
    for one in field.living():
        square = origin if one is fighter else one.square
        if square in squares and power.area.touches(one.height):
            wanted = (one.side == fighter.side) == power.helpful
            (meant if wanted else unmeant).append(label(one) | {"square": str(square)})
    if meant:
        yield Note("catches", {"action": key, "units": meant})
    if unmeant:
        yield Note("catches_too", {"action": key, "units": unmeant})
    if not squares:
        yield Note("covers_nothing", {"action": key})
    elif not (meant or unmeant):
        yield Note("catches_nobody", {"action": key, "squares": spell_region(squares)})
