"""A host's changes to the open turn's deadline."""

from datetime import datetime, timedelta

from moderator.hosting import journal
from moderator.hosting.clock import deadlines, moments
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.scenes import rounds


def extend(desk: Desk, text: str) -> None:
    """A length is added to the deadline or, if that has passed, to the present."""
    if desk.game.paused_at:
        _extend_paused(desk, text)
    else:
        start = max(desk.timer.deadline, deadlines.commanded_at(desk))
        _move(desk, deadline_meant(desk, text, start), text)


def set_deadline(desk: Desk, text: str) -> None:
    """A length runs from the present."""
    if desk.game.paused_at:
        raise _paused(desk)
    _move(desk, deadline_meant(desk, text, deadlines.commanded_at(desk)), text)


def deadline_meant(desk: Desk, text: str, start: datetime) -> datetime:
    """A length is added to `start`, and a day with no hour takes the present deadline's."""
    schedule, length = desk.schedule(desk.turn.number), moments.length(text)
    if length and length > timedelta() and schedule.skips_weekends:
        moment = schedule.add(start, length)
    else:
        base = start if length and length > timedelta() else desk.timer.deadline
        moment = moments.read(text, deadlines.commanded_at(desk), desk.options.zone, base=base)
    return deadlines.as_printed(moment, schedule.length)


def check_movable(desk: Desk) -> None:
    """That players could use the time."""
    if desk.turn.reopened_to == "hosts" and deadlines.is_to_be_played(desk):
        raise Declined(
            f"{desk.phase} was undone, and its players have seen their luck, so only a host may "
            "change an order, with mod order set; to reopen it to all: mod night close, and then "
            "mod night undo --fresh-dice"
        )
    if deadlines.deciding(desk):
        raise Declined(
            f"{desk.phase} has been ended by its players, and no deadline would reopen it; first "
            "take back what ended it, with mod votes strike or mod order cancel"
        )


def check_ahead(desk: Desk, deadline: datetime) -> None:
    """For a command that was read late, and would take players' time away unannounced."""
    if deadline <= desk.now:
        raise Declined(f"the new deadline passed before the bot read this: {shown(desk, deadline)}")


def shown(desk: Desk, moment: datetime) -> str:
    return moments.shown(moment, desk.options.zone, desk.now)


def _move(desk: Desk, deadline: datetime, text: str) -> None:
    turn, timer = desk.turn, desk.timer
    _check_same_turn(desk)
    check_movable(desk)
    if deadline == timer.deadline:
        raise Declined(f"{desk.phase} ends then already: {shown(desk, deadline)}")
    if is_sooner := deadline < timer.deadline:
        check_ahead(desk, deadline)
        _confirm(desk, deadline, text)
    was_over = timer.deadline < deadlines.commanded_at(desk) or deadlines.is_shut(desk)
    deadlines.end_hold(desk)
    deadlines.put(desk, deadline)
    which = f"{turn.number}{rounds.flag(desk)}"
    journal.record_command(desk, f"night deadline {which}: {moments.stamp(deadline)}")
    cause = "shortened" if is_sooner else "reopened" if was_over else "host"
    deadlines.announce(desk, cause)


def _extend_paused(desk: Desk, text: str) -> None:
    turn, timer, length = desk.turn, desk.timer, moments.length(text)
    check_movable(desk)
    stopped = deadlines.stopped_at(desk)
    if not length or length < timedelta() or timer.deadline <= stopped:
        raise _paused(desk)
    deadlines.put(desk, desk.schedule(turn.number).add(timer.deadline, length))
    which = f"{turn.number}{rounds.flag(desk)}"
    journal.record_command(desk, f"night extend {which} by {moments.left(length)}")
    body = desk.render("desk/longer_after_pause", turn=turn.number, length=length)
    desk.post(deadlines.extension_label(timer), body)


def _paused(desk: Desk) -> Declined:
    return Declined(
        f"{desk.game.name} is paused; give the deadline as you resume, "
        'like: mod game resume "until Friday 21:00"'
    )


def _confirm(desk: Desk, deadline: datetime, text: str) -> None:
    """The question must read the same when the answer comes, though "in 2h" has moved by then."""
    zone, length = desk.options.zone, moments.length(text, from_now=True)
    old, new = moments.named(desk.timer.deadline, zone), f"on {moments.named(deadline, zone)}"
    if length and length > timedelta():
        new = f"{moments.left(length)} from now"
    desk.by.confirm(f"Cut {desk.phase} short, to end {new} instead of on {old}?")


def _check_same_turn(desk: Desk) -> None:
    """A host who wrote just as one turn closed did not mean the next."""
    last = desk.last_closed
    if last.closed_by != "host" and deadlines.commanded_at(desk) < desk.timer.opened_at:
        raise Declined(
            f"{desk.phase_of(last.number)} closed before the bot read this; send undo to "
            f"take that back, or send this again if you mean {desk.phase}"
        )
