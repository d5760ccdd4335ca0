"""Opens the database, private to its owner and migrated to the present schema."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event, inspect, text
from sqlalchemy.exc import DatabaseError, IntegrityError
from sqlalchemy.orm import Session

MIGRATIONS = Path(__file__).parent / "migrations"
_BUSY_SECONDS = 30


class StoreError(Exception):
    """The database cannot be used. What was committed is intact."""


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            # SQLite gives its side files the mode of this file. An existing one is left unopened,
            # since closing it would drop the locks that this process holds on it.
            if not path.exists():
                path.touch(mode=0o600)
        except OSError as error:
            raise StoreError(f"{path}: {error.strerror}") from error
        self.engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": _BUSY_SECONDS},
            json_serializer=partial(json.dumps, ensure_ascii=False, separators=(",", ":")),
            hide_parameters=True,  # they hold roles and the dice key
        )
        event.listen(self.engine, "connect", _configure)
        event.listen(self.engine, "begin", _begin)
        self._migrate()

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """Commits unless its block raises. It holds the write lock, so never await inside it."""
        with (
            self._explained(),
            Session(self.engine, expire_on_commit=False) as session,
            session.begin(),
        ):
            yield session

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise
        except DatabaseError as error:
            raise StoreError(f"{self.path}: {error.orig}") from error

    def _migrate(self) -> None:
        # Revisions are numbered, so the usual case is settled without importing Alembic.
        known = sorted(file.name[:4] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))
        with self._explained(), self.engine.connect() as connection:
            revision = _revision(connection)
            if revision == known[-1]:
                return
            if revision is not None and revision not in known:
                raise StoreError(
                    f"{self.path} was written by a newer release of mod (schema {revision}); "
                    "upgrade mod to open it"
                )
            connection.rollback()
            _upgrade(connection)


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def _upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    # A batch migration drops and recreates its table, which with foreign keys on would take the
    # child rows along. The pragma works only outside a transaction.
    cursor = connection.connection.cursor()
    cursor.execute("PRAGMA foreign_keys = OFF")
    cursor.execute("PRAGMA journal_mode = WAL")  # the file remembers it
    cursor.fetchall()
    try:
        with connection.begin():
            command.upgrade(config, "head")
    finally:
        cursor.execute("PRAGMA foreign_keys = ON")


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # `_begin` opens the transactions
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")


def _begin(connection: Connection) -> None:
    # Taking the write lock at once makes each read-then-write atomic across processes.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
