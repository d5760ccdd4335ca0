"""Writes down what the forum shows and what the host commands. Nothing here is ever rewritten."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from moderator.hosting.authority import Authority
from moderator.hosting.desk import Desk
from moderator.hosting.threads import former_threads
from scrapers.forum import Account, Post, PrivateMessage
from state.tables import Entry, Game

_MARK_PRECISION = timedelta(minutes=1)


@dataclass(frozen=True)
class Read:
    """All that one thread holds from `since` on."""

    side_thread: str | None  # None for the game's own
    since: datetime | None
    posts: Sequence[tuple[Post, str]]  # each with its URL


def changes(desk: Desk, read: Read) -> Iterator[tuple[Entry, Entry | None]]:
    """An entry for each new post, edit and deletion, with the one that held its text before."""
    query = select(Entry).where(
        Entry.game_id == desk.game.id,
        Entry.thread == read.side_thread,
        Entry.kind.in_(["post", "edit", "deletion"]),
    )
    if read.since:
        # A merged post may have been journalled with an earlier time than it now has.
        merged = [post.key for post, _ in read.posts if post.merged_into]
        recent = Entry.time >= read.since
        query = query.where(recent | Entry.key.in_(merged) if merged else recent)
    latest = {entry.key: entry for entry in desk.session.scalars(query.order_by(Entry.id))}
    for post, url in read.posts:
        if post.author.id == desk.game.station.account_id:
            continue
        before = latest.pop(post.key, None)
        if before and before.kind != "deletion" and before.body == post.body:
            continue
        entry = _entry(desk, post.key, post.author, before.time if before else post.time, post.body)
        entry.kind, entry.url, entry.thread = "edit" if before else "post", url, read.side_thread
        # A mark that is older than our last sight of the post cannot date this change.
        if post.edited and (before is None or post.edited >= before.seen_at - _MARK_PRECISION):
            entry.edited_at = max(post.edited, post.time)
        yield entry, before
    for gone in latest.values():
        if gone.kind != "deletion" and not former_threads.holds(desk.game, gone):
            entry = _entry(desk, gone.key, author(gone), gone.time, gone.body)
            entry.kind, entry.thread = "deletion", read.side_thread
            yield entry, gone


def record_message(
    session: Session, station_id: int, game: Game | None, message: PrivateMessage, now: datetime
) -> Entry:
    entry = Entry(
        station_id=station_id,
        game_id=game.id if game else None,
        kind="message",
        key=message.id,
        author_id=message.author.id,
        author_name=message.author.name,
        time=message.time,
        seen_at=now,
        subject=message.subject,
        body=message.body,
    )
    session.add(entry)
    return entry


def unread_messages(desk: Desk) -> Sequence[Entry]:
    """The game's private messages that no earlier call has returned."""
    game = desk.game
    query = select(Entry).filter_by(game_id=game.id, kind="message").order_by(Entry.id)
    unread = desk.session.scalars(query.where(Entry.id > game.last_message_id)).all()
    if unread:
        game.last_message_id = unread[-1].id
    return unread


def record_command(desk: Desk, command: str, by: Authority | None = None) -> Entry:
    """With who gave it, and their reason for its subject."""
    by = by or desk.by
    entry = _entry(desk, "", by.account, by.at or desk.now, command)
    entry.kind, entry.subject = "command", by.why
    desk.session.add(entry)
    return entry


def author(entry: Entry) -> Account:
    return Account(entry.author_id, entry.author_name)


def _entry(desk: Desk, key: str, by: Account, time: datetime, body: str) -> Entry:
    return Entry(
        station_id=desk.game.station_id,
        game_id=desk.game.id,
        key=key,
        author_id=by.id,
        author_name=by.name,
        time=time,
        seen_at=desk.now,
        body=body,
    )
