"""The order of the characters' turns: as they were posted, unless one must wait for another."""

from collections.abc import Mapping

from moderator.engine.events import Seat
from moderator.games.dungeon.delve import Delve
from moderator.grid.board import Square
from moderator.tactics.orders.plan import Plan, Who


def turn_order(delve: Delve, plans: Mapping[Seat, Plan]) -> list[Seat]:
    """A helper is brought forward to just before its recipient; "after Bob" waits until just after
    him. Those who wait for each other in a ring keep their places. The silent come last.
    """
    present = [unit.id for unit in delve.site.characters]
    posted = [*(seat for seat in plans if seat in present), *(s for s in present if s not in plans)]
    helpers: dict[Seat, list[Seat]] = {seat: [] for seat in posted}
    awaited: dict[Seat, list[Seat]] = {seat: [] for seat in posted}
    for seat in filter(plans.__contains__, posted):
        for recipient in _recipients(delve, plans[seat]):
            if recipient in helpers and recipient != seat:
                helpers[recipient].append(seat)
        if (after := plans[seat].after) and after.unit in awaited and after.unit != seat:
            awaited[seat].append(after.unit)
    needs = {seat: helpers[seat] + awaited[seat] for seat in posted}
    needs = {s: [one for one in needs[s] if s not in _all_needs(needs, one)] for s in posted}

    order: list[Seat] = []

    def place(seat: Seat) -> None:
        if seat not in order:
            for other in needs[seat]:
                place(other)
            order.append(seat)

    def is_ready(seat: Seat) -> bool:
        return all(o in order if o in awaited[seat] else is_ready(o) for o in needs[seat])

    while waiting := [seat for seat in posted if seat not in order]:
        place(next(filter(is_ready, waiting)))
    return order


def _all_needs(needs: Mapping[Seat, list[Seat]], seat: Seat) -> set[Seat]:
    found, ahead = set(), list(needs[seat])
    while ahead:
        if (other := ahead.pop()) not in found:
            found.add(other)
            ahead += needs[other]
    return found


def _recipients(delve: Delve, plan: Plan) -> list[str]:
    found = []
    for deed in (deed for branch in plan.branches for deed in branch.deeds):
        entry = delve.book.held.get(deed.action)
        if not (entry and entry.use and entry.use.helps):
            continue
        if isinstance(deed.target, Who):
            found.append(deed.target.unit)
        elif isinstance(deed.target, Square) and (there := delve.field.unit_at(deed.target)):
            found.append(there.id)
    return found
