"""The daemon: a worker for each station, woken by APScheduler.

Deadlines live in the database. The scheduler holds only the next wake-up, so nothing is lost with
it, and a deadline that passed while the daemon was down is found by the first round.
"""

import asyncio
import logging
import signal
from collections.abc import Awaitable
from contextlib import suppress
from datetime import UTC, timedelta

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from sqlalchemy import select

from moderator.daemon import alerts, rounds, systemd
from moderator.daemon.standby import Standby
from moderator.daemon.timetable import Timetable
from moderator.daemon.turnstile import Turnstile
from moderator.engine.ruleset import BadSetting
from moderator.hosting.forums import settings, stations
from moderator.hosting.home import Home
from scrapers.forum import Forum
from scrapers.login import Login
from state.store import StoreError
from state.tables import Errand, Station

log = logging.getLogger(__name__)

_WATCH_SECONDS = 0.5
_RETRY = timedelta(minutes=1)
_SECONDS_TO_FINISH = 20  # a flood interval and a request


class Worker:
    """Makes one station's rounds."""

    def __init__(
        self, home: Home, station: Station, scheduler: AsyncIOScheduler, turnstile: Turnstile
    ) -> None:
        self._home, self._station, self._scheduler = home, station, scheduler
        self._forum: Forum | None = None
        self._turnstile, self._timetable = turnstile, Timetable(_RETRY)
        self._awake = asyncio.Event()
        self._login: Login | None = None
        self._is_locked_out = self._stopping = False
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
            await self._drop_outdated_login()
            if self._forum is None:
                self._timetable.poll = timedelta(
                    seconds=stations.poll_seconds(self._home, self._station.name)
                )
                self._forum = stations.connect(self._home, self._station.name)
                self._login = self._saved_login()
            this = rounds.Round(
                self._home,
                self._station.id,
                self._forum,
                timetable=self._timetable,
                turnstile=self._turnstile,
            )
            await this.read(until=self._awake.is_set)
            self._is_locked_out = this.is_locked_out
            self._wake_after(this.pause(self._timetable.poll))
            await this.send(until=self._awake.is_set)
            if pause := this.pause_for_allowance():
                self._wake_after(pause, "allowance")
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

    async def _drop_outdated_login(self) -> None:
        """A refused password is never tried again, but a new one is."""
        if self._forum and self._is_locked_out and self._saved_login() != self._login:
            await self._forum.close()
            self._forum = None

    def _saved_login(self) -> Login | None:
        name = self._station.name
        if stations.is_practice(name):
            return None
        return settings.login(self._home, name, settings.forum(self._home, name))

    def _wake_after(self, pause: timedelta, cause: str = "poll") -> None:
        moment, job = stations.utc_now() + pause, f"{cause} {self._station.name}"
        self._scheduler.add_job(self.wake, "date", run_date=moment, id=job, replace_existing=True)


class Daemon:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._workers: dict[int, Worker] = {}
        self._turnstile = Turnstile()
        self._last_errand = 0
        self._store_trouble: str | None = None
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
        await Standby(self._home, stop).run(self._serve)
        log.info("stopped")

    async def _serve(self, end: Awaitable[None]) -> None:
        self._scheduler.add_job(self._watch, "interval", seconds=_WATCH_SECONDS)
        self._scheduler.start()
        await end
        await self._stop()

    async def _watch(self) -> None:
        """Follow the database: new games, finished ones, and commands that wait."""
        systemd.notify("WATCHDOG=1")
        working = select(Station).where(rounds.has_work())
        try:
            with self._home.store.transaction() as session:
                active = {station.id: station for station in session.scalars(working)}
                errands = session.scalars(select(Errand).where(Errand.id > self._last_errand)).all()
        except StoreError as error:
            if str(error) != self._store_trouble:
                log.error("%s", error)
            self._store_trouble = str(error)
            return
        self._store_trouble = None
        for station_id, worker in list(self._workers.items()):
            if worker.task.done():
                del self._workers[station_id]
            elif station_id not in active:
                worker.stop()
        for station_id in active.keys() - self._workers.keys():
            self._workers[station_id] = Worker(
                self._home, active[station_id], self._scheduler, self._turnstile
            )
        for errand in errands:
            self._last_errand = max(self._last_errand, errand.id)
            if errand.station_id in self._workers:
                await self._workers[errand.station_id].wake()

    async def _stop(self) -> None:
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
        self._workers.clear()
        self._scheduler.remove_all_jobs()
        self._scheduler.shutdown(wait=False)
        await asyncio.sleep(0)  # which it takes to shut down
