"""Puts messages in the outbox, in the transaction of whatever caused them."""

import secrets
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Select, select, update
from sqlalchemy.orm import Session

from scrapers.forum import Account, Image
from scrapers.markup import parse, plain_text
from state.tables import Game, Message

UNSETTLED = ("waiting", "unsure", "queued", "failed")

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
        versions = select(Message).filter_by(game_id=game.id, label=label)
        latest = session.scalars(versions.order_by(Message.id.desc())).first()
        if latest and latest.status != "dropped" and latest.body == body:
            return
        message.revises = True
        outdated = update(Message).filter_by(game_id=game.id, label=label, status="waiting")
        session.execute(outdated.values(status="dropped"))
    session.add(message)


def message(
    session: Session, game: Game, to: Account, label: str, subject: str, body: str, now: datetime
) -> None:
    message = _message(game, label, body, now)
    message.recipient_id, message.recipient_name = to.id, to.name
    message.subject = plain_text(parse(subject))
    session.add(message)


def unsettled() -> Select[Message]:
    """What the forum does not show yet, in the order of sending: posts first, notices last."""
    query = select(Message).where(Message.status.in_(UNSETTLED))
    return query.order_by(Message.recipient_id.is_not(None), Message.label == "notice", Message.id)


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
