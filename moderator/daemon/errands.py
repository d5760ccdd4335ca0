"""How a command gets a round made: by itself if it can take the lock, or else by the holder."""

import asyncio
import time
from collections.abc import Sequence
from typing import Literal

from filelock import Timeout
from sqlalchemy import select

from moderator.daemon import rounds
from moderator.daemon.locks import forum_lock
from moderator.daemon.waiting import waiting_for
from moderator.engine.events import Json
from moderator.engine.ruleset import BadSetting
from moderator.hosting.errors import Declined
from moderator.hosting.forums import stations
from moderator.hosting.home import Home
from moderator.hosting.members import Sighting
from state.tables import Errand, Game, Station

_LOOK_SECONDS = 0.1


def ask(
    home: Home,
    game: Game,
    kind: Literal["sync", "start", "close"],
    turn: int | None = None,
    *,
    details: Json | None = None,
) -> None:
    """Returns when it is done and its posts are out; raises `Declined` with the cause if not."""
    errand = Errand(station_id=game.station_id, game_id=game.id, kind=kind, turn=turn)
    errand.details = details
    _run(home, errand)


def look_up(home: Home, station_id: int, names: Sequence[str]) -> dict[str, Sighting]:
    errand = Errand(station_id=station_id, kind="look up", details={"names": list(names)})
    answer = _run(home, errand).answer or {}
    return {name: Sighting.from_json(stored) for name, stored in answer.items()}


def sync_all(home: Home) -> None:
    """A station that fails holds up no other."""
    with home.store.transaction() as session:
        active = session.scalars(select(Station).where(rounds.has_work())).all()
    failures: list[Exception] = []
    for station in active:
        try:
            _run(home, Errand(station_id=station.id, kind="sync"))
        except (BadSetting, Declined) as error:
            failures.append(type(error)(f"{station.name}: {error}"))
    if failures:
        raise type(failures[0])("\n".join(map(str, failures)))


def _run(home: Home, errand: Errand) -> Errand:
    with home.store.transaction() as session:
        station = session.get_one(Station, errand.station_id)
    with waiting_for(home, errand):
        while (errand := _reread(home, errand)).status in rounds.OPEN:
            try:
                with forum_lock(home):
                    asyncio.run(_make_round(home, station))
            except Timeout:
                time.sleep(_LOOK_SECONDS)
    if errand.error:
        raise Declined(errand.error)
    return errand


def _reread(home: Home, errand: Errand) -> Errand:
    with home.store.transaction() as session:
        found = session.get(Errand, errand.id)
    if found is None:
        raise Declined(
            "the command lost touch with the database, and may not have been carried out; "
            "see mod status"
        )
    return found


async def _make_round(home: Home, station: Station) -> None:
    try:
        forum = stations.connect(home, station.name)
    except BadSetting as error:
        rounds.give_up(home, station.id, str(error))
        raise
    try:
        await rounds.Round(home, station.id, forum).make()
    finally:
        await forum.close()
