"""What needs a human. Each concern is raised once, and reaches the hosts in the next digest."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import delete, or_, select

from moderator.hosting.desk import Desk
from moderator.press.times import zone_name
from state.tables import Concern

_NEWS_LASTS = timedelta(days=2)
_LONGEST_QUOTATION = 600


def flag(
    desk: Desk,
    key: str,
    text: str,
    *,
    urgent: bool = False,
    passing: bool = False,
    secret: bool = False,
) -> bool:
    """`text` is plain, and ends with the command that settles it. Returns whether it is new.

    What is `passing` is mere news, and needs no settling. What is `secret` may give away a role.
    """
    if desk.session.scalar(select(Concern.id).filter_by(game_id=desk.game.id, key=key)):
        return False
    concern = Concern(game_id=desk.game.id, key=key, text=text, raised_at=desk.now)
    concern.urgent, concern.passing, concern.secret = urgent, passing, secret
    desk.session.add(concern)
    return True


def settle(desk: Desk, key: str) -> None:
    desk.session.execute(delete(Concern).filter_by(game_id=desk.game.id, key=key))


def settle_all(desk: Desk, prefix: str, *, but: Sequence[str] = ()) -> None:
    alike = Concern.key.startswith(prefix, autoescape=True), Concern.key.not_in(but)
    desk.session.execute(delete(Concern).filter_by(game_id=desk.game.id).where(*alike))


def current(desk: Desk) -> list[Concern]:
    """What is unsettled, and recent news. The urgent come first, and then the oldest."""
    recent = or_(~Concern.passing, Concern.raised_at > desk.now - _NEWS_LASTS)
    query = select(Concern).where(Concern.game_id == desk.game.id, recent)
    return list(desk.session.scalars(query.order_by(Concern.urgent.desc(), Concern.id)))


def quoted(text: str) -> str:
    """A player's words, on one line and with no closing mark, so that none pass for the bot's."""
    words = " ".join(text.split()).replace("“", '"').replace("”", '"')
    return f"“{words[:_LONGEST_QUOTATION]}”" + " (cut short)" * (len(words) > _LONGEST_QUOTATION)


def dated(desk: Desk, moment: datetime) -> str:
    """A concern may be read days after it is written, so it gives no time left."""
    local = moment.astimezone(ZoneInfo(desk.options.zone))
    return f"{local:%a} {local.day} {local:%b %H:%M} {zone_name(local)}"
