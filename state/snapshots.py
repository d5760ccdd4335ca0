"""A backup: a ZIP file with each table as JSON Lines, so that it suits either kind of database.

The tables are read as the database has them, and not from `tables.py`, so it suits any schema too.
"""

import json
import os
import tempfile
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from sqlalchemy import (
    JSON,
    Connection,
    DateTime,
    LargeBinary,
    MetaData,
    Table,
    Text,
    func,
    select,
    text,
)

from state.tables import Row
from state.texts import EscapedText

_FORMAT = 1
_MANIFEST, _FILES = "backup.json", "files/"
_ROWS_AT_ONCE = 200


class BadBackup(Exception):
    """The file is not a backup that this release can use."""


@dataclass(frozen=True)
class Snapshot:
    file: Path
    taken_at: datetime
    schema: str
    rows: Mapping[str, int]  # by table


def write(connection: Connection, file: Path, files: Mapping[str, bytes] | None = None) -> Snapshot:
    """The file is private, and appears only when it is whole, on the disk and read back."""
    taken_at = datetime.now(UTC)
    schema = connection.scalar(text("SELECT version_num FROM alembic_version"))
    handle, draft = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name}.")
    try:
        with os.fdopen(handle, "wb") as stream:
            with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
                rows = {t.name: _write_table(connection, t, archive) for t in tables(connection)}
                for name, content in (files or {}).items():
                    archive.writestr(_FILES + name, content)
                manifest = {"format": _FORMAT, "taken_at": taken_at.isoformat(), "schema": schema}
                archive.writestr(_MANIFEST, json.dumps(manifest | {"rows": rows}))
            stream.flush()
            os.fsync(handle)
        check(Path(draft))
        Path(draft).replace(file)
    finally:
        Path(draft).unlink(missing_ok=True)
    flush(file.parent)
    return Snapshot(file, taken_at, schema, rows)


def before_migration(connection: Connection, folder: Path) -> Path:
    folder.mkdir(mode=0o700, exist_ok=True)
    return write(connection, dated(folder, "before-upgrade", ".zip")).file


def dated(folder: Path, name: str, suffix: str = "") -> Path:
    """A path that is not taken."""
    stem = f"{name}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def check(file: Path) -> Snapshot:
    """Reads all of it, against its checksums."""
    with _opened(file) as archive:
        manifest = json.loads(archive.read(_MANIFEST))
        if manifest["format"] != _FORMAT:
            raise BadBackup(f"{file} was made by a newer release of mod; upgrade mod to use it")
        if archive.testzip():
            raise BadZipFile
        taken_at = datetime.fromisoformat(manifest["taken_at"])
        return Snapshot(file, taken_at, manifest["schema"], dict(manifest["rows"]))


def load(snapshot: Snapshot, connection: Connection) -> None:
    """Into empty tables of the snapshot's own schema."""
    with _opened(snapshot.file) as archive:
        for table in tables(connection):
            loaded = 0
            with archive.open(f"{table.name}.jsonl") as lines:
                while rows := [_row(table, line) for line in islice(lines, _ROWS_AT_ONCE)]:
                    connection.execute(table.insert(), rows)
                    loaded += len(rows)
            if loaded != snapshot.rows[table.name]:
                raise BadZipFile


def replace_all(snapshot: Snapshot, connection: Connection) -> None:
    """In a PostgreSQL database of the snapshot's schema, within the caller's transaction."""
    ours = tables(connection)
    for table in reversed(ours):
        connection.execute(table.delete())
    load(snapshot, connection)
    for table in ours:
        counter = func.pg_get_serial_sequence(table.name, "id")
        following = func.coalesce(func.max(table.c.id), 0) + 1
        connection.execute(select(func.setval(counter, following, False)))


def files(snapshot: Snapshot) -> dict[str, bytes]:
    with _opened(snapshot.file) as archive:
        names = (name for name in archive.namelist() if name.startswith(_FILES))
        return {name.removeprefix(_FILES): archive.read(name) for name in names}


def tables(connection: Connection) -> list[Table]:
    """Ours, each after those that it refers to. A shared database may hold others."""
    found = MetaData()
    found.reflect(connection, only=lambda name, _: name in Row.metadata.tables)
    for table in found.tables.values():
        for column in table.columns:
            if isinstance(column.type, JSON):
                column.type = JSON(none_as_null=True)
            elif isinstance(column.type, Text) and connection.dialect.name == "postgresql":
                column.type = EscapedText()
    return found.sorted_tables


def flush(path: Path) -> None:
    """Wait until a file, or a folder's list of names, is on the disk."""
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def _write_table(connection: Connection, table: Table, archive: ZipFile) -> int:
    query = select(table).order_by(table.c.id).execution_options(yield_per=_ROWS_AT_ONCE)
    count = 0
    with archive.open(f"{table.name}.jsonl", "w", force_zip64=True) as lines:
        for row in connection.execute(query).mappings():
            lines.write(json.dumps(dict(row), default=_as_text).encode() + b"\n")
            count += 1
    return count


def _as_text(value: datetime | bytes) -> str:
    return value.isoformat() if isinstance(value, datetime) else b64encode(value).decode()


def _row(table: Table, line: bytes) -> dict[str, Any]:
    row: dict[str, Any] = json.loads(line)
    for name, value in row.items():
        if value is not None and isinstance(table.c[name].type, DateTime):
            row[name] = datetime.fromisoformat(value)
        elif value is not None and isinstance(table.c[name].type, LargeBinary):
            row[name] = b64decode(value)
    return row


@contextmanager
def _opened(file: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(file) as archive:
            yield archive
    except (BadZipFile, EOFError, KeyError, NotImplementedError, TypeError, ValueError, zlib.error):
        raise BadBackup(f"{file} is damaged, or is not a file that mod backup has made") from None
