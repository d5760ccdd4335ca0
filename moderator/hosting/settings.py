"""The forums named in settings.toml, and the secrets that go with them."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, field_validator

from moderator.engine.datafiles import Model, known, mistake, read_toml, suggestion, validate
from moderator.engine.ruleset import BadSetting
from moderator.hosting.home import Home
from scrapers.engines import ENGINES
from scrapers.login import Login

PRACTICE = "practice"

_EXAMPLE = """
    [forums.{name}]
    engine = "phpbb"
    url = "https://forum.example.org/"
    username = "modbot"
"""


class ForumSettings(Model):
    engine: str
    url: str
    username: str = Field(min_length=1)
    poll_seconds: float = Field(default=60, ge=0.1, le=3600)
    hosts: dict[str, str] = Field(default_factory=dict)  # name: account id, which is the authority
    thread: str | None = None  # for a new game that names none
    zone: str | None = None  # likewise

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


def forums(home: Home) -> dict[str, ForumSettings]:
    file = home.settings_file
    document = read_toml(file) if file.exists() else {}
    tables = document.pop("forums", {})
    if document or not isinstance(tables, dict):
        key = next(iter(document), "forums")
        raise mistake(str(file), [key], "settings go in a table [forums.NAME] for each forum")
    found: dict[str, ForumSettings] = {}
    for name, table in tables.items():
        settings = _forum(str(file), name, table)
        for other_name, other in found.items():
            if _account(other) == _account(settings):
                problem = f"the same account as forums.{other_name}; one can host many games"
                raise mistake(str(file), ["forums", name], problem)
        found[name] = settings
    return found


def forum(home: Home, name: str) -> ForumSettings:
    named = forums(home)
    if name not in named:
        raise BadSetting(
            f"{home.settings_file} has no forum {name!r}; {suggestion(name, [*named, PRACTICE])}\n"
            f"To add it, write:{_EXAMPLE.format(name=name)}"
        )
    return named[name]


def login(name: str, settings: ForumSettings) -> Login:
    password, cookie = _secret(name, "password"), _secret(name, "cookie")
    if password is None and cookie is None:
        raise BadSetting(
            f"no password for forum {name!r}: set {_variable(name, 'password')}, or "
            f"{_variable(name, 'cookie')} to a remember-me cookie"
        )
    return Login(settings.username, password, cookie)


def alert_urls(home: Home, station: str) -> list[str]:
    """Where Apprise reaches the hosts. These hold tokens, so they are kept as a password is."""
    urls = _secret(station.partition("/")[0], "alerts") or _secret("", "alerts")
    return urls.get_secret_value().split() if urls else []


def _forum(file: str, name: str, table: object) -> ForumSettings:
    path = ("forums", name)
    # Checked here, since the general message would quote the value, which may be a password.
    if not isinstance(table, dict):
        raise mistake(file, path, "settings go in a table [forums.NAME] for each forum")
    if name == PRACTICE or not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", name):
        raise mistake(file, path, f"name it with Latin letters and digits, and not {PRACTICE!r}")
    for key in sorted(table.keys() & {"password", "cookie"}):
        problem = f"secrets do not go in this file; remove it and set {_variable(name, key)}"
        raise mistake(file, [*path, key], problem)
    return validate(ForumSettings, table, file, *path)


def _account(settings: ForumSettings) -> tuple[str, str]:
    return settings.url.rstrip("/").casefold(), settings.username.casefold()


def _variable(name: str, secret: str) -> str:
    return "_".join(filter(None, ("MOD", name, secret))).upper().replace("-", "_")


def _secret(name: str, secret: str) -> SecretStr | None:
    """From the environment, or else from the systemd credential of the same name."""
    variable = _variable(name, secret)
    if value := os.environ.get(variable):
        return SecretStr(value)
    folder = os.environ.get("CREDENTIALS_DIRECTORY")
    if folder and (file := Path(folder, variable)).is_file():
        return SecretStr(file.read_text(encoding="utf-8").rstrip("\r\n"))
    return None
