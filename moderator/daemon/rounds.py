"""One round of a station: read, close what is due, send, and answer the commands that wait."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, and_, exists, or_, select, update
from sqlalchemy.orm import Session

from moderator.daemon import alerts, catching_up, lookups, workload
from moderator.daemon.polling import Poll
from moderator.daemon.sending import Sender
from moderator.daemon.timetable import LAST_LOOK, Need, Timetable
from moderator.daemon.turnstile import Turnstile
from moderator.daemon.waiting import still_wanted
from moderator.hosting.alerting import outages
from moderator.hosting.clock.deadlines import GRACE, note_failure
from moderator.hosting.desk import desk_for
from moderator.hosting.forums.stations import utc_now
from moderator.hosting.home import Home
from moderator.hosting.outgoing import INCIDENTAL, unsettled
from moderator.hosting.threads import front_page
from scrapers.errors import ForumError, LoginFailed, PageNotUnderstood, Unreachable
from scrapers.forum import Forum
from state.store import StoreError
from state.tables import LIVE, Errand, Game, Host, Message, Station, Turn

log = logging.getLogger(__name__)

OPEN = ("waiting", "sending")
"""The statuses of an errand whose command has not had its answer."""

_SHORTEST_PAUSE = timedelta(seconds=0.25)


class Round:
    """With a daemon's `timetable` it reads the games that need it, and otherwise all."""

    def __init__(
        self,
        home: Home,
        station_id: int,
        forum: Forum,
        now: Callable[[], datetime] = utc_now,
        sleep: Callable[[float], Awaitable[object]] = asyncio.sleep,
        *,
        timetable: Timetable | None = None,
        turnstile: Turnstile | None = None,
    ) -> None:
        self._home, self._station_id, self._forum, self._now = home, station_id, forum, now
        self._sender = Sender(home.store, forum, sleep)
        self._is_timetabled = timetable is not None
        self._timetable = timetable or Timetable(poll=timedelta())
        self._turnstile = turnstile or Turnstile()
        self._began = self._forum_now()  # an estimate, until the forum has answered
        self._ends: dict[int, datetime] = {}  # of the open turns, by game
        self._is_cut_short = False
        self._errands: Sequence[Errand] = ()
        self._troubles: dict[int | None, str] = {}  # by game; None concerns them all
        self.is_locked_out = False  # which no waiting will mend

    async def make(self) -> None:
        await self.read()
        await self.send()

    async def read(self, until: Callable[[], bool] = lambda: False) -> None:
        """Once `until` holds, what is not pressing is left for the next round."""
        # Only a read that begins after a command was given can be complete for it.
        with self._home.store.transaction() as session:
            filed = session.scalars(select(Errand).filter_by(station_id=self._station_id))
            wanted = still_wanted(self._home, session, filed)
            self._errands = [errand for errand in wanted if errand.status == "waiting"]
            self._ends = workload.ends(session, self._station_id)
        is_pressing = bool(self._errands) or any(map(self._is_near, self._ends.values()))
        await self._turnstile.wait(Need.ERRAND if is_pressing else Need.ROUTINE)
        try:
            await self._sender.settle(self._station_id)
            poll = await self._read_inbox(exact=is_pressing or not self._is_timetabled)
            self._began = poll.began
            await lookups.answer(self._home, self._forum, self._errands)
        except ForumError as error:
            self._troubles[None] = str(error)
            self.is_locked_out = isinstance(error, LoginFailed)
            self._note_outage(error, self._games())
        else:
            await self._read_games(poll, until)
        self._tell_of_troubles()
        with self._home.store.transaction() as session:
            for errand in still_wanted(self._home, session, self._errands):
                if errand.status == "waiting":
                    errand.error = self._trouble_of(errand)
                    errand.status = "failed" if errand.error else "sending"

    async def send(self, until: Callable[[], bool] = lambda: False) -> None:
        await self._turnstile.wait(Need.ERRAND if self._errands else Need.ROUTINE)
        finished = not self._makes_way()
        if finished and None not in self._troubles:
            front_page.catch_up(self._home, self._station_id, self._began)
            try:
                finished = await self._sender.flush(
                    self._station_id,
                    eager=bool(self._errands),
                    until=lambda: until() or self._makes_way(),
                    give_way=self._between_messages,
                )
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
        await alerts.send_due(self._home, self._station_id, self._now(), at_once=self.is_locked_out)

    def pause(self, poll: timedelta) -> timedelta:
        """After the read: how long until the station's next poll, last look or deadline."""
        with self._home.store.transaction() as session:
            self._ends = workload.ends(session, self._station_id)
        if self._is_cut_short:
            return _SHORTEST_PAUSE
        now = self._forum_now()
        waits = [max(moment - now, _SHORTEST_PAUSE) for moment in self._coming(-LAST_LOOK, GRACE)]
        if self._is_timetabled:
            waits += [self._timetable.pace(end, now) for end in self._ends.values()]
        return min([poll, *waits])

    def pause_for_allowance(self) -> timedelta | None:
        """After the sending: how long until the forum will take what has had to wait."""
        if self._sender.resumes_at is None:
            return None
        return max(self._sender.resumes_at - self._forum_now(), _SHORTEST_PAUSE)

    async def _between_messages(self) -> None:
        # Were an opening post to wait for the private messages, its delay would count them.
        front_page.catch_up(self._home, self._station_id, self._began)
        await self._turnstile.wait(Need.ROUTINE)

    def _forum_now(self) -> datetime:
        return self._now() + self._timetable.skew

    def _coming(self, *offsets: timedelta) -> list[datetime]:
        """The moments around the deadlines for which this round's read began too early."""
        moments = (end + offset for end in self._ends.values() for offset in offsets)
        return [moment for moment in moments if moment > self._began]

    def _is_near(self, end: datetime) -> bool:
        return abs(end - self._began) <= 2 * LAST_LOOK

    def _makes_way(self) -> bool:
        """Whether a message begun now would take the next newspaper's turn at the flood limit."""
        if self._errands or not self._is_timetabled:
            return False
        soon = self._forum_now() + timedelta(seconds=self._forum.limits.flood_seconds)
        return any(moment <= soon for moment in self._coming(GRACE)) and not self._has_newspaper()

    def _has_newspaper(self) -> bool:
        with self._home.store.transaction() as session:
            return workload.has_newspaper_ready(session, self._station_id)

    def _games(self) -> list[Game]:
        with self._home.store.transaction() as session:
            return [game for game, _ in workload.games(session, self._station_id, self._now())]

    async def _read_inbox(self, *, exact: bool) -> Poll:
        bot = await self._forum.log_in()
        with self._home.store.transaction() as session:
            station = session.get_one(Station, self._station_id)
            station.account_id, station.account_name = bot.id, bot.name
        await catching_up.catch_up(self._home, self._station_id, self._forum)
        poll = Poll(self._home, self._station_id, self._forum, self._timetable, self._now)
        await poll.read_inbox(exact=exact)
        return poll

    async def _read_games(self, poll: Poll, until: Callable[[], bool]) -> None:
        with self._home.store.transaction() as session:
            games = workload.games(session, self._station_id, self._now())
        agenda = self._timetable.agenda(games, self._ends, self._errands, self._began)
        alarm = min(self._coming(-LAST_LOOK, GRACE), default=None)
        had_newspaper, has_closed = self._is_timetabled and self._has_newspaper(), False
        for place, (need, game) in enumerate(agenda):
            await self._turnstile.wait(need)
            is_called_away = has_closed or until() or (alarm and alarm <= self._forum_now())
            if self._is_timetabled and place and need >= Need.MAIL and is_called_away:
                self._is_cut_short = True
                break
            if trouble := await self._read_game(poll, game):
                self._timetable.note_trouble(game.id, self._began, trouble)
            elif self._is_timetabled and self._has_newspaper():
                has_closed = not had_newspaper
                await self._send_newspapers()
        self._troubles.update(self._timetable.troubles.items())

    async def _send_newspapers(self) -> None:
        """Between two closes, unless a flood limit would keep the second waiting."""
        if not self._forum.limits.flood_seconds:
            with suppress(ForumError):  # which the round's own sending will meet, and report
                await self._sender.flush(
                    self._station_id,
                    eager=False,
                    until=lambda: not self._has_newspaper(),
                    posts_only=True,
                )

    async def _read_game(self, poll: Poll, game: Game) -> str | None:
        """Returns its trouble, if any."""
        errands = [errand for errand in self._errands if errand.game_id in (None, game.id)]
        try:
            if await poll.read_game(game.id, errands, again=False):
                poll = await self._read_inbox(exact=True)
                await poll.read_game(game.id, errands, again=True)
        except ForumError as error:
            self._note_outage(error, [game])
            return f"cannot read the thread of {game.name}: {error}"
        except StoreError:
            raise
        except Exception as error:
            # A fault in one game's rules must not stop the others. Its text may name a role.
            log.debug("The fault in %s, which may hold secrets:", game.name, exc_info=True)
            return (
                f"{game.name} has met a fault in mod ({type(error).__name__}), and waits with its "
                "orders intact; run mod with --verbose to see it"
            )
        return None

    def _note_outage(self, error: ForumError, games: Sequence[Game]) -> None:
        if isinstance(error, Unreachable | PageNotUnderstood):
            with self._home.store.transaction() as session:
                for game in games:
                    note_failure(session.get_one(Game, game.id), self._now())

    def _tell_of_troubles(self) -> None:
        everywhere = self._troubles.get(None)
        for game in self._games() if self._troubles else ():
            if game.stage in LIVE and (cause := everywhere or self._troubles.get(game.id)):
                with desk_for(self._home, game.name, self._forum_now()) as desk:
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
    lately = utc_now() - workload.LAST_WORD
    just_ended = exists().where(Turn.game_id == Game.id, Turn.closed_at > lately)
    has_hosts = exists().where(Host.game_id == Game.id)
    listened_to = or_(Game.stage.in_(LIVE), and_(has_hosts, just_ended))
    unsent = Message.status.in_(["waiting", "unsure", "queued"])
    return or_(
        exists().where(Game.station_id == Station.id, listened_to),
        exists().where(Errand.station_id == Station.id, Errand.status.in_(OPEN)),
        exists().where(Message.station_id == Station.id, unsent),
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
