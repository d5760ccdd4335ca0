"""Finds the forum behind a station's name."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import select

from moderator.engine.ruleset import BadSetting
from moderator.hosting.forums import settings
from moderator.hosting.forums.settings import PRACTICE, ForumSettings
from moderator.hosting.home import Home
from scrapers import engines
from scrapers.errors import Refused
from scrapers.forum import Forum, Limits
from scrapers.login import Login
from scrapers.practice import PracticeBoard
from state.tables import Station

_PRACTICE_PREFIX = f"{PRACTICE}/"
_PRACTICE_POLL_SECONDS = 1


def utc_now() -> datetime:
    return datetime.now(UTC)


def station_name(forum: str, game: str) -> str:
    """Each rehearsal has a board to itself, so that the same names can play in all of them."""
    return _PRACTICE_PREFIX + game if forum == PRACTICE else forum


def is_practice(station: str) -> bool:
    return station.startswith(_PRACTICE_PREFIX)


def practice_board(
    home: Home, station: str, now: Callable[[], datetime] = utc_now
) -> PracticeBoard:
    file = home.folder(PRACTICE) / f"{station.removeprefix(_PRACTICE_PREFIX)}.sqlite"
    # On a new, empty board, it would seem that every post had been deleted.
    if not file.exists() and home.database_url and _has_been_read(home, station):
        raise BadSetting(
            f"the board {station} is in another home that shares this database; "
            f"play it from there, or copy it to {file}"
        )
    return PracticeBoard(file, now=now)


def _has_been_read(home: Home, station: str) -> bool:
    with home.store.transaction() as session:
        return session.scalar(select(Station.account_id).filter_by(name=station)) is not None


def connect(home: Home, station: str) -> Forum:
    if is_practice(station):
        return practice_board(home, station)
    forum = settings.forum(home, station)
    login = settings.login(home, station, forum)
    adapter = engines.connect(
        forum.engine, forum.url, login, session_file(home, station), forum.theme
    )
    adapter.limits = limits(forum)
    return adapter


def limits(forum: ForumSettings) -> Limits:
    return forum.limits.over(engines.ENGINES[forum.engine].limits)


def least_characters(home: Home, station: str) -> int:
    return 1 if is_practice(station) else limits(settings.forum(home, station)).least_characters


def session_file(home: Home, station: str) -> Path:
    return home.folder("sessions") / f"{station}.json"


def poll_seconds(home: Home, station: str) -> float:
    if is_practice(station):
        return _PRACTICE_POLL_SECONDS
    return settings.forum(home, station).poll_seconds


def thread_id(home: Home, forum_name: str, address: str | None) -> str:
    """With no address, the thread in the settings.

    Needs no password, so that a host can open a game for a daemon that alone has one.
    """
    if forum_name == PRACTICE:
        return "1"
    forum = settings.forum(home, forum_name)
    source = "--thread"
    if address is None:
        address, source = forum.thread, f"{home.settings_file}: forums.{forum_name}.thread"
    if address is None:
        raise BadSetting(f"start a thread on {forum_name}, and give its address with --thread")
    try:
        return engines.connect(forum.engine, forum.url, Login(forum.username)).thread_id(address)
    except Refused as error:
        raise BadSetting(f"{source}: {error}") from None
