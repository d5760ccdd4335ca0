"""Stops a game's clock, and starts it again. Orders are still taken meanwhile."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from moderator.engine.events import Json
from moderator.hosting import journal
from moderator.hosting.authority import BOT
from moderator.hosting.clock import deadlines, extending, moments
from moderator.hosting.desk import Desk, Timer
from moderator.hosting.errors import Declined
from moderator.hosting.sentences import opening


def pause(desk: Desk, until: datetime | None) -> None:
    """Of a game that is paused already, it changes the end of the pause."""
    game, turn = desk.game, desk.turn
    if game.paused_at and until == game.resumes_at:
        raise Declined(f"{game.name} is paused already; to go on: mod game resume")
    game.paused_at, game.resumes_at = game.paused_at or deadlines.commanded_at(desk), until
    journal.record_command(desk, "game pause" + (f" until {moments.stamp(until)}" if until else ""))
    clocks = []
    for timer in desk.timers:
        with desk.focus(timer):
            deadline = deadline_if_resumed(desk, until or desk.now)
            clocks.append(_clock(desk, deadline) | {"left": _time_left(desk)})
    template = "desk/scenes_paused" if desk.rounds else "desk/pause"
    body = desk.render(template, turn=turn.number, until=until, clocks=clocks, **clocks[0])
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
    meant = desk.timer
    clocks = _postpone(desk, [timer for timer in desk.timers if timer is not meant], start)
    with desk.focus(meant):
        deadline = _resume(desk, start, deadline)
        clocks.insert(0, _clock(desk, deadline))
    _start_clock(desk, start)
    journal.record_command(
        desk, "game resume" + (f" until {moments.stamp(deadline)}" if deadline else "")
    )
    template = "desk/scenes_resumed" if desk.rounds else "desk/resumption"
    body = desk.render(template, turn=turn.number, deadline=deadline, clocks=clocks)
    desk.post(deadlines.extension_label(meant), body)
    return deadline


def _resume(desk: Desk, start: datetime, deadline: datetime | None) -> datetime | None:
    turn = desk.turn
    if deadline := deadline or deadline_if_resumed(desk, start):
        deadlines.end_hold(desk)
        deadlines.put(desk, deadline)
    elif turn.held_until and deadlines.is_to_be_played(desk):
        turn.held_until += start - deadlines.stopped_at(desk)
        # The players will need the time that was left, if a host takes their majority away.
        deadlines.put(desk, _postponed(desk, start) or desk.timer.deadline)
    return deadline


def _postpone(desk: Desk, timers: Iterable[Timer], start: datetime) -> list[Json]:
    clocks = []
    for timer in timers:
        with desk.focus(timer):
            if deadline := deadline_if_resumed(desk, start):
                deadlines.put(desk, deadline)
            clocks.append(_clock(desk, deadline))
    return clocks


def clocks(desk: Desk) -> list[Json]:
    """Each as it stands. In a pause, none has a deadline."""
    found = []
    for timer in desk.timers:
        with desk.focus(timer):
            found.append(_clock(desk, None if desk.game.paused_at else timer.deadline))
    return found


def _clock(desk: Desk, deadline: datetime | None) -> Json:
    return {"moment": desk.phase_of(desk.turn.number, desk.options.language), "deadline": deadline}


def keep_up(desk: Desk) -> None:
    """Ends a pause whose time has come."""
    game, by = desk.game, desk.by
    if game.stage == "playing" and game.resumes_at and game.resumes_at <= desk.now:
        desk.by = BOT
        resume(desk)
        desk.by = by


def stop(desk: Desk) -> None:
    """Pause with no end and no post, for a turn that is reopened."""
    lift(desk, sparing=[one for one in desk.rounds if not one.reopened_at])
    desk.game.paused_at = desk.now


def lift(desk: Desk, sparing: Iterable[Timer] = ()) -> list[Json]:
    """End any pause with no post, for a turn that is being closed.

    The rounds that it is `sparing` get back the time that they stood still. Returns their clocks.
    """
    if not desk.game.paused_at:
        return []
    clocks = _postpone(desk, sparing, desk.now)
    _start_clock(desk, desk.now)
    return clocks


def standing(desk: Desk) -> str:
    """The open turn's clock, or that of each scene, for a host."""
    game, sentences = desk.game, []
    if game.paused_at:
        until = extending.shown(desk, game.resumes_at) if game.resumes_at else "you resume it"
        sentences.append(f"{game.name} is paused until {until}.")
    for timer in sorted(desk.timers, key=lambda timer: timer.deadline):
        with desk.focus(timer):
            sentences.append(_standing(desk))
    return ("\n" if desk.rounds else " ").join(sentences)


def _standing(desk: Desk) -> str:
    game, turn, phase = desk.game, desk.turn, opening(desk.phase)
    if not game.paused_at:
        if turn.held_until and deadlines.is_to_be_played(desk):
            return f"{phase} waits for approval until {extending.shown(desk, turn.held_until)}."
        return f"{phase} ends on {extending.shown(desk, desk.timer.deadline)}."
    deadline = deadline_if_resumed(desk, game.resumes_at or desk.now)
    if deadline is None:
        rest = "has ended"
    elif game.resumes_at:
        rest = f"will end on {moments.named(deadline, desk.options.zone)}"
    else:
        rest = f"will then have {moments.left(_time_left(desk))} left"
    return f"{phase} {rest}."


def deadline_if_resumed(desk: Desk, start: datetime) -> datetime | None:
    """With the time that was left, or a whole turn's if it was undone. None if it has ended."""
    turn, is_played = desk.turn, deadlines.is_to_be_played(desk)
    if (turn.reopened_to == "hosts" and is_played) or deadlines.deciding(desk):
        return None
    deadline = _postponed(desk, start)
    if deadline is None and desk.timer.reopened_at and not (turn.held_until and is_played):
        return deadlines.timed_from(desk, turn.number, start)
    return deadline


def _postponed(desk: Desk, start: datetime) -> datetime | None:
    """The deadline, if it had not passed when the clock stopped."""
    deadline, stopped = desk.timer.deadline, deadlines.stopped_at(desk)
    if deadline <= stopped:
        return None
    schedule = desk.schedule(desk.turn.number)
    return deadlines.as_printed(schedule.postponed(deadline, stopped, start), schedule.length)


def _time_left(desk: Desk) -> timedelta:
    stopped, schedule = deadlines.stopped_at(desk), desk.schedule(desk.turn.number)
    deadline = deadline_if_resumed(desk, stopped) or stopped
    return schedule.between(stopped, deadline) or deadline - stopped


def _restart(desk: Desk, asked_at: datetime) -> datetime:
    """If the daemon was down for over half of the time left, it runs from when players hear."""
    start = max(min(asked_at, desk.game.resumes_at or asked_at), deadlines.stopped_at(desk))
    deadline = deadline_if_resumed(desk, start)
    return desk.now if deadline and deadline - desk.now < desk.now - start else start


def _start_clock(desk: Desk, start: datetime) -> None:
    game = desk.game
    assert game.paused_at
    deadlines.note_lull(game, game.paused_at, start)
    game.paused_at = game.resumes_at = None
