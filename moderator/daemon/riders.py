"""Where private messages are scarce, those that wait for one reader ride with the first to go.

A rider keeps its own row and label. While it is unsure, it is looked for by its carrier's
reference, so it goes out once whatever becomes of the carrier's row.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from sqlalchemy import Update, select, update
from sqlalchemy.orm import Session

from state.tables import Message


@dataclass(frozen=True)
class Load:
    subject: str
    body: str


def board(session: Session, carrier: Message, offered: Sequence[int], own: Load, room: int) -> Load:
    """Takes as many as fit in one message, the oldest first, and marks them as unsure."""
    follow(session, carrier, "waiting")
    query = select(Message).where(Message.id.in_(offered)).order_by(Message.id)
    query = query.filter_by(recipient_id=carrier.recipient_id, status="waiting")
    body, taken = own.body, 0
    for rider in session.scalars(query).all() if offered else ():
        longer = f"{body}\n\n<hr>\n<b>{escape(rider.subject, quote=False)}</b>\n{rider.body}"
        # One that the forum has refused would take the others down with it.
        if len(longer) > room or rider.failures or rider.parts_sent:
            break
        rider.status, rider.carried_by = "unsure", carrier.reference
        rider.tried_at, rider.parts = carrier.tried_at, [rider.body]
        body, taken = longer, taken + 1
    return Load(f"{own.subject} (+{taken})", body) if taken else own


def follow(session: Session, carrier: Message, status: object) -> None:
    """The riders share the carrier's fate, once that is known."""
    if status == "sent":
        session.execute(_riders(carrier).values(status="sent", parts=None, parts_sent=1))
    elif status == "waiting":
        session.execute(_riders(carrier).values(status="waiting", carried_by=None))


def _riders(carrier: Message) -> Update:
    riders = update(Message).filter_by(station_id=carrier.station_id, status="unsure")
    return riders.filter_by(carried_by=carrier.reference)
