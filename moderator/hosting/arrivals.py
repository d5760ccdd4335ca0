"""Journals what a read has found, and hands each thing to the part of hosting that it concerns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial

from sqlalchemy import select

from moderator.engine import limits
from moderator.hosting import faults, floods, journal, replies
from moderator.hosting.activity import attendance
from moderator.hosting.clock import deadlines
from moderator.hosting.corrections import withdrawals
from moderator.hosting.desk import Desk
from moderator.hosting.floods import News
from moderator.hosting.mail import correspondence, host_mail
from moderator.hosting.notices import notify
from moderator.hosting.play import circles, midturn, orders, receipts
from moderator.hosting.seats import entrants, holders, icons, renames, signups
from moderator.hosting.threads.side_threads import VOTES
from moderator.hosting.voting import votes
from moderator.reading.attendance import is_only_notice
from state.tables import Entry, Host


def take_news(desk: Desk, reads: Sequence[journal.Read]) -> bool:
    """Given a read of each of the game's threads, takes their news and its private messages.

    Returns whether that has done what cannot be undone: fired a shot, or ended the turn.
    """
    game, own_thread, fired = desk.game, desk.game.thread, False
    renames.follow(desk, reads)
    news = [change for read in reads for change in journal.changes(desk, read)]
    news += [(message, None) for message in journal.unread_messages(desk)]
    news.sort(key=_came_at)
    # A host's command finds all that came before it taken, counted and announced.
    since_command: list[News] = []
    for entry, before in news:
        if host_mail.is_from_host(desk, entry):
            fired |= take_from_players(desk, since_command)
            since_command = []
            _take_message(desk, entry)
        else:
            since_command.append((entry, before))
    fired |= take_from_players(desk, since_command)
    for read in reads:
        side = next((s for s in game.side_threads if s.thread == read.side_thread), None)
        is_own = read.side_thread is None and game.thread == own_thread
        if read.posts and (side or is_own):
            (side or game).latest_post_at = max(post.time for post, _ in read.posts)
    return fired or (deadlines.is_running(desk) and midturn.is_decided(desk))


def take_messages(desk: Desk) -> None:
    """While a thread cannot be read, or need not be, private messages still get their answers."""
    for message, _ in _admitted(desk, [(one, None) for one in journal.unread_messages(desk)]):
        _take_message(desk, message)
    replies.release(desk)


def has_commands(desk: Desk) -> bool:
    """Whether a host's message waits to be read."""
    hosts = select(Host.account_id).filter_by(game_id=desk.game.id)
    query = select(Entry.id).filter_by(game_id=desk.game.id, kind="message")
    query = query.where(Entry.id > desk.game.last_message_id, Entry.author_id.in_(hosts))
    return desk.session.scalar(query.limit(1)) is not None


def take_from_players(desk: Desk, news: Sequence[News]) -> bool:
    """Returns whether a shot has been fired."""
    game = desk.game
    entrants_changed = receipts_changed = votes_changed = fired = False
    last_receipt = receipts.last_filed(desk) if news and desk.rounds else 0
    for entry, before in _admitted(desk, news):
        if entry.kind == "message":
            _take_message(desk, entry)
            continue
        with _reading(desk, entry):
            if entry.thread is None and entry.kind != "deletion":
                entrants_changed |= signups.read_post(desk, entry, before)
            if game.stage == "playing" and not withdrawals.was_over_at(game, entry.changed_at):
                writer = desk.player(entry.author_id)
                with desk.focus(desk.round_of(writer.seat if writer else None)):
                    with deadlines.noting_rewrite(desk, entry):
                        receipts_changed |= _read_orders(desk, entry, before)
                        votes_changed |= _read_votes(desk, entry, before)
                    if entry.kind == "post":
                        attendance.read_post(desk, entry)
    replies.release(desk)
    if entrants_changed:
        entrants.post(desk)
    if receipts_changed:
        receipts.post(desk, since=last_receipt)
    if game.stage == "playing":
        fired = midturn.announce(desk)
        if desk.ruleset.has_votes:
            votes.after_read(desk, votes_changed or fired)
    return fired


def _admitted(desk: Desk, news: Sequence[News]) -> Iterator[News]:
    """Journals each in its turn, and yields those that are within the limits."""
    excess, unread = floods.excess(desk, news), defaultdict(list)
    for entry, before in news:
        desk.session.add(entry)
        if entry in excess:
            unread[entry.author_id].append(entry)
        elif entry.kind != "deletion" and floods.is_too_long(entry):
            _refuse_long(desk, entry)
        elif entry.kind == "edit" and before and floods.is_too_long(before):
            yield entry, _last_read(desk, entry)
        else:
            yield entry, before
    for theirs in unread.values():
        with _reading(desk, theirs[-1]):
            floods.tell(desk, theirs)


def _refuse_long(desk: Desk, entry: Entry) -> None:
    most, lines = floods.longest(entry), limits.LINES
    with _reading(desk, entry):
        if host_mail.is_from_host(desk, entry):
            host_mail.refuse(desk, entry, f"it is longer than {most} characters or {lines} lines")
        else:
            notify(desk, entry, "too_long", most=most, lines=lines)


def _last_read(desk: Desk, edit: Entry) -> Entry | None:
    """The version that stood while a longer one was refused, and that this edit replaces."""
    query = select(Entry).filter_by(game_id=desk.game.id, key=edit.key, thread=edit.thread)
    versions = desk.session.scalars(query.where(Entry.kind != "message").order_by(Entry.id.desc()))
    return next((v for v in versions.all() if v is not edit and not floods.is_too_long(v)), None)


def _came_at(news: News) -> datetime:
    entry, before = news
    return entry.changed_at if before else entry.time


def _read_orders(desk: Desk, entry: Entry, before: Entry | None) -> bool:
    player = holders.speaker(desk, entry)
    if player is None or player.seat is None:
        return False
    if entry.kind == "post" and is_only_notice(entry.body):
        return False
    icons.read_post(desk, entry, before, player)
    if circles.speaks_in(desk, entry, player.seat) if entry.thread else desk.ruleset.reads_thread:
        return orders.read_post(desk, entry, before, player.seat)
    return False


def _read_votes(desk: Desk, entry: Entry, before: Entry | None) -> bool:
    kept_for_votes = desk.side_thread(VOTES)
    public = entry.thread is None or (kept_for_votes and kept_for_votes.thread == entry.thread)
    if not (desk.ruleset.has_votes and public):
        return False
    if entry.kind == "deletion":
        return bool(holders.speaker(desk, entry)) and votes.read_deletion(desk, entry)
    return votes.read_post(desk, entry, before)


def _take_message(desk: Desk, entry: Entry) -> None:
    with _reading(desk, entry):
        (host_mail if host_mail.is_from_host(desk, entry) else correspondence).read(desk, entry)


@contextmanager
def _reading(desk: Desk, entry: Entry) -> Iterator[None]:
    is_command = host_mail.is_from_host(desk, entry)
    refuse = partial(host_mail.refuse, desk, entry) if is_command else None
    with (
        replies.caused_by(desk, None if is_command else entry.author_id),
        faults.contained(desk, entry, refuse),
    ):
        yield
