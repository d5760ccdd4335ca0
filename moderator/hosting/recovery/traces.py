"""What a run whose records are lost has left on the forum."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from moderator.hosting.members import Directory
from moderator.hosting.record.seals import SEAL
from moderator.press.times import timeless
from scrapers.forum import Post, PrivateMessage
from scrapers.markup import parse, plain_text

_REFERENCE = re.compile(r"#(?P<reference>[a-z0-9]{8})(?:-\d+of(?P<parts>\d+))?\s*$", re.MULTILINE)
_MAP = re.compile(r"<code>.*?</code>|<img\b[^>]*>", re.DOTALL)
_HOUR = re.compile(r"\b\d\d:\d\d\b")


class Unread(Exception):
    """The replay needs a thread that has not been fetched, which no transaction may wait for."""

    def __init__(self, thread: str, since: datetime | None) -> None:
        super().__init__(thread)
        self.thread, self.since = thread, since


@dataclass
class Traces:
    inbox: Sequence[PrivateMessage]
    is_inbox_limited: bool
    # Each post with its URL. A thread that the forum refuses to show has None.
    threads: dict[str, Sequence[tuple[Post, str]] | None] = field(default_factory=dict)
    directory: Directory = field(default_factory=Directory)

    def posts(self, thread: str, since: datetime | None) -> Sequence[tuple[Post, str]] | None:
        if thread not in self.threads:
            raise Unread(thread, since)
        return self.threads[thread]

    def gap_until(self, known: Collection[str], now: datetime) -> datetime | None:
        """Private messages sent before this moment may have been deleted since the backup.

        The bot makes room by deleting all that it has read, so none is missing after one that
        is still there.
        """
        if any(message.id in known for message in self.inbox):
            return None
        if not (self.is_inbox_limited or known):
            return None
        return min((message.time for message in self.inbox), default=now)


@dataclass
class Publication:
    """One of the bot's messages in a thread, in as many of its parts as are there."""

    thread: str
    reference: str
    total: int
    url: str
    parts: list[Post]

    @property
    def time(self) -> datetime:
        return self.parts[0].time

    @property
    def is_whole(self) -> bool:
        return len(self.parts) >= self.total

    @cached_property
    def body(self) -> str:
        return "\n".join(part.body for part in self.parts)

    @cached_property
    def words(self) -> list[str]:
        return words(self.body)

    @cached_property
    def seal(self) -> re.Match[str] | None:
        """The last, since an editorial may quote an earlier one."""
        return next(reversed(list(SEAL.finditer(_text(self.body)))), None)

    @property
    def turn(self) -> int | None:
        return int(self.seal[1]) if self.seal else None


def publications(thread: str, posts: Iterable[tuple[Post, str]], bot: str) -> list[Publication]:
    found: dict[str, Publication] = {}
    for post, url in posts:
        marks = list(_REFERENCE.finditer(_text(post.body))) if post.author.id == bot else []
        if marks:
            reference, total = marks[-1]["reference"], int(marks[-1]["parts"] or 1)
            found.setdefault(reference, Publication(thread, reference, total, url, []))
            found[reference].parts.append(post)
    return list(found.values())


def words(body: str) -> list[str]:
    """What a post says, without all that varies with the forum or the minute of its writing."""
    text = _text(timeless(_MAP.sub("", body)))
    for varying in (_REFERENCE, SEAL, _HOUR):
        text = varying.sub(" ", text)
    return re.findall(r"[^\W_]+", text)


def first_line(body: str) -> str:
    return _text(body).strip().partition("\n")[0]


def _text(body: str) -> str:
    return plain_text(parse(body))
