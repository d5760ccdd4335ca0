"""Which process may work the forums. The system frees a lock when its process dies."""

from filelock import BaseFileLock, FileLock, Timeout

from moderator.hosting.home import Home


def forum_lock(home: Home) -> BaseFileLock:
    """Held by the daemon for its whole life, and by a command for one round."""
    return FileLock(home.folder() / "forums.lock", mode=0o600, blocking=False)


def daemon_lock(home: Home) -> BaseFileLock:
    return FileLock(home.folder() / "daemon.lock", mode=0o600, blocking=False)


def is_daemon_running(home: Home) -> bool:
    try:
        with daemon_lock(home):
            return False
    except Timeout:
        return True


def errand_lock(home: Home, errand_id: int) -> BaseFileLock:
    return FileLock(home.folder("errands") / f"{errand_id}.lock", mode=0o600, blocking=False)
