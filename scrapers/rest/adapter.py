"""The part of an adapter that is the same for every engine that is called through its API."""

import re
from abc import abstractmethod
from collections.abc import Collection, Container
from typing import Any

from scrapers.errors import LoginFailed
from scrapers.forum import Account, Inbox
from scrapers.login import GUEST
from scrapers.rest.api import Api, KeyDoor
from scrapers.rest.mailbox import Mailbox, Memory
from scrapers.web.remote import RemoteForum


class RestForum(RemoteForum):
    door: KeyDoor
    takes_key = True
    names_are_ids = False

    thread_link: str  # a pattern that finds a thread's id in its address
    post_link: str

    _memory: Memory[Any]
    _account: Account | None = None
    _mailbox: Mailbox | None = None

    @abstractmethod
    async def _key_owner(self) -> Account:
        """Asks the forum as whom the key acts."""

    @abstractmethod
    def _open_mailbox(self, me: Account) -> Mailbox: ...

    @abstractmethod
    async def _thread_of(self, post: str) -> str: ...

    async def log_in(self) -> Account:
        if self._login == GUEST:
            raise LoginFailed("A guest has no account.")
        if self._account is None:
            owner, meant = await self._key_owner(), self._login.username
            if owner.name.casefold() != meant.casefold():
                raise LoginFailed(f"The API key is {owner.name}'s, not {meant}'s.")
            self._account = owner
        return self._account

    async def read_inbox(self, known: Container[str] = ()) -> Inbox:
        new = await (await self._mail()).unread(known)
        return Inbox(sorted(new, key=lambda each: (each.time, len(each.id), each.id)), room=None)

    async def make_room(self, expendable: Collection[str]) -> None:
        """There is no quota, and a member cannot delete another's message: it is only unlisted."""
        self._memory.forget(expendable)

    async def send(self, to: Account, subject: str, body: str) -> None:
        await (await self._mail()).send(to, subject, body)

    async def has_sent(self, to: Account, reference: str) -> bool:
        return await (await self._mail()).has_sent(to, reference)

    def _prepare(self) -> None:
        self._api = Api(self._session, self.door, self._login, self._pacer, self._now)

    async def _knock(self) -> None:
        await self._key_owner()

    async def _mail(self) -> Mailbox:
        if self._mailbox is None:
            self._mailbox = self._open_mailbox(await self.log_in())
        return self._mailbox

    def _thread_in(self, url: str) -> str:
        found = re.search(self.thread_link, url)
        return found[1] if found else ""

    async def _thread_behind(self, link: str) -> str:
        found = re.search(self.post_link, link)
        return await self._thread_of(found[1]) if found else ""
