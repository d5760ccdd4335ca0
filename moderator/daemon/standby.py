"""When a daemon may work: while it holds the forums' lock. Before and between, it stands by."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress

from filelock import Timeout

from moderator.daemon import systemd
from moderator.daemon.locks import daemon_lock, forum_lock
from moderator.hosting.errors import Declined
from moderator.hosting.home import Home
from state.errors import LockLost, StoreError
from state.leases import Lease

log = logging.getLogger(__name__)

Work = Callable[[Awaitable[None]], Awaitable[None]]
"""Works the forums until what it is given has finished."""

_LOOK_SECONDS = 0.5


class Standby:
    def __init__(self, home: Home, stop: asyncio.Event) -> None:
        self._home, self._store, self._stop = home, home.store, stop
        self._is_ready = False
        self._news: str | None = None

    async def run(self, work: Work) -> None:
        """Until it is stopped. It outlasts the loss of its lock, and of the database."""
        while not self._stop.is_set():
            try:
                await self._attend(work)
            except StoreError as error:
                self._tell(f"{error}; standing by until it can be used")
                await self._rest()

    async def _attend(self, work: Work) -> None:
        with ExitStack() as locks:
            try:
                presence = locks.enter_context(daemon_lock(self._home))
            except Timeout:
                raise Declined(f"another daemon is running on {self._home.path}") from None
            if not self._is_ready:
                place = self._home.path if self._store.path else self._store.name
                log.info("hosting from %s", place)
                systemd.notify("READY=1")
                self._is_ready = True
            if not await self._take_forums(locks, presence):
                return
            self._store.migrate()  # it refuses if a newer release has been here meanwhile
            if self._news:
                log.info("taking over the forums")
                self._news = None
            await work(self._until_stopped_or_lost(presence))

    async def _take_forums(self, locks: ExitStack, presence: Lease | None) -> bool:
        while not self._stop.is_set():
            with suppress(Timeout):
                locks.enter_context(forum_lock(self._home))
                return True
            # With SQLite the holder can only be a command, in the middle of a round.
            if presence:
                presence.check()
                self._tell("standing by while another process works the forums", logging.INFO)
            await self._rest()
        return False

    async def _until_stopped_or_lost(self, presence: Lease | None) -> None:
        try:
            while presence and self._store.fence and not self._stop.is_set():
                self._store.fence.check()
                presence.check()
                await self._rest()
        except LockLost as error:
            self._tell(f"{error}; standing by")
        else:
            await self._stop.wait()
            systemd.notify("STOPPING=1")

    async def _rest(self) -> None:
        systemd.notify("WATCHDOG=1")
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stop.wait(), _LOOK_SECONDS)

    def _tell(self, news: str, level: int = logging.WARNING) -> None:
        if news != self._news:
            log.log(level, "%s", news)
        self._news = news
