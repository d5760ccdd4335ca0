"""Reads a station's inbox and threads, and closes the turns that a complete read shows are due."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from moderator.daemon.waiting import still_wanted
from moderator.hosting import arrivals, deadlines, journal, midturn, turns
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.home import Home
from scrapers.errors import ForumError, Refused
from scrapers.forum import Forum
from state.tables import LIVE, Errand, Game

log = logging.getLogger(__name__)

LAST_LOOK = timedelta(seconds=15)
"""Some edits bear no date, so the text that stands is the one read this long before a deadline."""

_SWEEP_EVERY = timedelta(minutes=15)
_OVERLAP = timedelta(minutes=1)  # a post can appear after one that was stamped later
_SPARE_ROOM = 20  # enough for a night's orders, all sent at once
_CLEARINGS = 10


class Poll:
    """One read of a station. It began at `began` by the forum's clock, which is ours + `skew`."""

    def __init__(
        self, home: Home, station_id: int, forum: Forum, began: datetime, skew: timedelta
    ) -> None:
        self._home, self._station_id, self._forum = home, station_id, forum
        self._began, self._skew = began, skew

    async def read_inbox(self) -> None:
        with self._home.store.transaction() as session:
            known = journal.message_ids(session, self._station_id)
        for _ in range(_CLEARINGS):
            inbox = await self._forum.read_inbox(known)
            with self._home.store.transaction() as session:
                self._move_deadlines(session)
                for pm in inbox.new:
                    arrivals.file_message(self._home, session, self._station_id, pm, self._began)
            known.update(message.id for message in inbox.new)
            if inbox.held or (inbox.room is not None and inbox.room < _SPARE_ROOM):
                await self._forum.make_room(known)
            if not inbox.held:
                return
        raise Refused("the bot's inbox is full and hides messages; log in as the bot and empty it")

    async def read_game(self, game_id: int, errands: Sequence[Errand], *, again: bool) -> bool:
        """Call it after `read_inbox`, since it may close a turn.

        Returns True, having taken nothing, if a shot seems to have been fired or the turn ended.
        That rests on all that came before it, so it needs a complete read, which is made `again`.
        """
        with self._home.store.transaction() as session:
            desk = self._desk(session, game_id)
            whole = again or bool(errands) or self._needs_sweep(desk)
            game, start = desk.game, _start_of_turn(desk)
            threads = {game.thread: _since(start, None if whole else game.latest_post_at)}
            for side in game.side_threads:
                latest = None if whole else side.latest_post_at
                threads[side.thread] = _since(start or game.created_at, latest)
        try:
            reads = [await self._read(game, thread, since) for thread, since in threads.items()]
        except ForumError:
            with self._home.store.transaction() as session:
                arrivals.take_messages(self._desk(session, game_id))
            raise
        with self._home.store.transaction() as session:
            desk = self._desk(session, game_id)
            if desk.game.stage not in LIVE:
                return False
            deadlines.end_outage(desk, self._skew)
            with session.begin_nested() as trial:
                if arrivals.take_news(desk, reads) and not again:
                    trial.rollback()
                    return True
            if whole:
                desk.game.swept_at = self._began
        if whole:
            with self._home.store.transaction() as session:
                _advance(self._desk(session, game_id), errands)
        return False

    async def _read(self, game: Game, thread: str, since: datetime | None) -> journal.Read:
        posts = await self._forum.read_thread(thread, since)
        linked = [(post, self._forum.post_url(thread, post.id)) for post in posts]
        return journal.Read(None if thread == game.thread else thread, since, linked)

    def _move_deadlines(self, session: Session) -> None:
        """Before any order is judged late, make up for time in which players could not act."""
        playing = select(Game.id).filter_by(station_id=self._station_id, stage="playing")
        for game_id in session.scalars(playing).all():
            desk = self._desk(session, game_id)
            deadlines.extend_if_announced_late(desk)
            if self._began >= desk.turn.deadline:
                deadlines.end_outage(desk, self._skew)

    def _needs_sweep(self, desk: Desk) -> bool:
        swept = desk.game.swept_at
        if swept is None or self._began - swept >= _SWEEP_EVERY:
            return True
        return desk.game.stage == "playing" and self._began >= desk.turn.deadline - 2 * LAST_LOOK

    def _desk(self, session: Session, game_id: int) -> Desk:
        return Desk(self._home, session, session.get_one(Game, game_id), self._began)


def _start_of_turn(desk: Desk) -> datetime | None:
    """From the last deadline, not the last newspaper, so that late votes are seen and answered."""
    if not desk.turns:
        return desk.game.reads_from
    return desk.last_closed.deadline - _OVERLAP


def _since(start: datetime | None, latest_post: datetime | None) -> datetime | None:
    if latest_post is None:
        return start
    recent = latest_post - _OVERLAP
    return max(start or recent, recent)


def _advance(desk: Desk, errands: Sequence[Errand]) -> None:
    """Do what the host has asked, or what the deadline or the players have brought about."""
    errands = still_wanted(desk.home, desk.session, errands)
    if desk.game.stage == "playing" and deadlines.is_announced(desk):
        decided = midturn.is_decided(desk)
        asked = any(e.kind == "close" and e.turn == desk.turn.number for e in errands)
        if decided or asked or deadlines.is_due(desk.turn, desk.now):
            log.info("%s: closing %s", desk.game.name, desk.phase)
            turns.close(desk, "players" if decided else "host" if asked else "deadline")
    for errand in (errand for errand in errands if errand.kind == "start"):
        try:
            turns.start(desk)
            errand.status = "sending"
        except Declined as error:
            errand.status, errand.error = "failed", str(error)
