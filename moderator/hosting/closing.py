"""What a host can do about the close of a night."""

from datetime import timedelta

from sqlalchemy import func, select

from moderator.hosting import deadlines, journal, turns
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from scrapers.bbcode import from_bbcode
from state.tables import Message

_SAME_MOMENT = timedelta(minutes=1)


def night_meant(desk: Desk, asked: int | None) -> int:
    """The open night, or one that is closed already and must only finish going out."""
    if asked is not None:
        if desk.game.stage != "signups" and 0 < asked <= desk.last_closed.number:
            return asked
        if asked != desk.turn.number:
            raise Declined(f"night {asked} has not begun; night {desk.turn.number} is open")
        return asked
    turn, previous = desk.turn, desk.last_closed
    if previous.number and not deadlines.is_announced(desk):
        return previous.number
    # A host who types the command just as the deadline passes must not lose the next night too.
    just_closed = previous.closed_by == "deadline" and desk.now - turn.opened_at < _SAME_MOMENT
    return previous.number if just_closed and not desk.readings() else turn.number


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
