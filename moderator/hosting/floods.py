"""Chooses what to read of an account that sends more than any player needs to.

All of it is journalled. Its last word is always read, so the limit takes no standing order or vote.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import func, select

from moderator.engine import limits
from moderator.engine.orders import Said
from moderator.hosting.alerting import concerns
from moderator.hosting.desk import Desk
from moderator.hosting.notices import notify
from moderator.hosting.play import orders
from moderator.hosting.seats import holders
from moderator.hosting.threads.side_threads import VOTES
from moderator.reading import messages
from moderator.reading.votes import casts
from state.tables import Entry, Reading

News = tuple[Entry, Entry | None]
"""An entry, and the one that held its text before."""

Kind = Literal["message", "vote", "seat", "post"]

_HOUR = timedelta(hours=1)


def longest(entry: Entry) -> int:
    return limits.MESSAGE_CHARACTERS if entry.kind == "message" else limits.POST_CHARACTERS


def is_too_long(entry: Entry) -> bool:
    return len(entry.body) > longest(entry) or len(entry.body.splitlines()) > limits.LINES


def excess(desk: Desk, news: Sequence[News]) -> set[Entry]:
    """Those that are not to be read."""
    by_author = defaultdict(list)
    for entry, before in news:
        if not desk.host(entry.author_id):
            by_author[entry.author_id].append((entry, before))
    unread: set[Entry] = set()
    for theirs in by_author.values():
        if len(theirs) > limits.LAST_FEW:
            unread.update(_excess_of_one(desk, theirs))
    return unread


def tell(desk: Desk, unread: Sequence[Entry]) -> None:
    """`unread` are one account's. An onlooker's talk needs no answer."""
    last = unread[-1]
    is_player = desk.player(last.author_id) is not None
    if is_player or last.kind == "message":
        notify(desk, last, "flood", most=limits.ORDERS_AN_HOUR, last_few=limits.LAST_FEW)
    concerns.flag(
        desk,
        f"flood {last.author_id} {desk.now:%Y-%m-%d}",
        f"{last.author_name} is sending more than {limits.ORDERS_AN_HOUR} messages or posts an "
        "hour. The bot reads only the latest of them, and their last order and vote count.",
        passing=True,
        secret=is_player and any(entry.kind == "message" or entry.thread for entry in unread),
    )


def _excess_of_one(desk: Desk, theirs: Sequence[News]) -> Iterator[Entry]:
    by_kind: defaultdict[tuple[Kind, str | None, str], list[Entry]] = defaultdict(list)
    for entry, before in theirs:
        by_kind[_kind(desk, entry, before), entry.thread, entry.kind].append(entry)
    deadline = desk.turn.deadline if desk.game.stage == "playing" else None
    for (kind, *_), entries in by_kind.items():
        over = _over_the_limit(_earlier(desk, kind, entries[0]), entries)
        # What comes late must not crowd out the last that came in time.
        late = [entry for entry in over if deadline and entry.changed_at > deadline]
        in_time = [entry for entry in over if not (deadline and entry.changed_at > deadline)]
        yield from late[: -limits.LAST_FEW]
        if unread := in_time[: -limits.LAST_FEW]:
            spared = _last_order(desk, in_time) if kind in ("message", "post") else None
            yield from (entry for entry in unread if entry is not spared)


def _kind(desk: Desk, entry: Entry, before: Entry | None) -> Kind:
    """An edit that takes a vote out of a post is a vote too."""
    if entry.kind == "message":
        return "message"
    texts = [one.body for one in (entry, before) if one and not is_too_long(one)]
    kept = desk.side_thread(VOTES)
    votes_only = kept is not None and kept.thread == entry.thread
    takes_votes = desk.ruleset.has_votes and (votes_only or entry.thread is None)
    if takes_votes and any(casts(text, votes_only=votes_only) for text in texts):
        return "vote"
    return "seat" if any(map(messages.signup, texts)) else "post"


def _earlier(desk: Desk, kind: Kind, first: Entry) -> list[datetime]:
    """When they sent what earlier reads have taken, in the hour before this."""
    sent_at = func.coalesce(Entry.edited_at, Entry.time)
    query = select(sent_at).where(
        Entry.game_id == desk.game.id,
        Entry.author_id == first.author_id,
        sent_at > first.changed_at - _HOUR,
    )
    if kind == "message":
        query = query.where(Entry.kind == "message", Entry.id < first.id)
    else:
        query = query.where(Entry.kind != "message", Entry.id.in_(select(Reading.entry_id)))
    return list(desk.session.scalars(query.order_by(sent_at)))


def _over_the_limit(earlier: list[datetime], entries: Sequence[Entry]) -> list[Entry]:
    """By when they were sent, so that a daemon which was down takes no backlog for a flood."""
    times, over, most = earlier, [], limits.ORDERS_AN_HOUR
    for entry in entries:
        if len(times) >= most and entry.changed_at - times[-most] < _HOUR:
            over.append(entry)
        times += [entry.changed_at] * _weight(entry)
    return over


def _weight(entry: Entry) -> int:
    return 1 + len(entry.body) // limits.CHARACTERS_AN_ORDER


def _last_order(desk: Desk, entries: Sequence[Entry]) -> Entry | None:
    player = holders.speaker(desk, entries[-1])
    if desk.game.stage != "playing" or not (player and player.seat):
        return None
    latest = {entry.body: entry for entry in entries if not is_too_long(entry)}
    newest_first = sorted(latest.values(), key=lambda entry: entry.changed_at, reverse=True)
    effort = 0
    for entry in newest_first:
        if (effort := effort + _weight(entry)) > limits.LOOK_BACK:
            break
        body, is_posted = entry.body, entry.kind != "message" and entry.thread is None
        if is_posted and not desk.ruleset.reads_thread:
            return None
        try:
            said = Said(messages.own_words(body), messages.bold_words(body), in_thread=is_posted)
            if orders.hear(desk, entry, player.seat, said).accepted:
                return entry
        except Exception:  # reading it in earnest will report the fault
            return entry
    return None
