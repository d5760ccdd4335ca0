"""The host's say over messages that the forum will not take."""

from sqlalchemy.orm import Session

from moderator.engine.events import Json
from moderator.hosting.errors import Declined
from moderator.hosting.outgoing import UNSETTLED, unsettled
from state.tables import Message


def listing(session: Session, game_id: int | None = None) -> list[Json]:
    query = unsettled() if game_id is None else unsettled().filter_by(game_id=game_id)
    return [
        {
            "id": message.id,
            "game": message.game.name if message.game else None,
            "what": message.label,
            # A receipt would name the sender whom `mod letters list` keeps from the host.
            "to": "its sender" if message.label == "letter receipt" else message.recipient_name,
            "status": message.status,
            "error": message.error,
            "not_before": message.not_before and message.not_before.isoformat(timespec="seconds"),
        }
        for message in session.scalars(query)
    ]


def retry(session: Session, message_id: int) -> None:
    message = _unsettled(session, message_id)
    # Unsure, so that a post which a moderator has approved meanwhile is found and not repeated.
    message.status = "unsure" if message.status in ("unsure", "queued") else "waiting"
    message.failures = 0


def drop(session: Session, message_id: int) -> None:
    _unsettled(session, message_id).status = "dropped"


def _unsettled(session: Session, message_id: int) -> Message:
    message = session.get(Message, message_id)
    if message is None or message.status not in UNSETTLED:
        raise Declined(f"no message {message_id} is waiting; see: mod outbox list")
    return message
