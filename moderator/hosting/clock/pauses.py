"""Stops a game's clock, and starts it again. Orders are still taken meanwhile."""

from datetime import datetime, timedelta

from moderator.hosting import journal
from moderator.hosting.authority import BOT
from moderator.hosting.clock import deadlines, extending, moments
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined


def pause(desk: Desk, until: datetime | None) -> None:
    """Of a game that is paused already, it changes the end of the pause."""
    game, turn = desk.game, desk.turn
    if game.paused_at and until == game.resumes_at:
        raise Declined(f"{game.name} is paused already; to go on: mod game resume")
    game.paused_at, game.resumes_at = game.paused_at or deadlines.commanded_at(desk), until
    journal.record_command(desk, "game pause" + (f" until {moments.stamp(until)}" if until else ""))
    deadline = deadline_if_resumed(desk, until or desk.now)
    body = desk.render(
        "desk/pause", turn=turn.number, until=until, deadline=deadline, left=_time_left(desk)
    )
    desk.post("pause", body)


def resume(desk: Desk, deadline: datetime | None = None) -> datetime | None:
    """Returns the deadline, or None if the turn has ended and is only waiting to be closed."""
    game, turn = desk.game, desk.turn
    if game.paused_at is None:
        raise Declined(f"{game.name} is not paused")
    start = _restart(desk, deadlines.commanded_at(desk))
    if deadline:
        extending.check_movable(desk)
        extending.check_ahead(desk, deadline)
    if deadline := deadline or deadline_if_resumed(desk, start):
        turn.held_until = None
    elif turn.held_until:
        turn.held_until += start - deadlines.stopped_at(desk)
        # The players will need the time that was left, if a host takes their majority away.
        turn.deadline = _postponed(desk, start) or turn.deadline
    _start_clock(desk, start, deadline)
    journal.record_command(
        desk, "game resume" + (f" until {moments.stamp(deadline)}" if deadline else "")
    )
    body = desk.render("desk/resumption", turn=turn.number, deadline=deadline)
    desk.post(deadlines.extension_label(turn), body)
    return deadline


def keep_up(desk: Desk) -> None:
    """Ends a pause whose time has come."""
    game, by = desk.game, desk.by
    if game.stage == "playing" and game.resumes_at and game.resumes_at <= desk.now:
        desk.by = BOT
        resume(desk)
        desk.by = by


def stop(desk: Desk) -> None:
    """Pause with no end and no post, for a turn that is reopened."""
    lift(desk)
    desk.game.paused_at = desk.now


def lift(desk: Desk) -> None:
    """End any pause with no post, for a turn that is being closed."""
    if desk.game.paused_at:
        _start_clock(desk, desk.now, None)


def standing(desk: Desk) -> str:
    """The open turn's clock, for a host."""
    game, turn, phase = desk.game, desk.turn, str(desk.phase).capitalize()
    if not game.paused_at:
        if turn.held_until:
            return f"{phase} waits for approval until {extending.shown(desk, turn.held_until)}."
        return f"{phase} ends on {extending.shown(desk, turn.deadline)}."
    until = extending.shown(desk, game.resumes_at) if game.resumes_at else "you resume it"
    deadline = deadline_if_resumed(desk, game.resumes_at or desk.now)
    if deadline is None:
        rest = "has ended"
    elif game.resumes_at:
        rest = f"will end on {moments.named(deadline, desk.options.zone)}"
    else:
        rest = f"will then have {moments.left(_time_left(desk))} left"
    return f"{game.name} is paused until {until}. {phase} {rest}."


def deadline_if_resumed(desk: Desk, start: datetime) -> datetime | None:
    """With the time that was left, or a whole turn's if it was undone. None if it has ended."""
    turn = desk.turn
    if turn.reopened_to == "hosts" or deadlines.deciding(desk):
        return None
    deadline = _postponed(desk, start)
    if deadline is None and turn.reopened_to and not turn.held_until:
        return deadlines.timed_from(desk, turn.number, start)
    return deadline


def _postponed(desk: Desk, start: datetime) -> datetime | None:
    """The deadline, if it had not passed when the clock stopped."""
    turn, stopped = desk.turn, deadlines.stopped_at(desk)
    if turn.deadline <= stopped:
        return None
    schedule = deadlines.schedule(desk, turn.number)
    return deadlines.as_printed(schedule.postponed(turn.deadline, stopped, start), schedule.length)


def _time_left(desk: Desk) -> timedelta:
    stopped, schedule = deadlines.stopped_at(desk), deadlines.schedule(desk, desk.turn.number)
    deadline = deadline_if_resumed(desk, stopped) or stopped
    return schedule.between(stopped, deadline) or deadline - stopped


def _restart(desk: Desk, asked_at: datetime) -> datetime:
    """If the daemon was down for over half of the time left, it runs from when players hear."""
    start = max(min(asked_at, desk.game.resumes_at or asked_at), deadlines.stopped_at(desk))
    deadline = deadline_if_resumed(desk, start)
    return desk.now if deadline and deadline - desk.now < desk.now - start else start


def _start_clock(desk: Desk, start: datetime, deadline: datetime | None) -> None:
    game = desk.game
    assert game.paused_at
    deadlines.note_lull(game, game.paused_at, start)
    game.paused_at = game.resumes_at = None
    if deadline:
        desk.turn.deadline = deadline
