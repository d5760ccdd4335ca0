"""Which post a message is to be written over, and whether the forum still allows that."""

from datetime import timedelta

from sqlalchemy import func, select

from moderator.hosting.outgoing import FRONT_PAGE, is_in
from scrapers.errors import Refused
from scrapers.forum import Forum
from state.store import Store
from state.tables import Message

_TIME_TO_EDIT = timedelta(seconds=30)


async def target(store: Store, forum: Forum, message: Message) -> str | None:
    """None if it is to be posted anew. Raises `Refused` for the opening post, which cannot be."""
    is_front_page = message.label == FRONT_PAGE
    post_id = message.post_id if is_front_page else _earlier_version(store, message)
    if post_id is None or not await _is_too_old(store, forum, message, post_id):
        return post_id
    if is_front_page:
        raise Refused(f"Posts can be edited for only {forum.limits.edit_minutes} minutes.")
    return None


def _earlier_version(store: Store, message: Message) -> str | None:
    """The latest with its label, unless that went in parts, which would not match."""
    if not (message.revises and message.game):
        return None
    query = select(Message.post_id, Message.parts_sent).filter_by(
        game_id=message.game_id, label=message.label, status="sent"
    )
    query = query.where(is_in(message.game)).order_by(Message.id.desc()).limit(1)
    with store.transaction() as session:
        latest = session.execute(query).first()
    return latest.post_id if latest and latest.parts_sent <= 1 else None


async def _is_too_old(store: Store, forum: Forum, message: Message, post_id: str) -> bool:
    minutes = forum.limits.edit_minutes
    if not minutes:
        return minutes == 0
    query = select(func.min(Message.tried_at))
    query = query.filter_by(game_id=message.game_id, post_id=post_id, status="sent")
    with store.transaction() as session:
        posted_at = session.scalar(query)
    now = await forum.clock()
    return now + _TIME_TO_EDIT > (posted_at or now) + timedelta(minutes=minutes)
