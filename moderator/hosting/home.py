"""The folder that holds all of a host's data."""

import os
from functools import cached_property
from pathlib import Path
from typing import Self

from platformdirs import user_data_path

from moderator.engine.ruleset import BadSetting
from scrapers.web.session_file import write_privately
from state.store import Store


class Home:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().absolute()
        self.settings_file = self.path / "settings.toml"
        self.credentials = self.path / "credentials"
        self.templates = self.path / "templates"

    @classmethod
    def from_environment(cls) -> Self:
        return cls(Path(os.environ.get("MOD_HOME") or user_data_path("mod", appauthor=False)))

    @cached_property
    def store(self) -> Store:
        return Store(self.folder() / "mod.sqlite")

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
