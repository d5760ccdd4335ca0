"""The order in which a station's messages go out, and what a stuck one holds up."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy.orm import Session

from moderator.hosting.outgoing import (
    INCIDENTAL,
    NOTICE,
    REMINDER,
    TO_HOSTS,
    is_headline,
    unsettled,
)
from state.tables import Delivery, Message

_PATIENCE_WITH_COUNT = 3  # failures, which take seven minutes

# What players' own deeds bring about. Were it to go first, the reports' delay would count it.
_REPLIES = (
    *("receipt", "team order", "vote", "answer", "bundle"),
    *("chat", "chat receipt", "letter receipt", NOTICE, REMINDER),
)


class Slip(NamedTuple):
    """All that is needed to give a message its place. An outbox may be too big to load."""

    id: int
    game_id: int | None
    recipient_id: str | None
    label: str
    revises: bool
    status: Delivery
    parts_sent: int


class Company(NamedTuple):
    """What waits behind a message, of the same game's."""

    mail: Sequence[int] = ()  # that may ride with it
    has_headline: bool = False


def slips(
    session: Session, station_id: int, *, by_rank: bool = False, posts_only: bool = False
) -> list[Slip]:
    """`by_rank` puts hosts' messages first and replies last, for a forum that is slow to send."""
    query = unsettled().filter_by(station_id=station_id).where(Message.status != "failed")
    if posts_only:
        query = query.filter_by(recipient_id=None)
    columns = [getattr(Message, name) for name in Slip._fields]
    outbox = [Slip(*row) for row in session.execute(query.with_only_columns(*columns))]
    return in_order(sorted(outbox, key=_rank) if by_rank else outbox)


def _rank(slip: Slip) -> int:
    if slip.recipient_id is None or slip.label in TO_HOSTS:
        return 0
    return 2 if slip.label in _REPLIES else 1


def in_order(outbox: Iterable[Slip]) -> list[Slip]:
    """Each newspaper with the posts that it must follow, other posts, and then private messages.

    Of those, one that was cut off goes first: others may push its copy out of the sent folder.
    """
    urgent: list[Slip] = []
    private: list[Slip] = []
    threads: dict[int | None, list[Slip]] = {}
    for slip in outbox:
        if slip.recipient_id is not None:
            private.append(slip)
            continue
        threads.setdefault(slip.game_id, []).append(slip)
        if is_headline(slip.label):
            urgent += threads.pop(slip.game_id)
    private.sort(key=lambda slip: (slip.status != "unsure", not slip.parts_sent))
    return [*urgent, *(slip for posts in threads.values() for slip in posts), *private]


class Holds:
    """A thread and each inbox get their messages in order, and reports follow their newspaper.

    No post holds up a message to a host, which may be the one that tells of it.
    """

    def __init__(self) -> None:
        self.of_all_inboxes = False
        self._inboxes: set[str] = set()
        self._revised: set[tuple[int | None, str]] = set()
        self._lagging: set[int | None] = set()  # games
        self._first_posts: dict[int | None, int] = {}  # by game

    def add(self, stuck: Slip, failures: int = 0) -> None:
        if stuck.recipient_id is not None:
            self._inboxes.add(stuck.recipient_id)
        elif stuck.label in INCIDENTAL:
            return
        elif stuck.revises:
            self._revised.add((stuck.game_id, stuck.label))
            if 0 < failures <= _PATIENCE_WITH_COUNT:  # lest a stale count follow the newspaper
                self._lagging.add(stuck.game_id)
        else:
            self._first_posts.setdefault(stuck.game_id, stuck.id)

    def __contains__(self, slip: Slip) -> bool:
        if self.of_all_inboxes and slip.recipient_id is not None:
            return True
        if slip.recipient_id in self._inboxes or (slip.game_id, slip.label) in self._revised:
            return True
        if slip.recipient_id is None and not slip.revises and slip.game_id in self._lagging:
            return True
        post = self._first_posts.get(slip.game_id)
        if post is None or slip.label in TO_HOSTS:
            return False
        return slip.recipient_id is None or slip.id > post
