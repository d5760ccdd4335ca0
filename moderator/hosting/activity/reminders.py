"""Reminds players of a deadline. Who is reminded, and of what, rests on the thread alone."""

from datetime import timedelta

from moderator.engine.orders import QUESTION, VOTE, standing
from moderator.hosting.activity import presence
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk, Timer, order_of
from moderator.hosting.outgoing import REMINDER
from moderator.hosting.scenes import rounds


def send_due(desk: Desk) -> None:
    if before := desk.options.attendance.remind_before:
        for timer in deadlines.running(desk):
            with desk.focus(timer):
                _remind(desk, timer, before)


def _remind(desk: Desk, timer: Timer, before: timedelta) -> None:
    turn, due = desk.turn, timer.deadline - before
    # After an extension, only if the last reminder has had time to be forgotten.
    is_fresh = timer.opened_at >= due or (timer.reminded_at and timer.reminded_at > due - before)
    is_too_late = desk.now > timer.deadline - before / 10
    if desk.now < due or is_fresh or is_too_late or not deadlines.is_announced(desk):
        return
    timer.reminded_at = desk.now
    acted = _seen_to_act(desk)
    minimum = 0 if presence.is_quiet(desk, turn) else desk.options.attendance.post_minimum or 0
    posts = presence.posts(desk, timer.opened_at)
    for player in presence.living(desk):
        if desk.round_of(player.seat) is not desk.round:
            continue
        owed = max(minimum - posts[player.account_id], 0)
        if (owed or player.seat not in acted) and not presence.is_away(desk, player):
            desk.write(
                player,
                REMINDER,
                "desk/reminder",
                turn=turn.number,
                deadline=timer.deadline,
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
    given = rounds.belonging(desk, standing(posted))
    return {order.seat for order in given if order.slot not in (QUESTION, VOTE)}
