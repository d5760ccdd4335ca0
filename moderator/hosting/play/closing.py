"""What a host can do about the close of a night."""

import logging
from collections.abc import Collection, Sequence
from datetime import timedelta

from moderator.hosting import journal
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.forums.stations import is_practice
from moderator.hosting.outgoing import unsettled
from moderator.hosting.play import approval, midturn, turns
from moderator.hosting.scenes import rounds
from state.tables import Closer, Round

log = logging.getLogger(__name__)

_SAME_MOMENT = timedelta(minutes=1)
_SAME_SITTING = timedelta(hours=1)  # in which a command that was killed may be given again


def close_if_due(desk: Desk, *, asked: bool, scenes: Collection[str] = ()) -> None:
    """After a complete read: do what the host, the deadline or the players have brought about."""
    if desk.game.stage != "playing" or not deadlines.is_announced(desk):
        return
    if asked:
        _close_as_asked(desk, scenes)
    elif not desk.game.paused_at:
        _end_if_due(desk)


def _close_as_asked(desk: Desk, scenes: Collection[str]) -> None:
    """The read since the command may have ended its scene. No other closes in its place."""
    named = [one for one in desk.rounds if one.scene in scenes]
    if not scenes or (named and not _must_wait(desk, named)):
        close(desk, named)


def _must_wait(desk: Desk, named: list[Round]) -> bool:
    return named != desk.due and deadlines.is_for_hosts_alone(desk.turn)


def takes_orders(desk: Desk) -> bool:
    """Whether a close now would cut any player short."""
    turn, last = desk.turn, max(timer.deadline for timer in desk.due or desk.timers)
    if deadlines.is_for_hosts_alone(turn) or midturn.is_decided(desk):
        return False
    return bool(desk.game.paused_at) or (desk.by.at or desk.now) < last


def chosen(desk: Desk, scene: str | None) -> list[Round]:
    """The rounds that a host means to close."""
    named = rounds.named(desk, scene)
    if named and _must_wait(desk, named):
        raise Declined(f"{desk.phase} waits for you, and must be closed first")
    return named


def close(desk: Desk, scenes: Sequence[Round] = ()) -> None:
    """At a host's word, and by default for the scenes that are next. A later order is late."""
    if not deadlines.is_for_hosts_alone(desk.turn):
        rounds.choose(desk, scenes)
    if desk.turn.held_until:
        approve(desk)
    else:
        _close(desk, "host")


def approve(desk: Desk) -> None:
    if desk.turn.reopened_to == "hosts" and not desk.turn.held_until:
        raise Declined(f"{desk.phase} was undone; to publish it again: mod night close")
    if not desk.turn.held_until:
        hint = "it has not ended" if desk.options.approval else "this game's turns need none"
        letter = "; for a letter: mod letters approve ID" * desk.ruleset.has_letters
        raise Declined(f"{desk.phase} does not wait for approval: {hint}{letter}")
    journal.record_command(desk, f"night approve {desk.turn.number}")
    _close(desk, "deadline" if desk.turn.deadline <= desk.now else "host")


def _end_if_due(desk: Desk) -> None:
    turn, wait, decided = desk.turn, desk.options.approval, midturn.is_decided(desk)
    if not turn.held_until:
        if decided or deadlines.is_due(turn, desk.now):
            if wait:
                approval.hold(desk, wait)
            else:
                _close(desk, "deadline")
    elif not decided and desk.now < turn.deadline:
        approval.release(desk)
    elif deadlines.is_due(turn, desk.now) or not wait:
        journal.record_command(desk, f"turn {turn.number} closed without approval")
        _close(desk, "deadline")


def _close(desk: Desk, by: Closer) -> None:
    log.info("%s: closing %s", desk.game.name, desk.phase)
    turn, by = desk.turn, "players" if midturn.is_decided(desk) else by
    turns.close(desk, by)
    turn.held_until = None


def night_meant(desk: Desk, asked: int | None, scene: str | None = None) -> int:
    """The open night, or one that is closed already and must only finish going out.

    A newspaper cannot be unread, so a command that may be a repeat never closes another night.
    """
    if asked is None and _is_no_repeat(desk, scene):
        asked = desk.turn.number
    if desk.game.stage in ("playing", "over") and desk.last_closed is not desk.deal:
        closed = desk.last_closed.number
        if asked is None and (is_going_out(desk) or _has_just_closed(desk) or _is_unheard(desk)):
            return closed
        if asked is not None and desk.deal.number < asked <= closed:
            return asked
    number, phase = desk.turn.number, desk.phase
    if asked not in (None, number):
        unbegun = turn_name(desk, asked or 0)
        raise Declined(f"{unbegun} has not begun; {turn_name(desk, number)} is open")
    if not deadlines.is_announced(desk) or (asked is None and is_going_out(desk)):
        raise Declined(
            f"{phase} cannot close before its players have heard of it; run mod sync, "
            "and see mod outbox list"
        )
    return number


def _is_no_repeat(desk: Desk, scene: str | None) -> bool:
    """Whether it names a scene that the last turn did not play."""
    try:
        named = {one.scene for one in rounds.named(desk, scene)}
    except Declined:  # the last turn may have ended it
        return False
    return bool(named) and named.isdisjoint(
        one.scene for one in desk.played(desk.last_closed.number)
    )


def note_command(desk: Desk, number: int, *, answered: bool) -> None:
    """Call it before a command asks for a close, and again once it has shown what came of that."""
    for turn in desk.turns:
        if turn.number == number and (answered or not turn.closed_at):
            turn.close_asked_at = None if answered else desk.now


def turn_name(desk: Desk, number: int) -> str:
    """For the host, who gives --turn the turn's own number."""
    phase = desk.phase_of(number)
    is_plain = phase.number == number and not (phase.scenes and phase.kind == "round")
    return str(phase) if is_plain else f"{phase} (turn {number})"


def is_going_out(desk: Desk) -> bool:
    """Whether the last turn's posts, roles or reports are unsent, but for closed inboxes."""
    unsent = desk.session.scalars(unsettled().filter_by(game_id=desk.game.id)).all()
    closed = {message.recipient_id for message in unsent if message.failures} - {None}
    labels = {
        deadlines.opening_label(desk, desk.last_closed.number + 1),
        *(one.heralded_by for one in desk.rounds),
        "finale",
        "role",
        "report",
    }
    return any(m.label in labels and m.recipient_id not in closed for m in unsent)


def _is_unheard(desk: Desk) -> bool:
    """Whether a command that asked for the last close was killed before it could say so."""
    asked_at = desk.last_closed.close_asked_at
    return asked_at is not None and desk.now - asked_at < _SAME_SITTING


def _has_just_closed(desk: Desk) -> bool:
    """Whether a host who typed the command as the turn ended has been beaten to it."""
    turn = desk.last_closed
    if desk.by.at and turn.closed_at and desk.by.at < turn.closed_at:
        return True
    # In a rehearsal the host is all of the players, and cannot be surprised by them.
    rivals = ["deadline"] if is_practice(desk.game.station.name) else ["deadline", "players"]
    if turn.closed_by not in rivals or desk.now - (turn.closed_at or desk.now) >= _SAME_MOMENT:
        return False
    return desk.game.stage == "over" or not desk.readings()


def set_editorial(desk: Desk, markup: str) -> str:
    """Returns what to tell the host."""
    desk.turn.editorial = markup or None
    journal.record_command(desk, f"night editorial {desk.turn.number}")
    return f"The newspaper of {desk.phase} {'has your' if markup else 'has no'} editorial."
