"""The daemon: a worker for each station, woken by APScheduler.

Deadlines live in the database. The scheduler holds only the next wake-up, so nothing is lost with
it, and a deadline that passed while the daemon was down is found by the first round.
"""

import asyncio
import logging
import signal
from contextlib import suppress
from datetime import UTC, timedelta

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from filelock import Timeout
from sqlalchemy import select

from moderator.daemon import alerts, rounds, systemd
from moderator.daemon.locks import daemon_lock, forum_lock
from moderator.engine.ruleset import BadSetting
from moderator.hosting.errors import Declined
from moderator.hosting.forums import settings, stations
from moderator.hosting.home import Home
from scrapers.forum import Forum
from state.store import StoreError
from state.tables import Errand, Station

log = logging.getLogger(__name__)

_WATCH_SECONDS = 0.5
_STATUS_SECONDS = 0.2  # `mod status` takes the daemon's lock for a moment
_RETRY = timedelta(minutes=1)
_SECONDS_TO_FINISH = 20  # a flood interval and a request


class Worker:
    """Makes one station's rounds."""

    def __init__(self, home: Home, station: Station, scheduler: AsyncIOScheduler) -> None:
        self._home, self._station, self._scheduler = home, station, scheduler
        self._forum: Forum | None = None
        self._poll = _RETRY
        self._awake = asyncio.Event()
        self._stopping = False
        self.task = asyncio.create_task(self._work())

    async def wake(self) -> None:
        self._awake.set()

    def stop(self) -> None:
        """End after the message in hand."""
        self._stopping = True
        self._awake.set()

    async def _work(self) -> None:
        try:
            while not self._stopping:
                self._awake.clear()
                await self._make_round()
                await self._awake.wait()
        finally:
            if self._forum:
                await self._forum.close()

    async def _make_round(self) -> None:
        try:
            if self._forum is None:
                self._poll = timedelta(
                    seconds=stations.poll_seconds(self._home, self._station.name)
                )
                self._forum = stations.connect(self._home, self._station.name)
            this = rounds.Round(self._home, self._station.id, self._forum)
            await this.read()
            self._wake_after(this.pause(self._poll))
            await this.send(until=self._awake.is_set)
        except Exception as error:
            expected = isinstance(error, BadSetting | StoreError)
            cause = str(error) if expected else f"a fault in mod ({type(error).__name__})"
            log.error("%s: %s", self._station.name, cause)
            log.debug("The fault, which may hold secrets:", exc_info=True)
            self._wake_after(_RETRY)
            with suppress(StoreError):
                rounds.give_up(self._home, self._station.id, cause)
                await alerts.send_due(
                    self._home,
                    self._station.id,
                    stations.utc_now(),
                    at_once=isinstance(error, BadSetting),
                )

    def _wake_after(self, pause: timedelta) -> None:
        moment = stations.utc_now() + pause
        self._scheduler.add_job(
            self.wake, "date", run_date=moment, id=self._station.name, replace_existing=True
        )


class Daemon:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._workers: dict[int, Worker] = {}
        self._last_errand = 0
        # By default APScheduler drops a job that is a second late.
        self._scheduler = AsyncIOScheduler(
            timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True}
        )

    async def run(self) -> None:
        """Until SIGTERM or SIGINT."""
        settings.forums(self._home)
        stop = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        try:
            with daemon_lock(self._home).acquire(timeout=_STATUS_SECONDS, blocking=True):
                await self._serve(stop)
        except Timeout:
            raise Declined(f"another daemon is running on {self._home.path}") from None

    async def _serve(self, stop: asyncio.Event) -> None:
        lock = forum_lock(self._home)
        log.info("hosting from %s", self._home.store.path.parent)
        systemd.notify("READY=1")
        # A command may be in the middle of a round.
        while not (lock.is_locked or stop.is_set()):
            systemd.notify("WATCHDOG=1")
            try:
                lock.acquire()
            except Timeout:
                await asyncio.sleep(_WATCH_SECONDS)
        try:
            if not stop.is_set():
                self._scheduler.add_job(self._watch, "interval", seconds=_WATCH_SECONDS)
                self._scheduler.start()
                await stop.wait()
                await self._stop()
        finally:
            lock.release()

    async def _watch(self) -> None:
        """Follow the database: new games, finished ones, and commands that wait."""
        with self._home.store.transaction() as session:
            active = {s.id: s for s in session.scalars(select(Station).where(rounds.has_work()))}
            errands = session.scalars(select(Errand).where(Errand.id > self._last_errand)).all()
        for station_id, worker in list(self._workers.items()):
            if worker.task.done():
                del self._workers[station_id]
            elif station_id not in active:
                worker.stop()
        for station_id in active.keys() - self._workers.keys():
            self._workers[station_id] = Worker(self._home, active[station_id], self._scheduler)
        for errand in errands:
            self._last_errand = max(self._last_errand, errand.id)
            if errand.station_id in self._workers:
                await self._workers[errand.station_id].wake()
        systemd.notify("WATCHDOG=1")

    async def _stop(self) -> None:
        systemd.notify("STOPPING=1")
        self._scheduler.pause()
        await asyncio.sleep(0)  # lets a watch that has just been started run first
        for worker in self._workers.values():
            worker.stop()
        if tasks := [worker.task for worker in self._workers.values()]:
            # A message that is cut off stays unsure, and the next start looks for it.
            _, late = await asyncio.wait(tasks, timeout=_SECONDS_TO_FINISH)
            for task in late:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        self._scheduler.shutdown(wait=False)
        log.info("stopped")
