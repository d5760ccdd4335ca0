"""What players write that is for the host to answer."""

from sqlalchemy import select

from moderator.hosting.desk import Desk
from state.tables import Question


def waiting(desk: Desk) -> list[Question]:
    query = select(Question).filter_by(game_id=desk.game.id, status="waiting")
    return list(desk.session.scalars(query.order_by(Question.id)))
