"""Opens the database, private to its owner and migrated to the present schema."""

import json
import sqlite3
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, text
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.orm import Session

from state import failures, postgres
from state.errors import StoreError as StoreError
from state.leases import Lease, Leases

MIGRATIONS = Path(__file__).parent / "migrations"
_BUSY_SECONDS = 30

_Result = TypeVar("_Result")


class Store:
    def __init__(self, place: Path | str, backups: Path | None = None) -> None:
        """`place` is a SQLite file, or the URL of a PostgreSQL database."""
        self._backups = backups
        self.path: Path | None = None
        self.leases: Leases | None = None
        self.fence: Lease | None = None
        """The lock under which this process works the forums, if it is one that can be lost."""
        if isinstance(place, Path):
            self.path, self.name, self.engine = place, str(place), sqlite_engine(place)
        else:
            server = postgres.Server.at(place)
            self.name, self.engine, self.leases = server.name, server.engine(), Leases(server)
        try:
            self.migrate()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """Commits unless its block raises. It holds the write lock, so never await inside it."""
        with (
            self._explained(),
            Session(self.engine, expire_on_commit=False) as session,
            session.begin(),
        ):
            if self.fence:
                # Under the write lock, so that no successor can act between this and the commit.
                session.connection()
                self.fence.check()
            yield session

    @contextmanager
    def still(self) -> Iterator[Connection]:
        """For a long read. It sees the database as it was at one moment, and holds up no writer."""
        with self._explained(), self.engine.connect() as connection:
            connection.execution_options(**{postgres.READS_ONLY: True})
            yield connection

    async def fenced(self, write: Coroutine[Any, Any, _Result]) -> _Result:
        """Awaits a write to a forum, which goes no further once the `fence` is lost."""
        if self.fence is None:
            return await write
        from state.fencing import fenced  # most commands do without asyncio

        return await fenced(write, self.fence.check)

    def close(self) -> None:
        self.engine.dispose()
        if self.leases:
            self.leases.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise
        except DBAPIError as error:
            if error.connection_invalidated:
                cause = postgres.cause(error.orig)
                raise StoreError(f"{self.name}: the connection was lost ({cause})") from error
            raise StoreError(failures.explain(failures.first(error), self.name)) from error
        except sqlite3.Error as error:  # of a pragma, which bypasses SQLAlchemy
            raise StoreError(failures.explain(error, self.name)) from error

    def migrate(self) -> None:
        # Revisions are numbered, so the usual case is settled without importing Alembic.
        known = revisions()
        with self._explained(), self.engine.connect() as connection:
            revision = _revision(connection)
            if revision == known[-1]:
                return
            if revision is not None and revision not in known:
                raise StoreError(
                    f"{self.name} was written by a newer release of mod (schema {revision}); "
                    "upgrade mod to open it"
                )
            if revision is not None and self._backups:
                _back_up(connection, self._backups)
            connection.rollback()
            upgrade(connection)


def revisions() -> list[str]:
    return sorted(file.name[:4] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def _back_up(connection: Connection, folder: Path) -> None:
    from state import snapshots

    try:
        snapshots.before_migration(connection, folder)
    except OSError as error:
        raise StoreError(
            f"the database must be upgraded, but cannot first be backed up in {folder}: "
            f"{error.strerror}; mend that, and try again. Nothing has changed"
        ) from error


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def upgrade(connection: Connection, revision: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    if connection.dialect.name != "sqlite":
        with connection.begin():
            command.upgrade(config, revision)
        return
    # A batch migration drops and recreates its table, which with foreign keys on would take the
    # child rows along. The pragma works only outside a transaction.
    cursor = connection.connection.cursor()
    cursor.execute("PRAGMA foreign_keys = OFF")
    cursor.execute("PRAGMA journal_mode = WAL")  # the file remembers it
    cursor.fetchall()
    try:
        with connection.begin():
            command.upgrade(config, revision)
    finally:
        cursor.execute("PRAGMA foreign_keys = ON")


def sqlite_engine(path: Path) -> Engine:
    try:
        # SQLite gives its side files the mode of this file. An existing one is left unopened,
        # since closing it would drop the locks that this process holds on it.
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise StoreError(failures.explain(error, str(path))) from error
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _BUSY_SECONDS},
        json_serializer=partial(json.dumps, ensure_ascii=False, separators=(",", ":")),
        json_deserializer=_read_json,
        hide_parameters=True,  # they hold roles and the dice key
    )
    event.listen(engine, "connect", _configure)
    event.listen(engine, "begin", _begin)
    return engine


def _read_json(stored: str) -> Any:
    """SQLite keeps no checksums, so damage within a row shows only here."""
    try:
        return json.loads(stored)
    except ValueError:
        raise StoreError(failures.DAMAGED) from None


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # `_begin` opens the transactions
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")


def _begin(connection: Connection) -> None:
    # Taking the write lock at once makes each read-then-write atomic across processes.
    reads_only = connection.get_execution_options().get(postgres.READS_ONLY)
    connection.exec_driver_sql("BEGIN" if reads_only else "BEGIN IMMEDIATE")
