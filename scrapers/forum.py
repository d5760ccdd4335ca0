"""What the bot needs of a forum. All bodies are in the neutral markup, and all times are aware."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal


@dataclass(frozen=True)
class Account:
    id: str  # survives a change of name, where the forum shows such a thing
    name: str


@dataclass(frozen=True)
class Member:
    account: Account
    obstacle: str = ""  # why a private message could not reach them, in words for the host


@dataclass(frozen=True)
class Image:
    name: str  # as the body's <img src> gives it
    png: bytes


@dataclass(frozen=True)
class Post:
    id: str
    author: Account
    time: datetime
    body: str
    edited: datetime | None = None  # some edits leave no mark, or no exact time
    images: tuple[str, ...] = ()  # addresses of its attachments
    # Where the forum has merged it into its author's previous post: that one's time. Its own is
    # then known only to the minute, and may move on as more is merged.
    merged_into: datetime | None = None

    @property
    def key(self) -> str:
        """Tells the post from one that takes over its id after it is deleted."""
        return f"{self.id}@{(self.merged_into or self.time).timestamp():.6f}"


@dataclass(frozen=True)
class PrivateMessage:
    id: str  # never given to another message
    author: Account
    time: datetime
    subject: str
    body: str


@dataclass(frozen=True)
class Inbox:
    new: Sequence[PrivateMessage]  # oldest first
    room: int | None  # how many more messages fit; None if there is no limit
    held: bool = False  # more messages wait out of sight until room is made


@dataclass(frozen=True)
class Limits:
    """What the forum takes. An adapter declares the stock settings; a host may state others.

    The outbox plans by them. Where a number is None, there is no such limit.
    """

    flood_seconds: float  # between posts
    body_characters: int  # of neutral markup, allowing for its growth in the forum's own
    image_bytes: int  # 0 if it takes no images
    least_characters: int = 1  # of a post or a private message
    pm_seconds: float | None = None  # between private messages, if they have a timer of their own
    pms_an_hour: int | None = None
    conversations_a_day: int | None = None  # the first message to a member begins one
    conversation_seconds: float = 0  # between the beginnings of two
    edit_minutes: int | None = None  # for which a post can be edited; 0 if never
    edits_a_day: int | None = None
    early_seconds: int = 0  # by which a message or a merged post may be dated before its true time

    @property
    def pm_gap(self) -> float:
        """The seconds between private messages, on whichever timer they run."""
        return self.flood_seconds if self.pm_seconds is None else self.pm_seconds


@dataclass(frozen=True)
class Finding:
    """One line of `mod doctor`."""

    check: str
    verdict: Literal["ok", "warning", "problem"]
    detail: str
    fix: str = ""


class Forum(ABC):
    """One account on one forum.

    An adapter logs in when it must, and again when its session ends; keeps to the flood limit by
    waiting, but raises `TooSoon` for any longer wait; and raises only what `scrapers.errors`
    defines. A write returns only when the forum has confirmed it. Calls are made one at a time.
    """

    limits: Limits

    @abstractmethod
    async def log_in(self) -> Account:
        """The bot's own account. Costs no request while the session lasts."""

    @abstractmethod
    async def clock(self) -> datetime:
        """The time by the clock that stamps the posts, and never later than it."""

    @abstractmethod
    def thread_id(self, address: str) -> str:
        """The id of a thread, given its id or its URL. Raises `Refused` for anything else."""

    @abstractmethod
    def post_url(self, thread: str, post: str) -> str:
        """A link to a post, or "" where there are no links."""

    @abstractmethod
    async def read_thread(self, thread: str, since: datetime | None = None) -> list[Post]:
        """Every post made at or after `since`, as it now stands, in the forum's order.

        The list is complete or the call fails: a post that is missing from it has been deleted.
        """

    @abstractmethod
    async def post(self, thread: str, body: str, images: Sequence[Image] = ()) -> str:
        """Reply in a thread; returns the post's id."""

    @abstractmethod
    async def edit(self, thread: str, post: str, body: str) -> None:
        """Replace the text of one of the bot's posts. Its attachments stay."""

    @abstractmethod
    async def lock(self, thread: str, *, locked: bool = True) -> None:
        """Lock or unlock a thread. Raises `Refused` where the account may not."""

    @abstractmethod
    async def read_inbox(self, known: Container[str] = ()) -> Inbox:
        """Every message received whose id is not in `known`, be it marked as read or not."""

    @abstractmethod
    async def make_room(self, expendable: Collection[str]) -> None:
        """Delete received messages, but none whose id is not given, and release any held ones.

        Where the bot's own sent messages count against its quota, they may go too.
        """

    @abstractmethod
    async def look_up(self, name: str) -> Member | None:
        """The account that has this name now, if there is one. Sends nothing.

        Case does not matter where the forum ignores it. Raises `Refused`, naming the obstacle, for
        an account that takes no messages and whose id the forum hides.
        """

    @abstractmethod
    async def send(self, to: Account, subject: str, body: str) -> None:
        """Send a private message that stands alone: no part of any earlier conversation."""

    @abstractmethod
    async def has_sent(self, to: Account, reference: str) -> bool:
        """Whether the bot has lately sent `to` a message with `reference` in its subject."""

    @abstractmethod
    async def examine(self, thread: str | None = None) -> list[Finding]:
        """Check that the account can host a game, in `thread` if given. Posts nothing."""

    @abstractmethod
    async def close(self) -> None:
        """Free connections and files."""
