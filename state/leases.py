"""Locks that PostgreSQL keeps for a process, on whichever machine it runs.

Each lives on a connection of its own and ends with it: at once if the process dies, and after
`takeover_seconds` of silence if it is frozen or cut off. So a lock is held for exactly as long as
its connection answers, and no two clocks need agree.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from state import postgres
from state.errors import LockLost, StoreError

Key = tuple[int, int]

_BEATS = 6  # within `takeover_seconds`
_HOLDERS = text(
    "SELECT count(*) FROM pg_locks JOIN pg_database ON pg_database.oid = database "
    "WHERE datname = current_database() AND locktype = 'advisory' AND granted "
    "AND classid = :kind AND objid = :number AND objsubid = 2"
)


class Lease:
    def __init__(self, connection: Connection, server: postgres.Server) -> None:
        self._connection, self._name = connection, server.name
        self._in_use = threading.Lock()
        self._ended = threading.Event()
        # In a thread, so that a process which is merely busy keeps its lock.
        pause = server.takeover_seconds / _BEATS
        threading.Thread(target=self._beat, args=[pause], daemon=True).start()

    def check(self) -> None:
        """Asks the server. Once it has raised, it always will."""
        with self._in_use:
            if not self._ended.is_set():
                try:
                    self._connection.exec_driver_sql("SELECT 1")
                    return
                except DBAPIError:
                    self._end()
        raise LockLost(f"{self._name}: the connection was lost, and this process's lock with it")

    def release(self) -> None:
        with self._in_use:
            if not self._ended.is_set():
                # Closing would free it too, but only a moment later.
                with suppress(DBAPIError):
                    self._connection.exec_driver_sql("SELECT pg_advisory_unlock_all()")
                self._end()

    def _end(self) -> None:
        self._ended.set()
        self._connection.invalidate()
        self._connection.close()

    def _beat(self, pause: float) -> None:
        with suppress(LockLost):
            while not self._ended.wait(pause):
                self.check()


class Leases:
    def __init__(self, server: postgres.Server) -> None:
        self._server = server
        self._engine = server.engine_for_leases()

    def take(self, key: Key, *, shared: bool = False) -> Lease | None:
        """None if another holds it."""
        attempt = f"SELECT pg_try_advisory_lock{'_shared' * shared}({key[0]:d}, {key[1]:d})"
        with self._explained():
            connection = self._engine.connect()
            try:
                if not connection.exec_driver_sql(attempt).scalar():
                    connection.close()
                    return None
                connection.exec_driver_sql(
                    f"SET idle_session_timeout = '{self._server.takeover_seconds}s'"
                )
            except BaseException:
                connection.invalidate()
                connection.close()
                raise
        return Lease(connection, self._server)

    def is_held(self, key: Key) -> bool:
        with self._explained(), self._engine.connect() as connection:
            return bool(connection.scalar(_HOLDERS, {"kind": key[0], "number": key[1]}))

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            raise StoreError(f"{self._server.name}: {postgres.cause(error.orig)}") from error
