"""After a restore, and before anything is sent: learn from the forum what has happened since."""

from datetime import datetime

from sqlalchemy import select

from moderator.daemon import lookups
from moderator.hosting.errors import Unchecked
from moderator.hosting.home import Home
from moderator.hosting.recovery import recognition, reliving
from moderator.hosting.recovery.traces import Traces, Unread
from scrapers.errors import Refused
from scrapers.forum import Account, Forum
from state.tables import Message

_SENT_TOGETHER = ("role", "report")  # so one that is out says nothing of the others


async def catch_up(home: Home, station_id: int, forum: Forum) -> None:
    """If it is cut short, the next round takes it up."""
    with home.store.transaction() as session:
        games = reliving.restored(session, station_id)
    if any("doubtful" not in (game.recovery or {}) for game in games):
        await _replay(home, station_id, forum)
    if games:
        await _settle_mail(home, station_id, forum)


async def _replay(home: Home, station_id: int, forum: Forum) -> None:
    began = await forum.clock()
    inbox = await forum.read_inbox()
    traces = Traces(inbox.new, is_inbox_limited=inbox.room is not None)
    while True:
        try:
            with home.store.transaction() as session:
                return reliving.relive(home, session, station_id, traces, began)
        except Unchecked as error:
            traces.directory |= await lookups.sight(forum, error.names)
        except Unread as error:
            try:
                posts = await forum.read_thread(error.thread, error.since)
            except Refused:
                traces.threads[error.thread] = None
            else:
                linked = [(post, forum.post_url(error.thread, post.id)) for post in posts]
                traces.threads[error.thread] = linked


async def _settle_mail(home: Home, station_id: int, forum: Forum) -> None:
    """Where the bot's sent folder cannot tell, a message is better repeated than lost."""
    with home.store.transaction() as session:
        notes = [game.recovery or {} for game in reliving.restored(session, station_id)]
        ids = [id_ for note in notes for id_ in note["doubtful"]]
        query = select(Message).where(Message.id.in_(ids)).order_by(Message.id.desc())
        doubtful = [
            (message, recognition.mark_of(session, message, notes[0]["last_own"]))
            for message in session.scalars(query).all()
        ]
    sent: list[int] = []
    alive_at: datetime | None = None
    for message, mark in doubtful:
        to = Account(message.recipient_id or "", message.recipient_name or "")
        if alive_at and message.created_at < alive_at and message.label not in _SENT_TOGETHER:
            sent.append(message.id)
        elif mark and await forum.has_sent(to, mark):
            sent.append(message.id)
            alive_at = alive_at or message.created_at
    with home.store.transaction() as session:
        recognition.take_as_sent(session.scalars(select(Message).where(Message.id.in_(sent))).all())
        for game in reliving.restored(session, station_id):
            game.recovery = None
