"""What a host can do about the close of a night."""

import logging
from datetime import timedelta

from sqlalchemy import func, select

from moderator.hosting import deadlines, journal, midturn, turns
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.outgoing import unsettled
from moderator.hosting.stations import is_practice
from scrapers.bbcode import from_bbcode
from state.tables import Message

log = logging.getLogger(__name__)

_SAME_MOMENT = timedelta(minutes=1)


def close_if_due(desk: Desk, *, asked: bool) -> None:
    """After a complete read: do what the host, the deadline or the players have brought about."""
    if desk.game.stage != "playing" or not deadlines.is_announced(desk):
        return
    if desk.game.paused_at and not asked:
        return
    decided = midturn.is_decided(desk)
    if decided or asked or deadlines.is_due(desk.turn, desk.now):
        log.info("%s: closing %s", desk.game.name, desk.phase)
        turns.close(desk, "players" if decided else "host" if asked else "deadline")


def night_meant(desk: Desk, asked: int | None) -> int:
    """The open night, or one that is closed already and must only finish going out.

    There is no taking a close back, so a command that may be a repeat never closes another night.
    """
    if desk.game.stage in ("playing", "over") and (closed := desk.last_closed.number):
        if asked is None and (_is_going_out(desk) or _has_just_closed(desk)):
            return closed
        if asked is not None and 0 < asked <= closed:
            return asked
    number, phase = desk.turn.number, desk.phase
    if asked not in (None, number):
        unbegun = turn_name(desk, asked or 0)
        raise Declined(f"{unbegun} has not begun; {turn_name(desk, number)} is open")
    if not deadlines.is_announced(desk) or (asked is None and _is_going_out(desk)):
        raise Declined(
            f"{phase} cannot close before its players have heard of it; run mod sync, "
            "and see mod outbox list"
        )
    return number


def turn_name(desk: Desk, number: int) -> str:
    """For the host, who gives --turn the turn's own number."""
    phase = desk.ruleset.phase(number)
    return str(phase) if phase.number == number else f"{phase} (turn {number})"


def _is_going_out(desk: Desk) -> bool:
    """Whether the last turn's posts, roles or reports are unsent, but for closed inboxes."""
    unsent = desk.session.scalars(unsettled().filter_by(game_id=desk.game.id)).all()
    closed = {message.recipient_id for message in unsent if message.failures} - {None}
    labels = {
        deadlines.opening_label(desk, desk.last_closed.number + 1),
        "finale",
        "role",
        "report",
    }
    return any(m.label in labels and m.recipient_id not in closed for m in unsent)


def _has_just_closed(desk: Desk) -> bool:
    """Whether a host who typed the command as the turn ended has been beaten to it."""
    turn = desk.last_closed
    # In a rehearsal the host is all of the players, and cannot be surprised by them.
    rivals = ["deadline"] if is_practice(desk.game.station.name) else ["deadline", "players"]
    if turn.closed_by not in rivals or desk.now - (turn.closed_at or desk.now) >= _SAME_MOMENT:
        return False
    return desk.game.stage == "over" or not desk.readings()


def preview(desk: Desk) -> list[tuple[str, str]]:
    """The heading and body of each message that a close would send. Nothing is changed."""
    last = desk.session.scalar(select(func.max(Message.id)))
    rehearsal = desk.session.begin_nested()
    try:
        turns.close(Desk(desk.home, desk.session, desk.game, desk.now), "host")
        sent = desk.session.scalars(select(Message).where(Message.id > last).order_by(Message.id))
        return [(f"{m.label} to {m.recipient_name or 'the thread'}", m.body) for m in sent]
    finally:
        rehearsal.rollback()


def set_editorial(desk: Desk, bbcode: str) -> None:
    desk.turn.editorial = from_bbcode(bbcode.strip()) or None
    journal.record_command(desk, f"night editorial {desk.turn.number}")
