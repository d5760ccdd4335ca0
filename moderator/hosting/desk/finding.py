"""Finds the game that a command means."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from moderator.engine.datafiles import suggestion
from moderator.hosting.desk.writing import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.home import Home
from state.tables import Game


@contextmanager
def desk_for(home: Home, name: str | None, now: datetime) -> Iterator[Desk]:
    """A transaction on a game. The name may be left out when there is only one."""
    with home.store.transaction() as session:
        yield Desk(home, session, _find(session, name), now)


def game_names(session: Session) -> list[str]:
    query = select(Game.name).where(Game.stage != "cancelled").order_by(Game.name)
    return list(session.scalars(query))


def _find(session: Session, name: str | None) -> Game:
    query = select(Game).where(Game.stage != "cancelled")
    found = session.scalars(query.filter_by(name=name) if name else query).all()
    if len(found) == 1:
        return found[0]
    names = game_names(session)
    if not names:
        raise Declined("there are no games yet; open one with: mod game new")
    if name:
        raise Declined(f"there is no game called {name!r}; {suggestion(name, names)}")
    raise Declined(f"say which game: {', '.join(names)}")
