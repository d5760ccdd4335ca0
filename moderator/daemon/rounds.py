"""One round of a station: read, close what is due, send, and answer the commands that wait."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, and_, func, or_, select, update
from sqlalchemy.orm import Session

from moderator.daemon import alerts, lookups
from moderator.daemon.polling import LAST_LOOK, Poll
from moderator.daemon.sending import Sender
from moderator.daemon.waiting import still_wanted
from moderator.hosting.alerting import outages
from moderator.hosting.clock.deadlines import GRACE, note_failure
from moderator.hosting.desk import desk_for
from moderator.hosting.forums.stations import utc_now
from moderator.hosting.home import Home
from moderator.hosting.outgoing import INCIDENTAL, UNSETTLED, unsettled
from moderator.hosting.threads import front_page
from scrapers.errors import ForumError, LoginFailed, PageNotUnderstood, Unreachable
from scrapers.forum import Forum
from state.store import StoreError
from state.tables import LIVE, Entry, Errand, Game, Host, Message, Station, Turn

log = logging.getLogger(__name__)

OPEN = ("waiting", "sending")
"""The statuses of an errand whose command has not had its answer."""

_SHORTEST_PAUSE = timedelta(seconds=0.25)
_LAST_WORD = timedelta(days=1)  # in which a host can still undo a game's end by private message


class Round:
    def __init__(
        self,
        home: Home,
        station_id: int,
        forum: Forum,
        now: Callable[[], datetime] = utc_now,
        sleep: Callable[[float], Awaitable[object]] = asyncio.sleep,
    ) -> None:
        self._home, self._station_id, self._forum, self._now = home, station_id, forum, now
        self._sender = Sender(home.store, forum, sleep)
        self._began = now()  # by the forum's clock, once it has answered
        self._skew = timedelta()  # of the forum's clock from ours
        self._errands: Sequence[Errand] = ()
        self._troubles: dict[int | None, str] = {}  # by game; None concerns them all
        self._is_locked_out = False  # which no waiting will mend

    async def make(self) -> None:
        await self.read()
        await self.send()

    async def read(self) -> None:
        # Only a read that begins after a command was given can be complete for it.
        with self._home.store.transaction() as session:
            filed = session.scalars(select(Errand).filter_by(station_id=self._station_id))
            wanted = still_wanted(self._home, session, filed)
            self._errands = [errand for errand in wanted if errand.status == "waiting"]
        try:
            poll = await self._read_inbox()
            await lookups.answer(self._home, self._forum, self._errands)
        except ForumError as error:
            self._troubles[None] = str(error)
            self._is_locked_out = isinstance(error, LoginFailed)
            self._note_outage(error, self._games())
        else:
            for game in self._games():
                await self._read_game(poll, game)
        self._tell_of_troubles()
        with self._home.store.transaction() as session:
            for errand in still_wanted(self._home, session, self._errands):
                if errand.status == "waiting":
                    errand.error = self._trouble_of(errand)
                    errand.status = "failed" if errand.error else "sending"

    async def send(self, until: Callable[[], bool] = lambda: False) -> None:
        finished = True
        if None not in self._troubles:
            try:
                eager = bool(self._errands)
                finished = await self._sender.flush(self._station_id, eager=eager, until=until)
                if finished and front_page.catch_up(self._home, self._station_id, self._began):
                    finished = await self._sender.flush(self._station_id, eager=False, until=until)
            except ForumError as error:
                self._troubles[None] = str(error)
        with self._home.store.transaction() as session:
            trouble = "; ".join(self._troubles.values()) or None
            station = session.get_one(Station, self._station_id)
            if trouble != station.trouble:
                log.warning("%s: %s", station.name, trouble or "working again")
            station.trouble = trouble
            station.troubled_since = (station.troubled_since or self._now()) if trouble else None
            if finished:
                self._answer(session)
        await alerts.send_due(
            self._home, self._station_id, self._now(), at_once=self._is_locked_out
        )

    def pause(self, poll: timedelta) -> timedelta:
        """How long the station can rest: until its next poll, last look or deadline."""
        query = select(func.coalesce(Turn.held_until, Turn.deadline)).join(Game)
        query = query.where(Turn.closed_at.is_(None), Game.paused_at.is_(None))
        with self._home.store.transaction() as session:
            ends = session.scalars(query.where(Game.station_id == self._station_id)).all()
        now = self._now() + self._skew
        moments = [end + offset for end in ends for offset in (-LAST_LOOK, GRACE)]
        waits = [max(moment - now, _SHORTEST_PAUSE) for moment in moments if moment > self._began]
        return min([poll, *waits])

    def _games(self) -> Sequence[Game]:
        """Those that are live, and any other with a message to answer, or one that is stuck."""
        mail = select(Entry.id).where(
            Entry.game_id == Game.id, Entry.kind == "message", Entry.id > Game.last_message_id
        )
        stuck = select(Message.game_id).where(
            Message.station_id == self._station_id,
            Message.status.in_(UNSETTLED),
            Message.tried_at > self._now() - _LAST_WORD,
        )
        wanted = or_(Game.stage.in_(LIVE), mail.exists(), Game.id.in_(stuck))
        query = select(Game).filter_by(station_id=self._station_id).order_by(Game.id)
        with self._home.store.transaction() as session:
            return session.scalars(query.where(wanted)).all()

    async def _read_inbox(self) -> Poll:
        bot = await self._forum.log_in()
        self._began = await self._forum.clock()
        self._skew = self._began - self._now()
        with self._home.store.transaction() as session:
            station = session.get_one(Station, self._station_id)
            station.account_id, station.account_name = bot.id, bot.name
        poll = Poll(self._home, self._station_id, self._forum, self._began, self._skew)
        await poll.read_inbox()
        return poll

    async def _read_game(self, poll: Poll, game: Game) -> None:
        errands = [errand for errand in self._errands if errand.game_id in (None, game.id)]
        try:
            if await poll.read_game(game.id, errands, again=False):
                poll = await self._read_inbox()
                await poll.read_game(game.id, errands, again=True)
        except ForumError as error:
            self._troubles[game.id] = f"cannot read the thread of {game.name}: {error}"
            self._note_outage(error, [game])
        except StoreError:
            raise
        except Exception as error:
            # A fault in one game's rules must not stop the others. Its text may name a role.
            log.debug("The fault in %s, which may hold secrets:", game.name, exc_info=True)
            self._troubles[game.id] = (
                f"{game.name} has met a fault in mod ({type(error).__name__}), and waits with its "
                "orders intact; run mod with --verbose to see it"
            )

    def _note_outage(self, error: ForumError, games: Sequence[Game]) -> None:
        if isinstance(error, Unreachable | PageNotUnderstood):
            with self._home.store.transaction() as session:
                for game in games:
                    note_failure(session.get_one(Game, game.id), self._now())

    def _tell_of_troubles(self) -> None:
        everywhere = self._troubles.get(None)
        for game in self._games() if self._troubles else ():
            if game.stage in LIVE and (cause := everywhere or self._troubles.get(game.id)):
                with desk_for(self._home, game.name, self._now() + self._skew) as desk:
                    outages.note(desk, cause, can_write=everywhere is None)

    def _trouble_of(self, errand: Errand) -> str | None:
        concerned = (t for game, t in self._troubles.items() if _concerns(errand, game))
        return "; ".join(concerned) or None

    def _answer(self, session: Session) -> None:
        """A command has succeeded once its posts show. One player's closed inbox is no failure."""
        posts = unsettled().filter_by(station_id=self._station_id, recipient_id=None)
        posts = posts.where(Message.label.not_in(INCIDENTAL))
        stuck = session.scalars(posts.where(Message.error.is_not(None))).all()
        sending = select(Errand).filter_by(station_id=self._station_id, status="sending")
        for errand in session.scalars(sending):
            causes = [self._troubles.get(None)]
            causes += [f"the {p.label}: {p.error}" for p in stuck if _concerns(errand, p.game_id)]
            cause = next(filter(None, causes), None)
            errand.status = "failed" if cause else "done"
            errand.error = cause and f"not everything has gone out, and mod will try again: {cause}"


def has_work() -> ColumnElement[bool]:
    """Whether a station needs rounds."""
    just_ended = Game.id.in_(select(Turn.game_id).where(Turn.closed_at > utc_now() - _LAST_WORD))
    listened_to = or_(Game.stage.in_(LIVE), and_(just_ended, Game.id.in_(select(Host.game_id))))
    return or_(
        Station.id.in_(select(Game.station_id).where(listened_to)),
        Station.id.in_(select(Errand.station_id).where(Errand.status.in_(OPEN))),
        Station.id.in_(
            select(Message.station_id).where(Message.status.in_(["waiting", "unsure", "queued"]))
        ),
    )


def give_up(home: Home, station_id: int, cause: str) -> None:
    """Answer the commands that wait on a station which cannot be worked at all."""
    with home.store.transaction() as session:
        station = session.get_one(Station, station_id)
        station.trouble, station.troubled_since = cause, station.troubled_since or utc_now()
        errands = update(Errand).where(Errand.station_id == station_id, Errand.status.in_(OPEN))
        session.execute(errands.values(status="failed", error=cause))


def _concerns(errand: Errand, game_id: int | None) -> bool:
    return game_id is None or errand.game_id in (None, game_id)
