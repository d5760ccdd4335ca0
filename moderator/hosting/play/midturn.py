"""What happens before a deadline: orders that act at once, and turns that end early."""

from collections.abc import Sequence
from typing import Any

from moderator.engine.events import Event, private, public
from moderator.engine.orders import HOST, VOTE, Order
from moderator.hosting import replies
from moderator.hosting.clock import deadlines
from moderator.hosting.corrections import lapsing
from moderator.hosting.desk import Desk, order_of
from moderator.hosting.mail import questions
from moderator.hosting.notices import notify
from moderator.hosting.scenes import posts, rounds
from moderator.hosting.voting import vote_history


def announce(desk: Desk) -> bool:
    """Publish what has acted at once since the last call. Returns whether anything has.

    It waits until the inbox and the threads have all been read, so that what was sent first acts
    first, wherever it was sent.
    """
    lapsing.sweep(desk)
    sitting, last, anything = desk.sitting(), deadlines.deciding(desk), False
    for reading in desk.readings():
        order, before = order_of(reading), sitting.state
        events = sitting.take([order])
        if desk.ruleset.acts_at_once(order) and not reading.announced:
            if events or sitting.state != before:
                reading.announced = anything = True
                with desk.focus(rounds.of(desk, before, order)):
                    publish(desk, events, sitting.state)
            else:  # it was accepted while an earlier one lay unread, and must not take its slot
                reading.void = True
                if reading.seat != HOST:
                    notify(desk, reading.entry, "overtaken")
        if reading is last:
            break
    if anything:
        posts.keep_up(desk)
    return anything


def is_decided(desk: Desk) -> bool:
    return desk.game.stage == "playing" and deadlines.deciding(desk) is not None


def final_orders(desk: Desk) -> list[Order]:
    """Where the players have ended the turn, that is its deadline, and later orders are late."""
    last = deadlines.deciding(desk)
    if last is None:
        return desk.orders()
    readings = desk.readings()
    desk.turn.deadline = deadlines.decided_at(desk, last)
    late = readings[readings.index(last) + 1 :]
    for reading in late:
        reading.void = True
    for entry, slot in {reading.entry: reading.slot for reading in late}.items():
        with replies.caused_by(desk, entry.author_id):
            notify(desk, entry, "after_deciding_vote" if slot == VOTE else "late_order")
    return _with_guesses_deferred(desk)


def _with_guesses_deferred(desk: Desk) -> list[Order]:
    """A guess that would have ended the day sooner goes after the vote that did end it."""
    orders, state = desk.orders(), desk.state_at()
    votes = vote_history.standing(vote_history.history(desk)).values()
    deferred = [order_of(vote.reading) for vote in votes if vote.is_guess]
    for guess in list(deferred):
        sooner = [order for order in orders[:-1] if order == guess or order not in deferred]
        if not desk.ruleset.is_over(state, sooner):
            deferred.remove(guess)
    return [order for order in orders if order not in deferred] + deferred


def publish(desk: Desk, events: Sequence[Event], state: Any) -> None:
    questions.take_referrals(desk, events)
    turn = desk.turn.number
    for seat in (None, *desk.seats):
        if told := public(events) if seat is None else private(events, seat):
            view = desk.ruleset.view(state, seat)
            body = desk.render_game("bulletin", turn=turn, view=view, events=told, seat=seat)
            if seat is None:
                desk.post("bulletin", body)
            else:
                desk.tell(desk.seats[seat], "bulletin", body, turn=turn)
