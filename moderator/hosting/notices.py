"""Tells someone that what they sent has changed nothing, and why."""

from datetime import timedelta
from typing import Any

from sqlalchemy import func, select

from moderator.hosting import journal
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk
from moderator.hosting.seats import holders
from scrapers.forum import Account
from state.tables import Entry, Message, Player, Reading

# Each reply costs a flood interval, and two bots could answer each other for ever.
_NOTICES_A_DAY_TO_OUTSIDERS = 2


def notify(desk: Desk, entry: Entry, reason: str, **context: Any) -> None:
    player = _concerned(desk, entry)
    to = Account(player.account_id, player.name) if player else journal.author(entry)
    part = _part_of(desk, to.id)
    is_outside = part in ("outsider", "replaced")
    if is_outside and _notices_today(desk, to.id) >= _NOTICES_A_DAY_TO_OUTSIDERS:
        return
    if reason == "outsider":
        reason = part
    body = desk.render("notice", reason=reason, url=entry.url, **context)
    desk.tell(to, "notice", body, reason=reason)


def why_closed(desk: Desk, otherwise: str) -> str:
    """The reason to give for what was not on time."""
    if not deadlines.is_shut(desk):
        return otherwise
    return "reopened" if desk.turn.reopened_to == "hosts" else "held"


def _concerned(desk: Desk, entry: Entry) -> Player | None:
    """Whoever now holds the seat for which something was said, by its player or by the host."""
    if entry.kind == "command":
        seat = desk.session.scalar(select(Reading.seat).filter_by(entry_id=entry.id).limit(1))
        return desk.seats.get(seat or "")
    if entry.kind == "message" and holders.has_left(desk, entry.author_id):
        return None
    player = holders.speaker(desk, entry)
    return None if player is None or holders.is_vacant(player.account_id) else player


def _part_of(desk: Desk, account_id: str) -> str:
    if desk.player(account_id):
        return "not_yet_seated"  # or it would have been taken as a player's
    if desk.host(account_id):
        return "host"
    if any(reserve.account_id == account_id for reserve in desk.game.reserves):
        return "reserve"
    return "replaced" if holders.has_left(desk, account_id) else "outsider"


def _notices_today(desk: Desk, account_id: str) -> int:
    query = select(func.count()).where(
        Message.game_id == desk.game.id,
        Message.label == "notice",
        Message.recipient_id == account_id,
        Message.created_at > desk.now - timedelta(days=1),
    )
    return desk.session.scalar(query) or 0
