"""The forums named in settings.toml, and the secrets that go with them."""

import re
from collections.abc import Mapping
from typing import Annotated, ClassVar
from urllib.parse import urlsplit

from pydantic import BeforeValidator, Field, StringConstraints, ValidationInfo, field_validator

from moderator.engine.datafiles import Model, known, mistake, read_toml, suggestion, validate
from moderator.engine.events import Json
from moderator.engine.ruleset import BadSetting
from moderator.hosting import options
from moderator.hosting.forums import credentials, themes
from moderator.hosting.forums.stated_limits import StatedLimits
from moderator.hosting.home import Home
from scrapers.engines import ENGINES
from scrapers.login import Login
from scrapers.theme import STOCK, Theme

PRACTICE = "practice"
NAME = r"[A-Za-z][A-Za-z0-9_-]*"
NAMING = f"name it with Latin letters and digits, and not {PRACTICE!r}"

_LOOK_UP = "`mod init --host NAME` looks it up"
_SECRETS = frozenset({"alerts", "cookie", "key", "password"})

# A host may well write a number without quotes.
_Id = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1),
    BeforeValidator(lambda value: str(value) if type(value) is int else value),
]


class ForumSettings(Model):
    engine: str
    url: str
    username: str = Field(min_length=1)
    poll_seconds: float = Field(default=60, ge=0.1, le=3600)
    hosts: dict[str, _Id] = Field(default_factory=dict)  # name: account id, which is the authority
    thread: _Id | None = None  # for a new game that names none
    zone: str | None = None  # likewise
    limits: StatedLimits = StatedLimits()
    selectors: dict[str, str] = Field(default_factory=dict)
    tags: themes.Tags = themes.Tags()

    advice: ClassVar[Mapping[str, str]] = {
        "theme": "did you mean 'selectors', or 'tags'?",
        "bbcode": "did you mean 'tags'?",
        "charset": "the bot follows the charset that each page names",
        "timezone": "did you mean 'zone'?",
        "api_key": "secrets do not go in this file; set MOD_<FORUM>_KEY",
        "tz": "did you mean 'zone'?",
        "topic": "did you mean 'thread'?",
    }

    @property
    def theme(self) -> Theme:
        return self.tags.theme(self.selectors)

    def is_on(self, url: str) -> bool:
        return _board(self.url) == _board(url)

    @field_validator("engine")
    @classmethod
    def _known_engine(cls, engine: str) -> str:
        return known(engine.strip().lower(), ENGINES, "engine")

    @field_validator("url")
    @classmethod
    def _plain_address(cls, url: str) -> str:
        parts = urlsplit(url.strip())
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("give the board's address, such as https://forum.example.org/")
        if parts.username is not None or parts.query:
            raise ValueError("give the address of the board itself, with no login and no ?query")
        return parts.geturl()

    @field_validator("hosts", mode="before")
    @classmethod
    def _table_of_hosts(cls, hosts: object) -> object:
        if not isinstance(hosts, dict):
            raise ValueError(f'write a table of name = "account id"; {_LOOK_UP}')
        return hosts

    @field_validator("hosts")
    @classmethod
    def _account_ids(cls, hosts: dict[str, str], read: ValidationInfo) -> dict[str, str]:
        if "engine" not in read.data:
            return hosts
        by_name = ENGINES[read.data["engine"]].names_are_ids
        for name, account in hosts.items():
            # A line added at the end of the file lands here, and its number would be a host's.
            if name in ("poll_seconds", "thread") and name != account:
                raise ValueError(f"{name} is a setting; move it above the table of hosts")
            if not re.fullmatch(re.escape(name) if by_name else "[1-9][0-9]*", account):
                kind = "the name itself" if by_name else "a number"
                raise ValueError(f"the account id of {name} must be {kind}; {_LOOK_UP}")
        return hosts

    @field_validator("selectors", mode="before")
    @classmethod
    def _known_selectors(cls, table: object, read: ValidationInfo) -> dict[str, str]:
        return themes.selectors_of(read.data["engine"], table) if "engine" in read.data else {}

    @field_validator("zone")
    @classmethod
    def _known_zone(cls, zone: str | None) -> str | None:
        return None if zone is None else options.zone(zone)


def forums(home: Home) -> dict[str, ForumSettings]:
    file = home.settings_file
    return read(read_toml(file), str(file)) if file.exists() else {}


def read(document: Json, file: str) -> dict[str, ForumSettings]:
    tables = document.get("forums", {})
    strays = [key for key in document if key != "forums"]
    if strays or not isinstance(tables, dict):
        key = next(iter(strays), "forums")
        raise mistake(file, [key], "settings go in a table [forums.NAME] for each forum")
    found: dict[str, ForumSettings] = {}
    for name, table in tables.items():
        settings = _forum(file, name, table)
        for other_name, other in found.items():
            if (
                other.is_on(settings.url)
                and other.username.casefold() == settings.username.casefold()
            ):
                problem = f"the same account as forums.{other_name}; one can host many games"
                raise mistake(file, ["forums", name], problem)
        found[name] = settings
    return found


def forum(home: Home, name: str) -> ForumSettings:
    named = forums(home)
    if name not in named:
        raise BadSetting(
            f"{home.settings_file} has no forum {name!r}; {suggestion(name, [*named, PRACTICE])}\n"
            f"To add it, run: mod init --forum {name}"
        )
    return named[name]


def theme_of(home: Home, url: str) -> Theme:
    """That of the board with this front page, whichever account has described it."""
    described = (forum.theme for forum in forums(home).values() if forum.is_on(url))
    return next((theme for theme in described if theme != STOCK), STOCK)


def secret(engine: str) -> str:
    """What lets the bot in."""
    return "key" if ENGINES[engine].takes_key else "password"


def login(home: Home, name: str, settings: ForumSettings) -> Login:
    if secret(settings.engine) == "key":
        if key := credentials.find(home, name, "key"):
            return Login(settings.username, key=key)
        raise BadSetting(
            f"no API key for forum {name!r}: set {credentials.variable(name, 'key')}, or run: "
            f"mod init --forum {name} --save-key"
        )
    password, cookie = (credentials.find(home, name, each) for each in ("password", "cookie"))
    if password is None and cookie is None:
        raise BadSetting(
            f"no password for forum {name!r}: set {credentials.variable(name, 'password')}, or "
            f"{credentials.variable(name, 'cookie')} to a remember-me cookie, or run: "
            f"mod init --forum {name} --save-password"
        )
    return Login(settings.username, password, cookie)


def alert_urls(home: Home, station: str) -> list[str]:
    """Where Apprise reaches the hosts. These hold tokens, so they are kept as a password is."""
    urls = credentials.find(home, station.partition("/")[0], "alerts")
    urls = urls or credentials.find(home, "", "alerts")
    return urls.get_secret_value().split() if urls else []


def _forum(file: str, name: str, table: object) -> ForumSettings:
    path = ("forums", name)
    # Checked here, since the general message would quote the value, which may be a password.
    if not isinstance(table, dict):
        raise mistake(file, path, "settings go in a table [forums.NAME] for each forum")
    if name == PRACTICE or not re.fullmatch(NAME, name):
        raise mistake(file, path, NAMING)
    for key in sorted(table.keys() & _SECRETS):
        problem = (
            f"secrets do not go in this file; remove it and set {credentials.variable(name, key)}"
        )
        raise mistake(file, [*path, key], problem)
    return validate(ForumSettings, table, file, *path)


def _board(url: str) -> str:
    return url.casefold().removesuffix("index.php").rstrip("/")
