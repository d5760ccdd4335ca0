"""Reads a station's inbox and threads, and closes the turns that a complete read shows are due."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TypeVar

from sqlalchemy.orm import Session

from moderator.daemon import lookups
from moderator.daemon.journalled import Journalled
from moderator.daemon.timetable import LAST_LOOK, QUIET, SWEEP_EVERY, Timetable
from moderator.daemon.waiting import still_wanted
from moderator.hosting import arrivals, journal, upkeep
from moderator.hosting.alerting import digests
from moderator.hosting.authority import BOT, TERMINAL, Authority
from moderator.hosting.clock import deadlines
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined, Unchecked
from moderator.hosting.home import Home
from moderator.hosting.mail.routing import Router
from moderator.hosting.members import Directory
from moderator.hosting.play import closing
from moderator.hosting.seats import dealing, inboxes
from scrapers.errors import ForumError, Refused, Unreachable
from scrapers.forum import Account, Forum
from state.tables import LIVE, Errand, Game

Result = TypeVar("Result")

_OVERLAP = timedelta(minutes=1)  # a post can appear after one that was stamped later
_SPARE_ROOM = 20  # enough for a night's orders, all sent at once
_CLEARINGS = 10


class Poll:
    """One read of a station: its inbox, and then any of its games."""

    began: datetime  # by the forum's clock, once the inbox has been read

    def __init__(
        self,
        home: Home,
        station_id: int,
        forum: Forum,
        timetable: Timetable,
        now: Callable[[], datetime],
    ) -> None:
        self._home, self._station_id, self._forum = home, station_id, forum
        self._timetable, self._now = timetable, now
        self._directory = Directory()

    async def read_inbox(self, *, exact: bool) -> None:
        """To ask the time first may cost a request. Unless `exact`, it is worked out afterwards.

        That errs by a moment, on the early side.
        """
        asked_at = self._now()
        if exact:
            self.began = await self._clock()
        for clearing in range(_CLEARINGS):
            known = Journalled(self._home.store, self._station_id, self._timetable.journalled)
            inbox = await self._forum.read_inbox(known)
            if not (exact or clearing):
                self.began = await self._clock() - max(self._now() - asked_at, timedelta())
            if inbox.new:
                with self._home.store.transaction() as session:
                    router = Router(self._home, session, self._station_id, self.began)
                    for message in inbox.new:
                        router.file(message)
            self._timetable.journalled = known.found | {message.id for message in inbox.new}
            if not inbox.held:
                if inbox.room is not None and inbox.room < _SPARE_ROOM:
                    with suppress(Unreachable):  # the read is complete, and the next will try again
                        await self._forum.make_room(self._timetable.journalled)
                return
            await self._forum.make_room(self._timetable.journalled)
        raise Refused("the bot's inbox is full and hides messages; log in as the bot and empty it")

    async def read_game(self, game_id: int, errands: Sequence[Errand], *, again: bool) -> bool:
        """Call it after `read_inbox`, since it may close a turn.

        Returns True, having taken nothing, if a shot seems to have been fired or the turn ended.
        That rests on all that came before it, so it needs a complete read, which is made `again`.
        """
        with self._home.store.transaction() as session:
            desk = self._desk(session, game_id)
            self._move_deadline(desk)
            whole = again or bool(errands) or self._needs_sweep(desk) or arrivals.has_commands(desk)
            game, start = desk.game, _start_of_turn(desk)
            last_read = self._timetable.last_read(game_id)
            latest = None if whole else game.latest_post_at
            threads = {game.thread: _since(start, latest, last_read)}
            for side in game.side_threads:
                latest = None if whole else side.latest_post_at
                threads[side.thread] = _since(start or game.created_at, latest, last_read)
        if game.stage not in LIVE:
            await self._at_desk(game_id, arrivals.take_messages)
            await self._at_desk(game_id, digests.keep_up)
            await self._at_desk(game_id, self._timetable.note_read)
            return False
        try:
            reads = [await self._read(game, thread, since) for thread, since in threads.items()]
        except ForumError:
            await self._at_desk(game_id, arrivals.take_messages)
            raise
        if await self._at_desk(game_id, lambda desk: self._take(desk, reads, whole, again)):
            return True
        if whole:
            await self._at_desk(game_id, lambda desk: _advance(desk, errands))
        await self._at_desk(game_id, self._keep_up)
        return False

    async def _clock(self) -> datetime:
        time = await self._forum.clock()
        self._timetable.skew = time - self._now()
        return time

    def _take(self, desk: Desk, reads: Sequence[journal.Read], whole: bool, again: bool) -> bool:
        if desk.game.stage == "cancelled":
            return False
        deadlines.end_outage(desk, self._timetable.skew)
        desk.is_fully_read = whole
        with desk.session.begin_nested() as trial:
            if arrivals.take_news(desk, reads) and not again:
                trial.rollback()
                return True
        if whole:
            desk.game.swept_at = self.began
        return False

    def _keep_up(self, desk: Desk) -> None:
        upkeep.keep_up(desk)
        self._timetable.note_read(desk)

    async def _at_desk(self, game_id: int, work: Callable[[Desk], Result]) -> Result:
        """One transaction, begun anew if it turns out to need the forum's word on some names."""
        while True:
            try:
                with self._home.store.transaction() as session:
                    return work(self._desk(session, game_id))
            except Unchecked as error:
                self._directory |= await lookups.sight(self._forum, error.names)

    async def _read(self, game: Game, thread: str, since: datetime | None) -> journal.Read:
        posts = await self._forum.read_thread(thread, since)
        linked = [(post, self._forum.post_url(thread, post.id)) for post in posts]
        return journal.Read(None if thread == game.thread else thread, since, linked)

    def _move_deadline(self, desk: Desk) -> None:
        """Before any order is judged late, make up for time in which players could not act."""
        if desk.game.stage == "playing":
            deadlines.extend_if_announced_late(desk)
            if self.began >= desk.turn.deadline:
                deadlines.end_outage(desk, self._timetable.skew)

    def _needs_sweep(self, desk: Desk) -> bool:
        swept = desk.game.swept_at
        if swept is None or self.began - swept >= SWEEP_EVERY:
            return True
        return deadlines.is_near(desk, 2 * LAST_LOOK)

    def _desk(self, session: Session, game_id: int) -> Desk:
        desk = Desk(self._home, session, session.get_one(Game, game_id), self.began)
        desk.directory = self._directory
        return desk


