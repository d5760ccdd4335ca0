"""What needs a human. Each concern is raised once, and reaches the hosts in the next digest."""

from sqlalchemy import delete, select

from moderator.hosting.desk import Desk
from state.tables import Concern


def flag(desk: Desk, key: str, text: str, *, urgent: bool = False) -> bool:
    """`text` is plain, and ends with the command that settles it. Returns whether it is new."""
    if desk.session.scalar(select(Concern.id).filter_by(game_id=desk.game.id, key=key)):
        return False
    desk.session.add(
        Concern(game_id=desk.game.id, key=key, text=text, urgent=urgent, raised_at=desk.now)
    )
    return True


def settle(desk: Desk, key: str) -> None:
    desk.session.execute(delete(Concern).filter_by(game_id=desk.game.id, key=key))
