"""The folder that holds all of a host's data."""

import os
from functools import cached_property
from pathlib import Path
from typing import Self

from platformdirs import user_data_path
from pydantic import SecretStr

from moderator.engine.ruleset import BadSetting
from moderator.hosting.forums import credentials
from scrapers.web.session_file import write_privately
from state.store import Store

_DATABASE_URL = "database_url"


class Home:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().absolute()
        self.settings_file = self.path / "settings.toml"
        self.credentials = self.path / "credentials"
        self.templates = self.path / "templates"

    @classmethod
    def from_environment(cls) -> Self:
        return cls(Path(os.environ.get("MOD_HOME") or user_data_path("mod", appauthor=False)))

    @property
    def database_url(self) -> SecretStr | None:
        return credentials.find(self, "", _DATABASE_URL)

    @cached_property
    def store(self) -> Store:
        # Without this note, a shell that lacks the daemon's URL would start a database of its own.
        note, backups = self.path / "database.txt", self.path / "backups"
        if url := self.database_url:
            store = Store(url.get_secret_value(), backups)
            if not os.access(note, os.F_OK):
                self.write(note, f"The games of this home are in the {store.name}.\n")
            return store
        if os.access(note, os.F_OK):
            raise BadSetting(
                f"the games of {self.path} are in PostgreSQL: set "
                f"{credentials.variable('', _DATABASE_URL)}, or write the URL in "
                f"{credentials.saved_file(self, '', _DATABASE_URL)}. To use SQLite instead, "
                f"delete {note}"
            )
        return Store(self.folder() / "mod.sqlite", backups)

    def folder(self, name: str = "") -> Path:
        """The home, or a folder in it, made private to its owner if it is new."""
        try:
            for path in (self.path, self.path / name):
                path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise BadSetting(
                f"{error.filename}: {error.strerror}; set MOD_HOME to a folder that you can write"
            ) from error
        return self.path / name

    def write(self, file: Path, text: str) -> None:
        self.folder()
        try:
            write_privately(file.resolve(), text)
        except OSError as error:
            raise BadSetting(f"{file} cannot be written: {error.strerror}") from error

    def close(self) -> None:
        if "store" in vars(self):
            self.store.close()
