"""The orders of the scenes that a turn does not play. They move on to the next, as they stand."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import select

from moderator.engine import scenes
from moderator.engine.amendments import has_acted
from moderator.engine.events import Seat
from moderator.engine.orders import QUESTION, Order
from moderator.hosting.desk import Desk, given_at, order_of
from moderator.hosting.play import receipts
from moderator.hosting.scenes import rounds
from state.tables import Reading, Receipt, Round, Turn

Slots = dict[tuple[Seat, str], Round]


def slots(desk: Desk, playing: Collection[Round]) -> Slots:
    """Each that waits, and for which round. The last order that was given for it decides."""
    if not desk.rounds:
        return {}
    state, latest = desk.state_at(), {}
    for order in map(order_of, desk.readings()):
        if order.data is not None and not has_acted(desk.ruleset, order):
            latest[order.seat, order.slot] = order
    found = {slot: rounds.of(desk, state, order) for slot, order in latest.items()}
    return {slot: one for slot, one in found.items() if one and one not in playing}


def without(orders: Sequence[Order], waiting: Slots, due: Sequence[Round]) -> list[Order]:
    """What the turn plays."""
    played = [order for order in orders if (order.seat, order.slot) not in waiting]
    return [*played, scenes.closing(one.scene for one in due)] if due else played


def carry_over(desk: Desk, closed: Turn, waiting: Slots, state: Any) -> None:
    """Into the open turn. Each keeps its post, and so its place and what an edit does to it."""
    if not desk.rounds:
        return
    readings = desk.readings(closed)
    latest = {(one.seat, one.slot): order_of(one) for one in readings}
    standings, staying, lapsed = desk.ruleset.standings(state), set(), []
    for slot, one in waiting.items():
        order = latest[slot]
        is_out = order.seat in standings and not standings[order.seat].alive
        if order.data is None or is_out:
            continue
        if rounds.of(desk, state, order) is one and one in desk.rounds:
            staying.add(slot)
        elif order.slot != QUESTION and order.seat in desk.seats:
            lapsed.append(order)
    for reading in readings:
        if (reading.seat, reading.slot) in staying:
            reading.turn_id = desk.turn.id
    desk.refresh()
    for order in lapsed:
        lines = receipts.spelled(desk, [order])
        desk.write(desk.seats[order.seat], "receipt", "desk/left_behind", lines=lines)


def spared_by_undo(desk: Desk, undone: Turn) -> list[Reading]:
    """Those of the open turn for rounds that began before the last one closed.

    What a player of the undone rounds has ordered since may rest on where those had left them.
    """
    waiting = slots(desk, [one for one in desk.rounds if one.first_turn > undone.number])
    moved = {seat for one in desk.played(undone.number) for seat in one.seats}
    return [
        one
        for one in desk.readings()
        if (one.seat, one.slot) in waiting
        and not (one.seat in moved and given_at(one) > (undone.closed_at or desk.now))
    ]


def rounds_spared(desk: Desk, undone: Turn) -> list[Round]:
    return [one for one in desk.rounds if one.first_turn <= undone.number]


def keep_receipts(desk: Desk, undone: Turn, spared: Collection[Reading]) -> list[Round]:
    """They go back with the orders that an undo spares. Returns the rounds that lose any."""
    older = {one.id: one for one in rounds_spared(desk, undone)}
    void = {one.entry_id for one in desk.readings()} - {one.entry_id for one in spared}
    filed = desk.session.scalars(select(Receipt).filter_by(turn_id=desk.turn.id)).all()
    for receipt in filed:
        if receipt.round_id in older and receipt.entry_id not in void:
            receipt.turn_id = undone.id
    losing = {receipt.round_id for receipt in filed if receipt.entry_id in void}
    return [one for id_, one in older.items() if id_ in losing]
