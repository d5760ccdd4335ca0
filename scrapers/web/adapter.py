"""The part of an adapter that is the same for every engine. It wires the layers together."""

import asyncio
import time
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import httpx

from scrapers.errors import ForumError, PageNotUnderstood, Refused, Unsure
from scrapers.forum import Account, Finding, Forum, Post
from scrapers.login import Login
from scrapers.web import findings
from scrapers.web.door import Door
from scrapers.web.forms import Form
from scrapers.web.member import Membership
from scrapers.web.pacing import Pacer
from scrapers.web.page import Page
from scrapers.web.session import Session, front_page
from scrapers.web.session_file import SessionFile
from scrapers.web.threads import ThreadPage, ThreadReader


class WebForum(Forum):
    door: Door
    names_are_ids: bool  # or else an account has a number
    upload_field: str  # in the reply form
    thread_path: str  # a pattern for what follows the front page in a thread's or a post's address

    def __init__(
        self,
        url: str,
        login: Login,
        session_file: Path | None = None,
        *,
        transport: httpx.AsyncBaseTransport | None = None,
        sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
        now: Callable[[], float] = time.time,
    ) -> None:
        self._now = now
        file = SessionFile(session_file, owner=f"{login.username} at {front_page(url)}")
        self._session = Session(url, transport, now, file)
        self._pacer = Pacer(self.limits.flood_seconds, file, sleep, now)
        self._member = Membership(self._session, self.door, login, file, self._pacer, now)
        self._readers: dict[str, ThreadReader] = {}

    @staticmethod
    @abstractmethod
    def read_posts(page: Page) -> list[Post]:
        """The posts that every member can see on a page of a thread."""

    @staticmethod
    @abstractmethod
    def read_page(page: Page) -> ThreadPage:
        """As `read_posts`, with the page's place in its thread."""

    @abstractmethod
    def _thread_in(self, url: str) -> str:
        """The id in a thread's URL, or ""."""

    @abstractmethod
    async def _thread_page(self, thread: str, position: int | None) -> ThreadPage:
        """With no position, the page from which the last is soonest reached."""

    @abstractmethod
    async def _reply_form(self, thread: str) -> Form:
        """Raises `Refused` where the account may not reply."""

    @abstractmethod
    async def _edit_form(self, thread: str, post: str) -> Form:
        """Raises `Refused` where the account may not edit the post."""

    @abstractmethod
    async def _compose_form(self) -> Form:
        """Raises `Refused` where the account may not send private messages."""

    @abstractmethod
    async def _may_lock(self, thread: str) -> bool:
        """Found out without trying."""

    @abstractmethod
    async def _examine_account(self) -> list[Finding]:
        """The limits on new members, and whatever else only this engine has."""

    async def log_in(self) -> Account:
        return await self._member.account()

    async def clock(self) -> datetime:
        if self._session.forum_time() is None:
            await self._member.get(self.door.home)
        if (moment := self._session.forum_time()) is None:
            raise PageNotUnderstood("The forum's answers have no Date header to tell its time by.")
        return moment

    def thread_id(self, address: str) -> str:
        address = address.strip()
        on_site = self._session.is_on_site(address)
        thread = (self._thread_in(address) if on_site else "") or address
        if not (thread.isascii() and thread.isdecimal()):
            raise Refused(
                f"That is neither a thread's number nor its address on {self._session.url}. "
                "Copy the link of the thread's title."
            )
        return thread.lstrip("0") or "0"

    async def find_thread(self, address: str) -> str:
        """As `thread_id`, but a link to any of its posts will do."""
        is_link = not address.isdecimal() and self._session.is_on_site(address)
        if is_link and not self._thread_in(address):
            page = await self._member.get(address)
            if thread := self._thread_in(page.canonical) or self._thread_in(page.url):
                return thread
            raise Refused("That leads to no thread that can be read. Copy the link of its title.")
        return self.thread_id(address)

    async def read_thread(self, thread: str, since: datetime | None = None) -> list[Post]:
        return await self._reader(thread).read(since)

    async def first_posts(self, thread: str) -> Sequence[Post]:
        """Those on its first page."""
        return (await self._thread_page(thread, 0)).posts

    async def examine(self, thread: str | None = None) -> list[Finding]:
        try:
            me = await self.log_in()
        except ForumError as error:
            return [findings.failed("login", error)]
        found = [Finding("login", "ok", f"Logged in as {me.name}.")]
        found += await findings.of("clock", self._examine_clock())
        found += await findings.of("new member", self._examine_account())
        found += await findings.of_right("send PMs", self._compose_form())
        found += await findings.of("inbox", findings.of_inbox(self))
        if thread is not None:
            found += await findings.of("read", self._examine_thread(thread, me))
        return found

    async def close(self) -> None:
        await self._session.close()

    def _reader(self, thread: str) -> ThreadReader:
        if thread not in self._readers:
            self._readers[thread] = ThreadReader(partial(self._thread_page, thread))
        return self._readers[thread]

    async def _examine_clock(self) -> list[Finding]:
        return [findings.of_clock(await self.clock(), datetime.fromtimestamp(self._now(), UTC))]

    async def _examine_thread(self, thread: str, me: Account) -> list[Finding]:
        page = await self._reader(thread).last_page()
        found = [Finding("read", "ok", f"Thread {thread} can be read.")]
        found += await findings.of("reply", self._examine_reply(thread))
        if own := [post for post in page.posts if post.author.id == me.id]:
            found += await findings.of_right("edit", self._edit_form(thread, own[-1].id))
        else:
            found.append(findings.EDIT_NOT_TRIED)
        return [*found, findings.of_lock(await self._may_lock(thread))]

    async def _examine_reply(self, thread: str) -> list[Finding]:
        form = await self._reply_form(thread)
        return [
            findings.of_permission("reply", True),
            findings.of_permission("attach", self.upload_field in form),
        ]


def unconfirmed(answer: Page, what: str) -> Unsure:
    """For an answer to a form that is neither of the engine's ways to say yes or no."""
    return Unsure(f"The forum's answer (HTTP {answer.status}) does not say if it took {what}.")


def shorten(subject: str, limit: int) -> str:
    """One line, cut in the middle: a forum would cut the end, where a reference may stand."""
    subject = " ".join(subject.split())
    half = (limit - 1) // 2
    return subject if len(subject) <= limit else f"{subject[:half]}…{subject[-half:]}"
