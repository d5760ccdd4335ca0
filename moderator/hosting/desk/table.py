"""Who is at a game, and under which rules."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any

from sqlalchemy.orm import Session

from moderator import games
from moderator.engine.datafiles import suggestion
from moderator.engine.events import Json, Seat
from moderator.engine.ruleset import Ruleset
from moderator.hosting.errors import Declined
from moderator.hosting.home import Home
from moderator.hosting.options import Options
from moderator.press.press import Press
from moderator.reading.names import Names
from state.tables import Game, Host, Player, SideThread

_KEPT = 256  # rulesets and presses: each game may have its own, and each change of rules makes more


class Table:
    def __init__(self, home: Home, session: Session, game: Game, now: datetime) -> None:
        self.home, self.session, self.game, self.now = home, session, game, now
        self.options = Options.model_validate(game.options)

    @cached_property
    def ruleset(self) -> Ruleset[Any]:
        return _ruleset(self.game.rules, json.dumps(self.game.rules_settings))

    @cached_property
    def press(self) -> Press:
        return _press(self.ruleset, self.options.language, self.options.zone, self.home.templates)

    @property
    def seats(self) -> dict[Seat, Player]:
        seated = {player.seat: player for player in self.game.players if player.seat}
        return {seat: seated[seat] for seat in sorted(seated, key=int)}

    @property
    def roster(self) -> dict[Seat, str]:
        return {seat: player.name for seat, player in self.seats.items()}

    def player(self, account_id: str) -> Player | None:
        return next((p for p in self.game.players if p.account_id == account_id), None)

    def player_named(self, name: str) -> Player:
        """A host's command guesses at nothing."""
        players = self.game.players
        if not players:
            raise Declined(f"nobody has signed up for {self.game.name} yet")
        place = Names({at: [player.name] for at, player in enumerate(players)}).exact(name)
        if place is None:
            hint = suggestion(name, [player.name for player in players])
            raise Declined(f"{name!r} is not playing in {self.game.name}; {hint}")
        return players[place]

    def host(self, account_id: str) -> Host | None:
        return next((host for host in self.game.hosts if host.account_id == account_id), None)

    def side_thread(self, purpose: str) -> SideThread | None:
        return next((side for side in self.game.side_threads if side.purpose == purpose), None)

    def refresh(self) -> None:
        """Forget what has been worked out, after a change to the turns, rules or options."""
        self.session.flush()
        self.options = Options.model_validate(self.game.options)
        for name in [*vars(self)]:
            if isinstance(getattr(type(self), name, None), cached_property):
                delattr(self, name)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Takes back what its block has done, if that raises."""
        try:
            with self.session.begin_nested():
                yield
        except Exception:
            self.refresh()
            raise


@lru_cache(maxsize=_KEPT)
def _ruleset(name: str, settings: str) -> Ruleset[Any]:
    loaded: Json = json.loads(settings)
    return games.load(name, loaded)


_press = lru_cache(maxsize=_KEPT)(Press)  # it reads the host's templates afresh for each message