def _start_of_turn(desk: Desk) -> datetime | None:
    """From the last deadline, not the last newspaper, so that late votes are seen and answered."""
    if not desk.turns:
        return desk.game.reads_from
    return deadlines.read_from(desk) - _OVERLAP


def _since(
    start: datetime | None, latest_post: datetime | None, last_read: datetime | None
) -> datetime | None:
    """The latest posts are read again, for edits, until the thread has gone quiet."""
    if latest_post is None:
        return start
    is_quiet = last_read is not None and last_read - latest_post >= QUIET
    recent = (last_read if last_read and is_quiet else latest_post) - _OVERLAP
    return max(start or recent, recent)


def _advance(desk: Desk, errands: Sequence[Errand]) -> None:
    """Do what the host has asked, or what the deadline or the players have brought about."""
    errands = still_wanted(desk.home, desk.session, errands)
    turn = desk.turn.number if desk.game.stage == "playing" else None
    asked = next((e for e in errands if e.kind == "close" and e.turn == turn), None)
    desk.by = _authority(asked) if asked else BOT
    scenes = ((asked and asked.details) or {}).get("scenes", ())
    closing.close_if_due(desk, asked=asked is not None, scenes=scenes)
    for errand in (errand for errand in errands if errand.kind == "start"):
        desk.by = _authority(errand)
        try:
            with desk.all_or_nothing():
                if not (errand.details or {}).get("anyway"):
                    inboxes.check(desk)
                dealing.start(desk)
            errand.status = "sending"
        except Declined as error:
            errand.status, errand.error = "failed", str(error)


def _authority(errand: Errand) -> Authority:
    details = errand.details or {}
    who = Account("", details.get("who", TERMINAL.account.name))
    return Authority(who, details.get("why", ""), sure=True)
