"""Backs up a home: its database, and the files that its host has written. Never a password."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from moderator.hosting.errors import Declined
from moderator.hosting.forums.settings import PRACTICE
from moderator.hosting.home import Home
from state import failures, snapshots
from state.errors import StoreError
from state.snapshots import BadBackup, Snapshot

FOLDER, SQLITE = "backups", "mod.sqlite"


def back_up(home: Home, file: Path | None = None, name: str = "mod") -> Snapshot:
    """By default, or given a folder, under a name that holds the time."""
    if not (home.database_url or (home.path / SQLITE).exists()):
        raise Declined(f"there is no database in {home.path} to back up; check MOD_HOME")
    try:
        if file is None or file.is_dir():
            file = snapshots.dated(file or home.folder(FOLDER), name, ".zip")
        elif file.exists():
            _check_replaceable(file)
        elif not file.parent.is_dir():
            raise Declined(f"no backup was made: there is no folder {file.parent}")
        with home.store.still() as connection:
            # A backup of a damaged database must never take the place of a good one.
            if (
                home.store.path
                and connection.exec_driver_sql("PRAGMA quick_check").scalar() != "ok"
            ):
                raise StoreError(f"{home.store.name}: {failures.DAMAGED}")
            return snapshots.write(connection, file, dict(_files(home)))
    except OSError as error:
        raise Declined(f"no backup was made: {error.filename or file}: {error.strerror}") from error


def put_back_files(home: Home, snapshot: Snapshot) -> list[str]:
    """Only those that are missing, since any that is there is the later one. Returns them."""
    missing = []
    for name, content in snapshots.files(snapshot).items():
        file = home.path / name
        if name.split("/")[0] not in _kept(home) or ".." in file.parts[len(home.path.parts) :]:
            raise BadBackup(f"{snapshot.file} holds {name!r}, which mod backup never puts there")
        if not file.exists():
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft = file.with_name(f".{file.name}.draft")
            draft.touch(mode=0o600)
            draft.write_bytes(content)
            draft.replace(file)
            missing.append(name)
    return missing


def _kept(home: Home) -> tuple[str, ...]:
    return home.settings_file.name, home.templates.name, PRACTICE


def _files(home: Home) -> Iterator[tuple[str, bytes]]:
    for top in (home.path / name for name in _kept(home)):
        for file in sorted([top, *top.rglob("*")]):
            if file.is_file() and not file.name.endswith(".sqlite-journal"):
                content = _board(file) if file.suffix == ".sqlite" else file.read_bytes()
                yield file.relative_to(home.path).as_posix(), content


def _board(file: Path) -> bytes:
    """Through SQLite, since the daemon may be writing to it."""
    try:
        with closing(sqlite3.connect(file, timeout=30)) as board:
            return board.serialize()
    except sqlite3.Error:
        return b""  # a broken rehearsal must not cost the real games their backup


def _check_replaceable(file: Path) -> None:
    try:
        snapshots.check(file)
    except BadBackup:
        raise Declined(f"{file} is there already, and is no backup; give another name") from None
