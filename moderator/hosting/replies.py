"""Rations the private messages that one account can cause, since each costs a flood interval.

Every reply and relay is first held. Those within the ration go out as they are; the rest wait, and
go out together as one message to each reader.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from markupsafe import Markup
from sqlalchemy import select

from moderator.engine import limits
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk
from scrapers.forum import Account
from state.tables import LIVE, Message

LABEL = "bundle"

_HOUR = timedelta(hours=1)
_GAP = timedelta(minutes=limits.BUNDLE_MINUTES)
_GAP_NEAR_A_DEADLINE = timedelta(minutes=1)  # a refusal must come in time to be mended


@contextmanager
def caused_by(desk: Desk, account_id: str | None) -> Iterator[None]:
    """Holds the private messages that are written within, until `release`."""
    before, desk.answering = desk.answering, account_id
    try:
        yield
    finally:
        desk.answering = before


def release(desk: Desk) -> None:
    query = select(Message).filter_by(station_id=desk.game.station_id, status="held")
    held = defaultdict(list)
    for message in desk.session.scalars(query.filter_by(game_id=desk.game.id).order_by(Message.id)):
        held[message.caused_by or ""].append(message)
    for account_id, messages in held.items():
        _release(desk, account_id, messages)


def _release(desk: Desk, account_id: str, held: Sequence[Message]) -> None:
    recent = _recent(desk, account_id)
    unsent = sum(message.status == "waiting" and not message.failures for message in recent)
    room = max(0, min(limits.REPLIES_AN_HOUR - len(recent), limits.REPLIES_AT_ONCE - unsent))
    if len(held) <= room:
        for message in held:
            message.status = "waiting"
        return
    by_reader = defaultdict(list)
    for message in held:
        by_reader[message.recipient_id].append(message)
    for reader, theirs in by_reader.items():
        earlier = [message for message in recent if message.recipient_id == reader]
        bundles = [message for message in earlier if message.label == LABEL]
        if len(theirs) == 1 and (not earlier or _is_due(desk, earlier[-1], theirs[0])):
            theirs[0].status = "waiting"
        elif not bundles or _is_due(desk, bundles[-1], theirs[0]):
            _bundle(desk, account_id, theirs)


def _recent(desk: Desk, account_id: str) -> Sequence[Message]:
    """Each turn begins with a full ration."""
    since = max([desk.now - _HOUR, *(turn.opened_at for turn in desk.turns[-1:])])
    query = select(Message).filter_by(game_id=desk.game.id, caused_by=account_id)
    query = query.where(Message.created_at >= since, Message.status.not_in(["held", "dropped"]))
    return desk.session.scalars(query.order_by(Message.id)).all()


def _is_due(desk: Desk, last: Message, oldest_held: Message) -> bool:
    if desk.game.stage not in LIVE and desk.closed_turns:
        ended_at = desk.last_closed.closed_at
        if ended_at and oldest_held.created_at <= ended_at:
            return True  # no later read would let it go
    is_near = deadlines.is_near(desk, _GAP)
    return desk.now - last.created_at >= (_GAP_NEAR_A_DEADLINE if is_near else _GAP)


def _bundle(desk: Desk, account_id: str, held: Sequence[Message]) -> None:
    """What is said twice is given once, at its later place. The newest are the last to be cut."""
    different = list(dict.fromkeys((one.subject, one.body) for one in reversed(held)))
    parts: list[dict[str, str]] = []
    room = limits.BUNDLE_CHARACTERS
    for subject, body in different:
        room -= len(subject) + len(body)
        if parts and room < 0:
            break
        parts.append({"subject": subject, "body": Markup(body)})
    for message in held:
        # With an error, since a substitute inherits nothing that was dropped without one.
        message.status, message.error = "dropped", "it has gone in a bundle"
    reader = Account(held[-1].recipient_id or "", held[-1].recipient_name or "")
    with caused_by(desk, account_id):
        desk.write(
            reader,
            LABEL,
            "bundle",
            parts=parts[::-1],
            left_out=len(different) - len(parts),
            gap=_GAP,
        )
    made = select(Message).filter_by(game_id=desk.game.id, label=LABEL, status="held")
    desk.session.scalars(made).one().status = "waiting"
