"""What the shell offers when Tab is pressed. It creates nothing, and fails in silence."""

from collections.abc import Callable
from contextlib import closing, suppress

import click
from sqlalchemy import select
from sqlalchemy.orm import Session

from moderator.engine.ruleset import BadSetting
from moderator.hosting.desk import game_names
from moderator.hosting.home import Home
from state.store import StoreError
from state.tables import Game, Player


def games(context: click.Context, _parameter: click.Parameter, begun: str) -> list[str]:
    return [] if context.params.get("arguments") else _beginning(begun, game_names)


def games_and_players(context: click.Context, parameter: click.Parameter, begun: str) -> list[str]:
    typed = context.params.get("arguments") or ()

    def players(session: Session) -> list[str]:
        query = select(Player.name).join(Game).where(Game.stage != "cancelled").distinct()
        return list(session.scalars(query.where(Game.name == typed[0]) if typed else query))

    return games(context, parameter, begun) + _beginning(begun, players)


def _beginning(begun: str, find: Callable[[Session], list[str]]) -> list[str]:
    with closing(Home.from_environment()) as home, suppress(BadSetting, StoreError):
        if home.database_url or any(home.path.glob("*.sqlite")):
            with home.store.transaction() as session:
                names = sorted(find(session))
            return [n for n in names if n.isprintable() and n.lower().startswith(begun.lower())]
    return []
