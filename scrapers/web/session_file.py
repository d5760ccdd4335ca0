"""What one process leaves for the next: its session's cookies, and what it must not do yet."""

import logging
import os
import tempfile
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, Field, JsonValue, ValidationError

M = TypeVar("M", bound=BaseModel)

log = logging.getLogger(__name__)


class FailedLogins(BaseModel):
    """With one password, since it last worked."""

    salt: str = Field(repr=False)
    mark: str = Field(repr=False)  # tells that password from a corrected one
    refusals: int = 0
    unanswered: int = 0
    reason: str = ""
    at: float = 0


class Notes(BaseModel):
    owner: str
    cookies: dict[str, str] = Field(default_factory=dict, repr=False)
    last_write: float = 0
    last_message: float = 0  # where private messages have a flood timer of their own
    paused_until: float = 0
    last_look: tuple[int, datetime] | None = None  # at the inbox: its highest id, and when
    failed_logins: FailedLogins | None = None
    memo: dict[str, JsonValue] = Field(default_factory=dict, repr=False)  # an adapter's own


class SessionFile:
    """If the file is lost or damaged, the bot logs in again with what the host has given it."""

    def __init__(self, path: Path | None, owner: str) -> None:
        self.path = path
        self._notes = Notes(owner=owner)

    def read(self) -> Notes:
        if self.path is not None:
            try:
                notes = Notes.model_validate_json(self.path.read_bytes())
            except FileNotFoundError:
                notes = Notes(owner=self._notes.owner)
            except (OSError, ValidationError):
                return self._notes
            if notes.owner == self._notes.owner:  # one board's cookies must not go to another
                self._notes = notes
        return self._notes

    def memo(self, shape: type[M]) -> M:
        """An adapter's own notes. Those that cannot be read are begun anew."""
        try:
            return shape.model_validate(self.read().memo)
        except ValidationError:
            return shape()

    def update(self, **changes: object) -> None:
        self._notes = self.read().model_copy(update=changes)
        if self.path is None:
            return
        try:
            write_privately(self.path, self._notes.model_dump_json())
        except OSError as error:
            log.warning("Cannot keep the forum session in %s: %s", self.path, error.strerror)
            self.path = None


def write_privately(path: Path, text: str) -> None:
    """The file is replaced whole or not at all, and only its owner can read it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")  # mode 0600
    draft = Path(name)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
