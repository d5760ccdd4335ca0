"""What the hosts are told when a game cannot be read, and when it can be again."""

from datetime import timedelta

from sqlalchemy import select

from moderator.hosting.alerting import concerns, digests
from moderator.hosting.desk import Desk
from state.tables import Concern

PATIENCE = timedelta(minutes=10)
"""Most trouble passes sooner, and is worth nobody's attention."""


def note(desk: Desk, cause: str, *, can_write: bool) -> None:
    """After a failed read. A digest that cannot be sent now would be stale when it came."""
    trouble = _trouble(desk)
    began = trouble.raised_at if trouble else desk.now
    text = (
        f"Play has been held up since {concerns.dated(desk, began)}: {cause.rstrip('.')}. "
        "No turn closes until that is mended. To stop the clock meanwhile, send: pause"
    )
    if trouble:
        trouble.text, trouble.urgent = text, desk.now - began >= PATIENCE
    else:
        concerns.flag(desk, digests.TROUBLE, text)
    if can_write:
        digests.keep_up(desk)


def end(desk: Desk) -> None:
    """After a read that succeeded."""
    if (trouble := _trouble(desk)) is None:
        return
    concerns.settle(desk, trouble.key)
    if not trouble.urgent:
        return
    began, ended = (concerns.dated(desk, at) for at in (trouble.raised_at, desk.now))
    text = f"The game could not be read from {began} to {ended}, and now can. Send: status"
    key = f"recovery {desk.now.isoformat()}"
    concerns.flag(desk, key, text, urgent=trouble.told_at is not None, passing=True)


def _trouble(desk: Desk) -> Concern | None:
    return desk.session.scalar(select(Concern).filter_by(game_id=desk.game.id, key=digests.TROUBLE))
