"""Passwords and the like: in the environment, among systemd's credentials, or saved in the home."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import SecretStr

from moderator.engine.datafiles import read_text

if TYPE_CHECKING:
    from moderator.hosting.home import Home


def variable(forum: str, secret: str) -> str:
    """With no forum, the name of a secret that serves them all."""
    return "_".join(filter(None, ("MOD", forum, secret))).upper().replace("-", "_")


def find(home: Home, forum: str, secret: str) -> SecretStr | None:
    """The first of the three places that has it wins. A file is named as the variable is."""
    name = variable(forum, secret)
    if value := os.environ.get(name):
        return SecretStr(value)
    systemd = os.environ.get("CREDENTIALS_DIRECTORY")
    for file in [*([Path(systemd, name)] if systemd else []), saved_file(home, forum, secret)]:
        if os.access(file, os.F_OK) and (value := read_text(file).rstrip("\n")):
            return SecretStr(value)
    return None


def saved_file(home: Home, forum: str, secret: str) -> Path:
    return home.credentials / variable(forum, secret)


def save(home: Home, forum: str, secret: str, value: SecretStr) -> None:
    home.folder(home.credentials.name)
    home.write(saved_file(home, forum, secret), f"{value.get_secret_value()}\n")
