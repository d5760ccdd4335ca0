"""Which process may work the forums. A lock is freed when its process dies.

With SQLite the locks are files in the home. With PostgreSQL the server keeps them, since the
processes may share no disk. Either kind raises `Timeout` at once if another process holds it.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from moderator.hosting.home import Home
from state.leases import Key, Lease, Leases

FORUMS, _DAEMONS, _ERRANDS = (0x6D6F6401, 0), (0x6D6F6402, 0), 0x6D6F6403
_STATUS_SECONDS = 0.2  # `mod status` takes the daemon's file for a moment


@contextmanager
def forum_lock(home: Home) -> Iterator[None]:
    """Held by the daemon while it works, and by a command for one round.

    If it is lost, the store refuses this process's transactions and forum writes until it lets go.
    """
    store = home.store
    if store.leases is None:
        with _file(home.folder() / "forums.lock"):
            yield
        return
    with _lease(store.leases, FORUMS) as store.fence:
        try:
            yield
        finally:
            store.fence = None


@contextmanager
def daemon_lock(home: Home) -> Iterator[Lease | None]:
    """Shows that a daemon runs. On PostgreSQL, any number of them may."""
    if leases := home.store.leases:
        with _lease(leases, _DAEMONS, shared=True) as lease:
            yield lease
    else:
        with _file(home.folder() / "daemon.lock").acquire(_STATUS_SECONDS, blocking=True):
            yield None


@contextmanager
def sole_use(home: Home) -> Iterator[None]:
    """Keeps out daemons and rounds. It opens no SQLite database, which may be damaged."""
    if home.database_url:
        if is_daemon_running(home):
            raise Timeout("daemon")
        with forum_lock(home):
            yield
    else:
        with _file(home.folder() / "daemon.lock"), _file(home.folder() / "forums.lock"):
            yield


def is_daemon_running(home: Home) -> bool:
    if leases := home.store.leases:
        return leases.is_held(_DAEMONS)
    return _is_held(home.folder() / "daemon.lock")


@contextmanager
def errand_lock(home: Home, errand_id: int) -> Iterator[None]:
    if leases := home.store.leases:
        with _lease(leases, (_ERRANDS, errand_id)):
            yield
        return
    try:
        with _file(_errand_file(home, errand_id)):
            yield
    finally:
        _errand_file(home, errand_id).unlink(missing_ok=True)


def is_errand_locked(home: Home, errand_id: int) -> bool:
    if leases := home.store.leases:
        return leases.is_held((_ERRANDS, errand_id))
    if not (held := _is_held(_errand_file(home, errand_id))):
        _errand_file(home, errand_id).unlink(missing_ok=True)
    return held


def _errand_file(home: Home, errand_id: int) -> Path:
    return home.folder("errands") / f"{errand_id}.lock"


def _file(path: Path) -> FileLock:
    return FileLock(path, mode=0o600, blocking=False)


def _is_held(path: Path) -> bool:
    with suppress(Timeout), _file(path):
        return False
    return True


@contextmanager
def _lease(leases: Leases, key: Key, *, shared: bool = False) -> Iterator[Lease]:
    if (lease := leases.take(key, shared=shared)) is None:
        raise Timeout(str(key))
    try:
        yield lease
    finally:
        lease.release()
