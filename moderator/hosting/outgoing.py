"""Puts messages in the outbox, in the transaction of whatever caused them."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Select, case, or_, select, update
from sqlalchemy.orm import Session

from scrapers.forum import Account, Image
from scrapers.markup import parse, plain_text
from state.tables import Game, Message

UNSETTLED = ("waiting", "unsure", "queued", "failed")

NOTICE, REMINDER = "notice", "reminder"
TO_HOSTS = ("host", "digest")
NEW_THREAD, REPRINT = "new thread", "reprint"
FRONT_PAGE, POINTER = "opening post's update", "pointer to the new thread"

INCIDENTAL = (FRONT_PAGE, POINTER)
"""Labels of what a game can do without. It holds nothing up, and is given up if refused."""

_PLACES = {NEW_THREAD: -2, REPRINT: -1, NOTICE: 1, REMINDER: 2}
_REFERENCE_LETTERS = "bcdfghjkmnpqrstvwxz2345679"  # spells no word and makes no smiley


@dataclass(frozen=True)
class Chart:
    """A map, in both of the forms in which it may go out."""

    image: Image
    text: str  # markup


def post(
    session: Session,
    game: Game,
    label: str,
    body: str,
    chart: Chart | None,
    now: datetime,
    *,
    revises: bool,
) -> None:
    message = _message(game, label, body, now)
    if chart:
        message.image_name, message.image = chart.image.name, chart.image.png
        message.image_text = chart.text
    if revises:
        # An edit that changes nothing would still show that something had happened in private.
        versions = select(Message).filter_by(game_id=game.id, label=label).where(is_in(game))
        latest = session.scalars(versions.order_by(Message.id.desc())).first()
        if latest and latest.status != "dropped" and latest.body == body:
            return
        message.revises = True
        outdated = update(Message).filter_by(game_id=game.id, label=label, status="waiting")
        session.execute(outdated.values(status="dropped"))
    session.add(message)


def edit_front_page(session: Session, game: Game, post: Message, body: str, now: datetime) -> None:
    """Unlike a post that `revises`, it is never posted anew."""
    message = _message(game, FRONT_PAGE, body, now)
    message.revises, message.thread, message.post_id = True, game.thread, post.post_id
    outdated = update(Message).filter_by(game_id=game.id, label=FRONT_PAGE)
    session.execute(outdated.where(Message.status.in_(UNSETTLED)).values(status="dropped"))
    session.add(message)


def point_away(session: Session, game: Game, thread: str, body: str, now: datetime) -> None:
    """Post in a thread that the game has left."""
    message = _message(game, POINTER, body, now)
    message.thread = thread
    session.add(message)


def message(
    session: Session, game: Game, to: Account, label: str, subject: str, body: str, now: datetime
) -> Message:
    message = _message(game, label, body, now)
    message.recipient_id, message.recipient_name = to.id, to.name
    message.subject = plain_text(parse(subject))
    session.add(message)
    return message


def drop_reminders(session: Session, game: Game, but_to: Collection[str] = ()) -> None:
    """Those that have not gone out by the close of their turn."""
    stale = update(Message).filter_by(game_id=game.id, label=REMINDER, status="waiting")
    stale = stale.where(Message.recipient_id.not_in(but_to))
    session.execute(stale.values(status="dropped"))


def unsettled() -> Select[Message]:
    """What the forum does not show yet, in the order of sending: posts first, reminders last."""
    query = select(Message).where(Message.status.in_(UNSETTLED))
    place = case(_PLACES, value=Message.label, else_=0)
    return query.order_by(Message.recipient_id.is_not(None), place, Message.id)


def is_headline(label: str) -> bool:
    """Whether a post is one that a whole game waits for."""
    return label in ("opening", "finale") or label.startswith(("newspaper ", "scene "))


def is_in(game: Game) -> ColumnElement[bool]:
    """Whether a post belongs to the game's present thread."""
    return or_(Message.thread.is_(None), Message.thread == game.thread)


def _message(game: Game, label: str, body: str, now: datetime) -> Message:
    # Random, because a counter would show a player how many others had been sent a receipt.
    reference = "".join(secrets.choice(_REFERENCE_LETTERS) for _ in range(8))
    return Message(
        station_id=game.station_id,
        game_id=game.id,
        reference=reference,
        label=label,
        body=body,
        created_at=now,
    )
