"""The steps of `mod init`, apart from its questions. Only `keep` changes the settings."""

import re
from collections.abc import Collection, Mapping
from urllib.parse import urlsplit

from pydantic import SecretStr

from moderator.engine.datafiles import nearest
from moderator.engine.ruleset import BadSetting
from moderator.hosting.errors import Declined
from moderator.hosting.forums import credentials, settings, settings_file, stations
from moderator.hosting.forums.settings import PRACTICE, ForumSettings
from moderator.hosting.home import Home
from scrapers import engines
from scrapers.discovery import Board, discover
from scrapers.forum import Account, Forum
from scrapers.login import Login
from scrapers.theme import STOCK
from scrapers.web.remote import RemoteForum

_SAYS_NOTHING = frozenset({"www", "forum", "forums", "board", "boards", "community", "localhost"})


def remembered(home: Home, name: str | None) -> Board | None:
    """The thread of the forum that is named, or of the only one."""
    forums = [forum for each, forum in settings.forums(home).items() if name in (None, each)]
    if len(forums) == 1 and (thread := forums[0].thread):
        return Board(forums[0].engine, forums[0].url, thread)
    return None


async def find(home: Home, address: str) -> Board:
    def is_described(board: Board) -> bool:
        known = accounts_on(home, board).values()
        return any(forum.engine == board.engine and forum.selectors for forum in known)

    return await discover(address, is_described)


def accounts_on(home: Home, board: Board) -> dict[str, ForumSettings]:
    forums = settings.forums(home).items()
    return {name: forum for name, forum in forums if forum.is_on(board.url)}


def free_name(home: Home, board: Board) -> str:
    """For forum.example.org it is "example", with a number if that is taken."""
    labels = (urlsplit(board.url).hostname or "").split(".")[:-1]
    telling = (x for x in labels if x not in _SAYS_NOTHING and re.fullmatch(settings.NAME, x))
    name = stem = next(telling, "myboard")
    number = 1
    while name == PRACTICE or _namesake(home, name):
        number += 1
        name = f"{stem}{number}"
    return name


def unused(home: Home, name: str) -> str:
    """A name is never given to another account: its games and its password would follow it."""
    if name == PRACTICE or not re.fullmatch(settings.NAME, name):
        raise BadSetting(f"{name!r} will not do: {settings.NAMING}")
    if other := _namesake(home, name):
        forum = settings.forum(home, other)
        raise BadSetting(
            f"{other} is {forum.username} on {forum.url}; choose another name or, if the board "
            f"has moved or the bot was renamed, change that in {home.settings_file}"
        )
    return name


def connect(home: Home, name: str, board: Board, login: Login) -> RemoteForum:
    # A kept session would let a wrong password pass; but a cookie may work only once, and the
    # session file then holds its successor.
    session_file = stations.session_file(home, name) if login.cookie else None
    known = settings.forums(home).get(name)
    theme = known.theme if known else STOCK
    return engines.connect(board.engine, board.url, login, session_file, theme)


async def host(forum: Forum, name: str, known: Mapping[str, str], seen: Collection[str]) -> Account:
    """`known` are the hosts so far, and `seen` some names on the board, for a nearest match."""
    member = await forum.look_up(name)
    if member is None:
        meant = nearest(name, [*known, *seen])
        hint = f"did you mean {meant!r}?" if meant and meant != name else "spell it as its posts do"
        raise Declined(f"the forum has no member {name!r}; {hint}")
    account = member.account
    if account.id == (await forum.log_in()).id:
        raise Declined(f"{account.name} is the bot; a host needs an account of their own")
    if known.get(account.name, account.id) != account.id:
        raise Declined(
            f"the host {account.name} is account {known[account.name]}, and that name now belongs "
            f"to account {account.id}; give the host's new name"
        )
    if member.obstacle:
        raise Declined(f"the bot must be able to write to {account.name}. {member.obstacle}")
    return account


def keep(home: Home, name: str, forum: ForumSettings, secret: SecretStr | None) -> None:
    text = settings_file.with_forum(home, name, forum)
    if secret:
        credentials.save(home, name, settings.secret(forum.engine), secret)
    home.write(home.settings_file, text)


def _namesake(home: Home, name: str) -> str | None:
    """The names My-Board and my_board would share their variables."""
    own = credentials.variable(name, "")
    return next((x for x in settings.forums(home) if credentials.variable(x, "") == own), None)
