"""What happens before a deadline: orders that act at once, and turns that end early."""

from moderator.engine.events import private, public
from moderator.engine.orders import VOTE
from moderator.hosting import deadlines
from moderator.hosting.desk import Desk, order_of
from moderator.hosting.notices import notify


def announce(desk: Desk) -> bool:
    """Publish what has acted at once since the last call. Returns whether anything has.

    It waits until the inbox and the threads have all been read, so that what was sent first acts
    first, wherever it was sent.
    """
    sitting, last, anything = desk.sitting(), deadlines.deciding(desk), False
    for reading in desk.readings():
        events = sitting.take([order_of(reading)])
        if events and not reading.announced:
            reading.announced = anything = True
            for seat in (None, *desk.seats):
                if told := public(events) if seat is None else private(events, seat):
                    view = desk.ruleset.view(sitting.state, seat)
                    turn = desk.turn.number
                    body = desk.render_game(
                        "bulletin", turn=turn, view=view, events=told, seat=seat
                    )
                    if seat is None:
                        desk.post("bulletin", body)
                    else:
                        desk.tell(desk.seats[seat], "bulletin", body, turn=turn)
        if reading is last:
            break
    return anything


def cut_short(desk: Desk) -> None:
    """Where the players have ended the turn, that is its deadline, and later orders are late."""
    last = deadlines.deciding(desk)
    if last is None:
        return
    readings = desk.readings()
    timely = readings[: readings.index(last) + 1]
    desk.turn.deadline = max(reading.entry.changed_at for reading in timely)
    late = [r for r in readings[len(timely) :] if r.entry is not last.entry and not r.announced]
    for reading in late:
        reading.void = True
    for entry, slot in {reading.entry: reading.slot for reading in late}.items():
        notify(desk, entry, "after_deciding_vote" if slot == VOTE else "late_order")
