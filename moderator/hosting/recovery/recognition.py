"""Finds, among what a replay has put in the outbox, the messages that are out already."""

import re
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from moderator.hosting.desk import Desk
from moderator.hosting.outgoing import FRONT_PAGE, unsettled
from moderator.hosting.recovery import traces
from moderator.hosting.recovery.traces import Publication
from state.tables import Message


def unknown(desk: Desk, shown: Sequence[Publication]) -> list[Publication]:
    """Those that the backup does not know to be out."""
    query = select(Message.reference, Message.post_id).where(
        Message.game_id == desk.game.id,
        Message.recipient_id.is_(None),
        Message.status.in_(["sent", "dropped"]),
    )
    known = {mark for row in desk.session.execute(query) for mark in row}
    return [
        one
        for one in shown
        if one.time >= desk.game.created_at and not {one.reference, one.parts[0].id} & known
    ]


def recognise(desk: Desk, shown: Publication) -> bool:
    """Returns whether the replay accounts for it."""
    waiting = _waiting_posts(desk)
    same = next((one for one in waiting if one.reference == shown.reference), None)
    same = same or next((one for one in waiting if says(shown, one)), None)
    if same is None:
        # A count or a list is edited in place, so the thread shows only its last wording.
        versions = select(Message).filter_by(game_id=desk.game.id, revises=True)
        versions = versions.where(Message.label != FRONT_PAGE).order_by(Message.id.desc())
        kind = _kind(shown.body)
        akin = [one for one in desk.session.scalars(versions) if _kind(one.body) == kind]
        if not akin:
            return False
        posted = {one.label for one in akin if one.status == "sent"}
        same = next((one for one in akin if one in waiting and one.label not in posted), None)
    if same:
        adopt(same, shown)
    return True


def says(shown: Publication, message: Message) -> bool:
    words = traces.words(message.body)
    return shown.words == (words if shown.is_whole else words[: len(shown.words)])


def adopt(message: Message, shown: Publication) -> None:
    """The parts that are missing still go out."""
    message.status = "sent" if shown.is_whole else "waiting"
    message.parts_sent, message.tried_at = len(shown.parts), shown.time
    message.thread, message.post_id, message.url = shown.thread, shown.parts[0].id, shown.url
    message.failures, message.error = 0, None
    if not shown.is_whole:
        message.reference = shown.reference


def settle_revisions(desk: Desk, shown: Sequence[Publication]) -> None:
    """Drop an edit that is made already, and a count that the thread has moved on from."""
    posts = {one.parts[0].id: one for one in shown}
    query = select(Message).filter_by(game_id=desk.game.id, recipient_id=None, status="sent")
    sent = desk.session.scalars(query.order_by(Message.id)).all()
    places = {one.label: one.post_id or "" for one in sent}
    for message in (one for one in _waiting_posts(desk) if one.revises):
        post = posts.get(places.get(message.label, ""))
        if post and says(post, message):
            adopt(message, post)
        elif message.label not in places and any(_overtakes(one, message) for one in sent):
            message.status = "dropped"


def doubt_posts(desk: Desk) -> None:
    """Have the outbox look for each before it is sent."""
    for message in _waiting_posts(desk):
        message.status = "unsure" if message.status == "waiting" else message.status


def waiting_mail(desk: Desk) -> Sequence[Message]:
    """Those that were stuck at the time of the backup are left to the outbox."""
    query = unsettled().filter_by(game_id=desk.game.id, status="waiting", failures=0)
    return desk.session.scalars(query.where(Message.recipient_id.is_not(None))).all()


def mark_of(session: Session, message: Message, last_own: int) -> str | None:
    """What tells it in the sent folder. After `last_own`, it went out under another reference."""
    if message.id <= last_own:
        return message.reference
    namesakes = select(Message.id).filter_by(
        game_id=message.game_id, recipient_id=message.recipient_id, subject=message.subject
    )
    earlier = session.scalar(namesakes.where(Message.id < message.id, Message.status != "dropped"))
    return None if earlier else f"{message.subject} #"


def take_as_sent(mail: Sequence[Message], before: datetime | None = None) -> None:
    for message in mail:
        if before is None or message.created_at < before:
            message.status, message.tried_at = "sent", message.created_at


def _overtakes(sent: Message, waiting: Message) -> bool:
    return sent.id > waiting.id and sent.label != FRONT_PAGE


def _waiting_posts(desk: Desk) -> Sequence[Message]:
    query = unsettled().filter_by(game_id=desk.game.id, recipient_id=None)
    return desk.session.scalars(query.where(Message.label != FRONT_PAGE)).all()


def _kind(body: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", traces.first_line(body))[:2]
