"""Journals what a read has found, and hands each thing to the part of hosting that it concerns."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from sqlalchemy import Select, select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from moderator.hosting import (
    attendance,
    circles,
    correspondence,
    deadlines,
    journal,
    midturn,
    nicknames,
    orders,
    receipts,
    signups,
    votes,
)
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Unchecked
from moderator.hosting.home import Home
from moderator.hosting.notices import notify
from moderator.hosting.side_threads import VOTES
from scrapers.forum import PrivateMessage
from state.tables import LIVE, Entry, Game, Player

log = logging.getLogger(__name__)


def take_news(desk: Desk, reads: Sequence[journal.Read]) -> bool:
    """Given a read of each of the game's threads, takes their news and its private messages.

    Returns whether that has done what cannot be undone: fired a shot, or ended the turn.
    """
    game = desk.game
    entrants_changed = receipts_changed = votes_changed = fired = False
    news = [change for read in reads for change in journal.changes(desk, read)]
    news += [(message, None) for message in journal.unread_messages(desk)]
    for entry, before in sorted(news, key=_came_at):
        if entry.kind == "message":
            _take_message(desk, entry)
            continue
        desk.session.add(entry)
        with _reading(desk, entry):
            if entry.thread is None and entry.kind != "deletion":
                entrants_changed |= signups.read_post(desk, entry, before)
            if game.stage == "playing":
                with deadlines.noting_rewrite(desk, entry):
                    receipts_changed |= _read_orders(desk, entry, before)
                    votes_changed |= _read_votes(desk, entry, before)
                if entry.kind == "post":
                    attendance.read_post(desk, entry)
    if entrants_changed:
        signups.post_entrants(desk)
    if receipts_changed:
        receipts.post(desk)
    if game.stage == "playing":
        fired = midturn.announce(desk)
        if desk.ruleset.has_votes:
            votes.after_read(desk, votes_changed or fired)
    for read in reads:
        if read.posts:
            thread = next((s for s in game.side_threads if s.thread == read.side_thread), game)
            thread.latest_post_at = max(post.time for post, _ in read.posts)
    return fired or midturn.is_decided(desk)


def take_messages(desk: Desk) -> None:
    """While a thread cannot be read, private messages still get their answers."""
    for message in journal.unread_messages(desk):
        _take_message(desk, message)


def _came_at(news: tuple[Entry, Entry | None]) -> datetime:
    entry, before = news
    return entry.changed_at if before else entry.time


def _read_orders(desk: Desk, entry: Entry, before: Entry | None) -> bool:
    player = desk.player(entry.author_id)
    if player is None or player.seat is None:
        return False
    if circles.speaks_in(desk, entry, player.seat) if entry.thread else desk.ruleset.reads_thread:
        return orders.read_post(desk, entry, before, player.seat)
    return False


def _read_votes(desk: Desk, entry: Entry, before: Entry | None) -> bool:
    kept_for_votes = desk.side_thread(VOTES)
    public = entry.thread is None or (kept_for_votes and kept_for_votes.thread == entry.thread)
    if not (desk.ruleset.has_votes and public):
        return False
    if entry.kind == "deletion":
        return votes.read_deletion(desk, entry)
    return votes.read_post(desk, entry, before)


def file_message(
    home: Home, session: Session, station_id: int, message: PrivateMessage, now: datetime
) -> None:
    """One for a live game waits to be read among that game's posts, in the order of sending."""
    theirs = _games_meant(session, station_id, message)
    game = theirs[0] if len(theirs) == 1 else None
    entry = journal.record_message(session, station_id, game, message, now)
    if game:
        if game.stage not in LIVE:
            notify(Desk(home, session, game, now), entry, "over")
    elif theirs:
        names = [game.name for game in theirs]
        notify(Desk(home, session, theirs[0], now), entry, "which_game", games=names)
    else:
        query = _games_on(station_id).where(Game.created_at <= message.time)
        # With no such game, the message lay in the inbox before the bot had any use for it.
        if latest := session.scalars(query.order_by(Game.id.desc())).first():
            desk = Desk(home, session, latest, now)
            notify(desk, entry, "not_started" if latest.stage == "signups" else "outsider")


def _take_message(desk: Desk, entry: Entry) -> None:
    with _reading(desk, entry):
        correspondence.read(desk, entry)


def _games_on(station_id: int) -> Select[Game]:
    return select(Game).where(Game.station_id == station_id, Game.stage != "cancelled")


def _games_meant(session: Session, station_id: int, message: PrivateMessage) -> Sequence[Game]:
    query = _games_on(station_id).join(Player).where(Player.account_id == message.author.id)
    theirs = session.scalars(query.order_by(Game.id)).all()
    words = re.findall(r"[\w-]+", message.subject.casefold())
    return (
        [game for game in theirs if game.name.casefold() in words and game.stage in LIVE]
        or [game for game in theirs if game.stage == "playing"]
        or [game for game in theirs if game.stage == "signups"]
        or theirs[-1:]
    )


@contextmanager
def _reading(desk: Desk, entry: Entry) -> Iterator[None]:
    """Keeps one text that trips a reader from holding up the game, or vanishing in silence."""
    if entry.kind != "deletion" and (player := desk.player(entry.author_id)):
        nicknames.rename(player, entry.author_name)
    try:
        with desk.all_or_nothing():
            yield
    except (SQLAlchemyError, Unchecked):
        raise
    except Exception as error:
        log.error("%s: cannot read journal entry %s (%s)", desk.game.name, entry.id, type(error))
        log.debug("The cause, which may hold secrets:", exc_info=True)
        notify(desk, entry, "fault")
