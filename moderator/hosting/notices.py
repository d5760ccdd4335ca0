"""Tells someone that what they sent has changed nothing, and why."""

from datetime import timedelta
from typing import Any

from sqlalchemy import func, select

from moderator.hosting import journal
from moderator.hosting.desk import Desk
from state.tables import Entry, Message

# Each reply costs a flood interval, and two bots could answer each other for ever.
_NOTICES_A_DAY_TO_OUTSIDERS = 2


def notify(desk: Desk, entry: Entry, reason: str, **context: Any) -> None:
    outsider = desk.player(entry.author_id) is None
    if outsider and _notices_today(desk, entry.author_id) >= _NOTICES_A_DAY_TO_OUTSIDERS:
        return
    body = desk.render("notice", reason=reason, url=entry.url, **context)
    desk.tell(journal.author(entry), "notice", body, reason=reason)


def _notices_today(desk: Desk, account_id: str) -> int:
    query = select(func.count()).where(
        Message.game_id == desk.game.id,
        Message.label == "notice",
        Message.recipient_id == account_id,
        Message.created_at > desk.now - timedelta(days=1),
    )
    return desk.session.scalar(query) or 0
