"""What every forum on the web has, be it browsed as a member or called through an API."""

import asyncio
import time
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

import httpx

from scrapers.errors import ForumError, PageNotUnderstood, Refused
from scrapers.forum import Account, Finding, Forum, Post
from scrapers.from_html import Dialect
from scrapers.login import Login
from scrapers.theme import STOCK, Theme
from scrapers.web import findings
from scrapers.web.door import Sign
from scrapers.web.pacing import Pacer
from scrapers.web.page import Page
from scrapers.web.session import Session, front_page
from scrapers.web.session_file import SessionFile
from scrapers.web.threads import ThreadPage


class RemoteForum(Forum):
    door: Sign
    selectors: Sequence[StrEnum] = ()  # those that a host may replace
    dialect = Dialect()
    takes_key = False  # an API key, in place of a password
    names_are_ids: bool  # or else an account has a number
    thread_path: str  # a pattern for what follows the front page in a thread's or a post's address

    def __init__(
        self,
        url: str,
        login: Login,
        session_file: Path | None = None,
        *,
        theme: Theme = STOCK,
        transport: httpx.AsyncBaseTransport | None = None,
        sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
        now: Callable[[], float] = time.time,
    ) -> None:
        self.theme = theme
        self._now = now
        self._login = login
        self._file = file = SessionFile(
            session_file, owner=f"{login.username} at {front_page(url)}"
        )
        self._session = Session(url, transport, now, file, theme)
        self._pacer = Pacer(lambda: self.limits, file, sleep, now)
        self._prepare()

    @classmethod
    def read_posts(cls, page: Page) -> list[Post]:
        """The posts that every member can see on a page of a thread."""
        return list(cls.read_page(page).posts)

    @staticmethod
    @abstractmethod
    def read_page(page: Page) -> ThreadPage:
        """As `read_posts`, with the page's place in its thread."""

    @abstractmethod
    def _thread_in(self, url: str) -> str:
        """The id in a thread's URL, or ""."""

    @abstractmethod
    async def first_posts(self, thread: str) -> Sequence[Post]:
        """Those on its first page."""

    @abstractmethod
    def _prepare(self) -> None:
        """Build the layers that stand on the session. Makes no request."""

    @abstractmethod
    async def _knock(self) -> None:
        """Make a light request, for the date of its answer."""

    @abstractmethod
    async def _thread_behind(self, link: str) -> str:
        """The id of the thread to which a post's link leads, or ""."""

    @abstractmethod
    async def _check_sending(self) -> None:
        """Raises `Refused` where the account may not send private messages."""

    @abstractmethod
    async def _examine_account(self) -> list[Finding]:
        """The limits on new members, and whatever else only this engine has."""

    @abstractmethod
    async def _examine_thread(self, thread: str, me: Account) -> list[Finding]:
        """The checks "read", "reply", "attach", "edit" and "lock"."""

    async def clock(self) -> datetime:
        if self._session.forum_time() is None:
            await self._knock()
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
            if thread := await self._thread_behind(address):
                return thread
            raise Refused("That leads to no thread that can be read. Copy the link of its title.")
        return self.thread_id(address)

    async def examine(self, thread: str | None = None) -> list[Finding]:
        try:
            me = await self.log_in()
        except ForumError as error:
            return [findings.failed("login", error)]
        found = [Finding("login", "ok", f"Logged in as {me.name}.")]
        found += await findings.of("clock", self._examine_clock())
        found += await findings.of("new member", self._examine_account())
        found += await findings.of_right("send PMs", self._check_sending())
        found += await findings.of("inbox", findings.of_inbox(self))
        if thread is not None:
            found += await findings.of("read", self._examine_thread(thread, me))
        return found

    async def close(self) -> None:
        await self._session.close()

    async def _examine_clock(self) -> list[Finding]:
        return [findings.of_clock(await self.clock(), datetime.fromtimestamp(self._now(), UTC))]
