"""The forums named in settings.toml, and the secrets that go with them."""

import os
import re
import tomllib
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator

from moderator.engine.datafiles import suggestion
from moderator.hosting.errors import BadSetting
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


class ForumSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, hide_input_in_errors=True)

    engine: str
    url: str
    username: str = Field(min_length=1)
    poll_seconds: float = Field(default=60, ge=0.1, le=3600)

    @field_validator("engine")
    @classmethod
    def _known_engine(cls, engine: str) -> str:
        if (name := engine.strip().lower()) not in ENGINES:
            raise ValueError(f"there is no engine {engine!r}; {suggestion(name, ENGINES)}")
        return name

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
    for key in document:
        raise BadSetting(f"{file}: {key}: unknown key; settings go under [forums.NAME]")
    if not isinstance(tables, dict):
        raise BadSetting(f"{file}: forums: write each forum as a [forums.NAME] table")
    found: dict[str, ForumSettings] = {}
    for name, table in tables.items():
        settings = _forum(f"{file}: forums.{name}", name, table)
        for other_name, other in found.items():
            if _account(other) == _account(settings):
                raise BadSetting(
                    f"{file}: forums.{name} is the same account as forums.{other_name}; keep one, "
                    "which can host any number of games"
                )
        found[name] = settings
    return found


def forum(home: Home, name: str) -> ForumSettings:
    known = forums(home)
    if name not in known:
        raise BadSetting(
            f"{home.settings_file} has no forum {name!r}; {suggestion(name, [*known, PRACTICE])}\n"
            f"To add it, write:{_EXAMPLE.format(name=name)}"
        )
    return known[name]


def login(name: str, settings: ForumSettings) -> Login:
    password, cookie = _secret(name, "password"), _secret(name, "cookie")
    if password is None and cookie is None:
        raise BadSetting(
            f"no password for forum {name!r}: set {_variable(name, 'password')}, or "
            f"{_variable(name, 'cookie')} to a remember-me cookie"
        )
    return Login(settings.username, password, cookie)


def read_toml(file: Path) -> dict[str, object]:
    try:
        raw = file.read_bytes()
        # Windows editors save with a byte order mark, and some as UTF-16.
        utf16 = raw.startswith((b"\xff\xfe", b"\xfe\xff"))
        return tomllib.loads(raw.decode("utf-16" if utf16 else "utf-8-sig"))
    except OSError as error:
        raise BadSetting(f"{file}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadSetting(f"{file} is not UTF-8; save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise BadSetting(f'{file}: {error}; write each line as key = "value"') from None


def _forum(where: str, name: str, table: object) -> ForumSettings:
    if name == PRACTICE or not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", name):
        raise BadSetting(f"{where}: name it with Latin letters and digits, and not {PRACTICE!r}")
    if not isinstance(table, dict):
        raise BadSetting(f"{where}: write each forum as a [forums.NAME] table")
    for key in table:
        if key in ("password", "cookie"):
            raise BadSetting(
                f"{where}.{key}: secrets do not go in this file; remove it and set "
                f"{_variable(name, key)}"
            )
        if key not in ForumSettings.model_fields:
            fix = suggestion(key, ForumSettings.model_fields)
            raise BadSetting(f"{where}.{key}: unknown key; {fix}")
    try:
        return ForumSettings.model_validate(table)
    except ValidationError as error:
        first = error.errors()[0]
        problem = "missing; add it" if first["type"] == "missing" else first["msg"]
        key = first["loc"][0]
        raise BadSetting(f"{where}.{key}: {problem.removeprefix('Value error, ')}") from None


def _account(settings: ForumSettings) -> tuple[str, str]:
    return settings.url.rstrip("/").casefold(), settings.username.casefold()


def _variable(name: str, secret: str) -> str:
    return f"MOD_{name}_{secret}".upper().replace("-", "_")


def _secret(name: str, secret: str) -> SecretStr | None:
    """From the environment, or else from the systemd credential of the same name."""
    variable = _variable(name, secret)
    if value := os.environ.get(variable):
        return SecretStr(value)
    folder = os.environ.get("CREDENTIALS_DIRECTORY")
    if folder and (file := Path(folder, variable)).is_file():
        return SecretStr(file.read_text(encoding="utf-8").rstrip("\r\n"))
    return None
