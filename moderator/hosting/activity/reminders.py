"""Reminds players of a deadline. Who is reminded, and of what, rests on the thread alone."""

from moderator.engine.orders import QUESTION, VOTE, standing
from moderator.hosting.activity import presence
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk, order_of
from moderator.hosting.outgoing import REMINDER


def send_due(desk: Desk) -> None:
    before = desk.options.attendance.remind_before
    if before is None or not deadlines.is_running(desk):
        return
    turn = desk.turn
    due = turn.deadline - before
    # After an extension, only if the last reminder has had time to be forgotten.
    is_fresh = turn.opened_at >= due or (turn.reminded_at and turn.reminded_at > due - before)
    is_too_late = desk.now > turn.deadline - before / 10
    if desk.now < due or is_fresh or is_too_late or not deadlines.is_announced(desk):
        return
    turn.reminded_at = desk.now
    acted = _seen_to_act(desk)
    minimum = 0 if presence.is_quiet(desk, turn) else desk.options.attendance.post_minimum or 0
    posts = presence.posts(desk, turn.opened_at)
    for player in presence.living(desk):
        owed = max(minimum - posts[player.account_id], 0)
        if (owed or player.seat not in acted) and not presence.is_away(desk, player):
            desk.write(
                player,
                REMINDER,
                "desk/reminder",
                turn=turn.number,
                deadline=turn.deadline,
                has_acted=player.seat in acted,
                posts_owed=owed,
            )


def _seen_to_act(desk: Desk) -> set[str]:
    """By a vote in the day, or an order with a public receipt. At night, nobody is."""
    if desk.phase.kind == "day":
        return {order.seat for order in desk.orders() if order.slot == VOTE}
    if not desk.ruleset.answers_in_thread:
        return set()
    posted = [
        order_of(reading)
        for reading in desk.readings()
        if reading.entry.kind in ("post", "edit") and reading.entry.thread is None
    ]
    return {order.seat for order in standing(posted) if order.slot not in (QUESTION, VOTE)}
