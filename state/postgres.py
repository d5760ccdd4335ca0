"""Connects to PostgreSQL, and has it behave as the rest of mod expects of SQLite."""

import json
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from state.errors import StoreError

READS_ONLY = "reads_only"
"""An execution option, with which a connection does without the write lock."""

_SCHEMES = ("postgresql", "postgres", "postgresql+psycopg")
_EXAMPLE = "postgresql://USER:PASSWORD@HOST/DATABASE"
_TAKEOVER_SECONDS = 30
_TAKEOVER_RANGE = range(2, 3601)
_WRITE_LOCK = 0x6D6F64  # "mod". A key of one number never meets the leases' keys of two.
_OLDEST_SERVER = 14  # which brought idle_session_timeout
# Without these, a pulled cable goes unnoticed for hours. A URL may set others.
_NETWORK = {
    "application_name": "mod",
    "connect_timeout": "10",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "4",
    "tcp_user_timeout": "30000",
}


@dataclass(frozen=True, repr=False)
class Server:
    url: URL
    takeover_seconds: int
    """How long a silent process keeps its locks."""

    @classmethod
    def at(cls, address: str) -> Self:
        """No error quotes the address, since any part of a mistyped one may be the password."""
        try:
            url = make_url(address.strip())
        except (ArgumentError, ValueError):
            url = None
        if url is None or url.drivername not in _SCHEMES or not url.database:
            raise StoreError(f"the database URL must have the form {_EXAMPLE}")
        if "@" in f"{url.host}{url.database}":
            raise StoreError("in the database URL, write an @ in the password as %40")
        query = _NETWORK | dict(url.query) | {"client_encoding": "utf8"}
        seconds = str(query.pop("takeover_seconds", _TAKEOVER_SECONDS))
        if not (seconds.isdecimal() and int(seconds) in _TAKEOVER_RANGE):
            raise StoreError(
                "in the database URL, takeover_seconds must be a whole number from "
                f"{_TAKEOVER_RANGE[0]} to {_TAKEOVER_RANGE[-1]}"
            )
        return cls(url.set(drivername="postgresql+psycopg", query=query), int(seconds))

    @property
    def name(self) -> str:
        host = self.url.host or self.url.query.get("host") or "this machine"
        return f"PostgreSQL database {self.url.database} on {host}"

    def engine(self) -> Engine:
        """Each of its transactions holds the one write lock, so ids are committed in order."""
        # Under a stricter level, a transaction would see things as they were before it had waited.
        engine = self._engine("READ COMMITTED")
        event.listen(engine, "begin", _take_write_lock)
        return engine

    def engine_for_leases(self) -> Engine:
        return self._engine("AUTOCOMMIT")

    def _engine(self, isolation_level: str) -> Engine:
        try:
            engine = create_engine(
                self.url,
                isolation_level=isolation_level,
                # In ASCII, since the server takes NUL and lone surrogates only as escapes.
                json_serializer=partial(json.dumps, separators=(",", ":")),
                hide_parameters=True,
                max_overflow=-1,
            )
        except ImportError:
            raise StoreError(
                "PostgreSQL needs a driver that is not installed; in mod's checkout, run: "
                "pip install --constraint constraints.txt '.[postgres]'"
            ) from None
        except ArgumentError:
            raise StoreError(f"the database URL must have the form {_EXAMPLE}") from None
        event.listen(engine, "connect", self._configure)
        return engine

    def _configure(self, connection: Any, _record: object) -> None:
        if connection.info.server_version // 10_000 < _OLDEST_SERVER:
            connection.close()
            raise StoreError(f"{self.name}: mod needs PostgreSQL {_OLDEST_SERVER} or later")
        if connection.info.parameter_status("server_encoding") != "UTF8":
            connection.close()
            raise StoreError(f"{self.name} cannot hold all text; create it with --encoding UTF8")
        # A process that freezes in a transaction loses the write lock before the others give up.
        connection.execute(
            f"SET idle_in_transaction_session_timeout = '{self.takeover_seconds}s';"
            f"SET lock_timeout = '{self.takeover_seconds + 15}s';"
            "SET idle_session_timeout = 0;"
            "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10;"
            "SET tcp_keepalives_count = 3"
        )
        connection.commit()


def cause(error: BaseException | None) -> str:
    """The driver's error in one line. The server's details are left out, since they quote rows."""
    primary = getattr(getattr(error, "diag", None), "message_primary", None)
    return " ".join((primary or str(error).partition("\n")[0]).split())


def _take_write_lock(connection: Connection) -> None:
    if connection.get_execution_options().get(READS_ONLY):
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
    else:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})")
