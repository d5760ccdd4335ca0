"""The part of an adapter that is the same for every engine whose pages a member browses."""

from abc import abstractmethod
from collections.abc import Sequence
from datetime import datetime

from scrapers.errors import Unsure
from scrapers.forum import Account, Finding, Post
from scrapers.web import findings
from scrapers.web.door import Door
from scrapers.web.forms import Form
from scrapers.web.member import Membership
from scrapers.web.page import Page
from scrapers.web.remote import RemoteForum
from scrapers.web.threads import ThreadPage, readers


class WebForum(RemoteForum):
    door: Door
    upload_field: str  # in the reply form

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

    async def log_in(self) -> Account:
        return await self._member.account()

    async def read_thread(self, thread: str, since: datetime | None = None) -> list[Post]:
        return await self._reader(thread).read(since)

    async def first_posts(self, thread: str) -> Sequence[Post]:
        """Those on its first page."""
        return (await self._thread_page(thread, 0)).posts

    def _prepare(self) -> None:
        self._member = Membership(
            self._session, self.door, self._login, self._file, self._pacer, self._now
        )
        self._reader = readers(self._thread_page)

    async def _knock(self) -> None:
        await self._member.get(self.door.home)

    async def _thread_behind(self, link: str) -> str:
        page = await self._member.get(link)
        return self._thread_in(page.canonical) or self._thread_in(page.url)

    async def _check_sending(self) -> None:
        await self._compose_form()

    async def _examine_thread(self, thread: str, me: Account) -> list[Finding]:
        page = await self._reader(thread).last_page()
        found = [findings.readable(thread)]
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
