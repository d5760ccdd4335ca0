"""Says why the database cannot be used, and what to do about it."""

import errno
import sqlite3

from sqlalchemy.exc import DBAPIError

from state import postgres

_FULL = "the disk is full or will not take a write; free some space. Nothing that was saved is lost"
_LOCKED = (
    "another program has kept the database locked; close it, and try again. "
    "Nothing that was saved is lost"
)
_READ_ONLY = (
    "the database cannot be written; check that it and its folder belong to this user, "
    "and that the disk is not read-only"
)
DAMAGED = (
    "the database is damaged; stop mod, and bring back your latest backup with: mod restore FILE"
)

_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: _FULL,  # which is how a quota or a limit on a file's size shows
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
}
_BY_SQLSTATE = {
    "53100": _FULL,
    "55P03": _LOCKED,
    "25006": "the database is read-only; give mod the address of the primary server",
    "XX001": DAMAGED,
    "XX002": DAMAGED,
}
_BY_ERRNO = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), _FULL),
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), _READ_ONLY),
}


def first(error: DBAPIError) -> BaseException | None:
    """A full disk ends SQLite's transaction, and the rollback to a savepoint then fails too."""
    found: BaseException | None = error.orig
    earlier = error.__context__ if "SAVEPOINT" in (error.statement or "") else None
    while earlier is not None:
        found = earlier.orig if isinstance(earlier, DBAPIError) else found
        earlier = earlier.__context__
    return found


def explain(error: BaseException | None, where: str) -> str:
    """`error` is the driver's or the system's own. Its words follow ours, for a search."""
    words = (isinstance(error, OSError) and error.strerror) or postgres.cause(error)
    advice = (
        _BY_SQLITE_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        or _BY_SQLSTATE.get(getattr(error, "sqlstate", ""))
        or _BY_ERRNO.get(getattr(error, "errno", 0))
    )
    return f"{where}: {advice} ({words})" if advice else f"{where}: {words}"
