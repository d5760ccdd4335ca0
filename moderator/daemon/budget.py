"""Keeps a station's writes within its forum's allowances, by a ledger that outlasts the process."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from functools import cached_property

from sqlalchemy import select, update

from moderator.hosting.forums.allowances import Ledger, Write
from scrapers.errors import ForumError, Queued, TooSoon, Unsure
from scrapers.forum import Forum
from state.store import Store
from state.tables import Entry, Message, Station

Sleep = Callable[[float], Awaitable[object]]

_SHORT_WAIT = timedelta(seconds=5)  # less than a new round would cost


class Postponed(Exception):
    """A write must wait for an allowance. That is no failure."""

    def __init__(self, kind: Write, until: datetime, reason: str = "") -> None:
        super().__init__(reason or "the forum allows no more for now")
        self.kind, self.until = kind, until


class Budget:
    """For one message, during which nothing else writes for the station."""

    def __init__(self, store: Store, forum: Forum, sleep: Sleep, station_id: int) -> None:
        self._store, self._forum, self._sleep, self._station_id = store, forum, sleep, station_id

    def cost_of_writing_to(self, account_id: str) -> list[Write]:
        is_counted = self._forum.limits.conversations_a_day or "conversation" in self._ledger.barred
        if is_counted and not self._is_in_touch(account_id):
            return ["pm", "conversation"]
        return ["pm"]

    async def rest_if_spent(self) -> None:
        """Before a role or a report."""
        if self._forum.limits.pms_an_hour:
            ledger = self._ledger.resting(await self._forum.clock())
            if ledger is not self._ledger:
                self._keep(ledger)

    async def wait_for(self, kinds: Sequence[Write]) -> None:
        """Raises `Postponed`, unless the wait is a moment."""
        for kind in filter(self._ledger.bears_on, kinds):
            now = await self._forum.clock()
            until = self._ledger.free_at(kind, now)
            if until - now > _SHORT_WAIT:
                raise Postponed(kind, until)
            if until > now:
                await self._sleep((until - now).total_seconds())

    @asynccontextmanager
    async def spending(self, *kinds: Write) -> AsyncIterator[None]:
        """Around a write. It is entered beforehand, so that a crash leaves it counted."""
        before, is_counted = self._ledger, any(map(self._ledger.bears_on, kinds))
        if is_counted:
            self._keep(before.after(kinds, await self._forum.clock()))
        try:
            yield
        except TooSoon as refusal:
            kind = "conversation" if refusal.is_for_newcomers else kinds[0]
            now = await self._forum.clock()
            self._keep(before.barring(kind, refusal.seconds, now))
            raise Postponed(kind, self._ledger.barred[kind], str(refusal)) from None
        except ForumError as error:
            if is_counted and isinstance(error, Unsure | Queued):
                await self._restamp(before, kinds)
            elif is_counted:
                self._keep(before)
            raise
        if is_counted:
            await self._restamp(before, kinds)

    async def _restamp(self, before: Ledger, kinds: Sequence[Write]) -> None:
        """The forum counts from the end of the write, which may have waited out a flood limit."""
        with suppress(ForumError):  # which must not pass for the failure of the write
            self._keep(before.after(kinds, await self._forum.clock()))

    @cached_property
    def _ledger(self) -> Ledger:
        with self._store.transaction() as session:
            stored = session.scalar(select(Station.ledger).filter_by(id=self._station_id))
        return Ledger.from_json(self._forum.limits, stored)

    def _keep(self, ledger: Ledger) -> None:
        station = update(Station).filter_by(id=self._station_id)
        with self._store.transaction() as session:
            session.execute(station.values(ledger=ledger.to_json()))
        self._ledger = ledger

    def _is_in_touch(self, account_id: str) -> bool:
        """Whoever wrote first, there is then a conversation to answer in."""
        sent = select(Message.id).filter_by(station_id=self._station_id, recipient_id=account_id)
        received = select(Entry.id).filter_by(
            station_id=self._station_id, kind="message", author_id=account_id
        )
        with self._store.transaction() as session:
            queries = sent.where(Message.parts_sent > 0), received
            return any(session.scalar(query.limit(1)) is not None for query in queries)
