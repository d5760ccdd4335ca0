"""What a round asks the database. No answer takes longer as the journal and the outbox grow."""

from datetime import datetime, timedelta

from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session

from moderator.hosting.outgoing import INCIDENTAL, UNSETTLED, is_headline
from state.tables import LIVE, Entry, Game, Message, Turn

LAST_WORD = timedelta(days=1)
"""In which a host can still undo a game's end by private message."""


def games(session: Session, station_id: int, now: datetime) -> list[tuple[Game, bool]]:
    """The live ones, and any with a message to answer or one that is stuck.

    With each comes whether it has mail: a message to answer, or an answer that is held back.
    """
    mail = select(Entry.id).where(
        Entry.game_id == Game.id, Entry.kind == "message", Entry.id > Game.last_message_id
    )
    stuck = select(Message.game_id).where(
        Message.station_id == station_id,
        Message.status.in_(UNSETTLED),
        Message.tried_at > now - LAST_WORD,
    )
    wanted = or_(Game.stage.in_(LIVE), mail.exists(), Game.id.in_(stuck))
    held = select(Message.game_id).filter_by(station_id=station_id, status="held")
    query = select(Game, or_(mail.exists(), Game.id.in_(held)))
    query = query.where(Game.station_id == station_id, wanted)
    return [(game, has_mail) for game, has_mail in session.execute(query.order_by(Game.id))]


def ends(session: Session, station_id: int) -> dict[int, datetime]:
    """When each open turn is to close, by game, but for those that are paused."""
    query = select(Game.id, func.coalesce(Turn.held_until, Turn.deadline)).join(Turn)
    query = query.where(Game.station_id == station_id, Game.stage == "playing")
    query = query.where(Turn.closed_at.is_(None), Game.paused_at.is_(None))
    return dict(session.execute(query).all())


def has_newspaper_ready(session: Session, station_id: int) -> bool:
    """Whether one is unsent, and no post of its game's has met with trouble."""
    query = select(Message.game_id, Message.label, Message.status, Message.error)
    query = query.filter_by(station_id=station_id, recipient_id=None, revises=False)
    query = query.where(Message.status.in_(UNSETTLED), Message.label.not_in(INCIDENTAL))
    posts = session.execute(query).all()
    troubled = {post.game_id for post in posts if post.error or post.status != "waiting"}
    return any(is_headline(post.label) and post.game_id not in troubled for post in posts)
