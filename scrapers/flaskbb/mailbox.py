"""The account's conversations, followed with few requests and deleted with care.

FlaskBB counts sent, received, trashed and draft messages against one quota. It deletes only whole
conversations, and files a reply wherever its conversation lies, the trash included.
"""

from collections.abc import AsyncIterator, Container
from dataclasses import dataclass
from datetime import datetime

from scrapers.errors import PageNotUnderstood, Unreachable
from scrapers.flaskbb import pages
from scrapers.flaskbb.pages import Listing, Row
from scrapers.forum import Inbox, PrivateMessage
from scrapers.web.forms import Form
from scrapers.web.member import Membership
from scrapers.web.pacing import Rebuffed
from scrapers.web.page import Page, attribute
from scrapers.web.retries import repeatable

LOOKS = 6  # at the inbox, in one read, before giving up on its standing still
SENT_COPIES_AT_ONCE = 10


@dataclass(frozen=True)
class _Conversation:
    latest: datetime
    size: int
    received: tuple[PrivateMessage, ...]
    opened: bool = True
    is_draft: bool = False  # the host's

    @property
    def is_spare(self) -> bool:
        """Whether it holds only the bot's own words, which sending clears away."""
        return not (self.received or self.is_draft)


class Mailbox:
    def __init__(self, member: Membership) -> None:
        self._member = member
        self._conversations: dict[str, _Conversation] = {}
        self._unseen = 0  # messages that the forum counts, and that no page has shown

    async def read(self, known: Container[str]) -> Inbox:
        quota = (await self._refresh()).quota
        received = [message for c in self._conversations.values() for message in c.received]
        new = [message for message in received if message.id not in known]
        room = None if quota is None else max(0, quota - self._kept())
        return Inbox(sorted(new, key=lambda message: message.time), room)

    async def delete_received(self, expendable: Container[str]) -> None:
        """Of a crowded box, the newer half stays.

        A reply is lost if it lands just as its conversation is deleted, and replies come to those
        that are recent.
        """
        half = ((await self._refresh()).quota or 0) // 2
        enough = half if self._kept() > half else 0
        for number, conversation in self._oldest_first():
            if self._kept() > enough and conversation.received and _only(conversation, expendable):
                await self._delete(number, expendable)

    async def delete_sent(self) -> bool:
        """Make room to send in, and say if there is any. The newest copies stay, as proof."""
        quota = (await self._refresh()).quota
        if quota is None:
            return True
        own = [number for number, c in self._oldest_first() if c.is_spare]
        spare = min(SENT_COPIES_AT_ONCE, len(own) // 2)
        for done, number in enumerate(own):
            if done >= spare and self._stored() + self._unseen < quota:
                break
            await self._delete(number, expendable=())
        return self._stored() + self._unseen < quota

    async def folder(self, name: str, first: Listing | None = None) -> AsyncIterator[Row]:
        listing, number = first or await self._list(name, 1), 1
        while True:
            for row in listing.rows:
                yield row
            if not listing.more:
                return
            number += 1
            earlier, listing = listing, await self._list(name, number)
            if listing == earlier:
                raise PageNotUnderstood(f"Page {number} of the {name} repeats the page before.")

    async def _refresh(self) -> Listing:
        front = await self._catch_up()
        self._unseen = max(0, front.stored - self._stored())
        return front

    async def _catch_up(self) -> Listing:
        """While nothing changes, that takes one request."""
        swept = False
        for _ in range(LOOKS):
            front = await self._list("inbox", 1)
            changed = [row for row in front.rows if await self._follow(row)]
            if swept and not changed:
                return front
            runs_on = front.more and front.rows[-1] in changed
            unread_elsewhere = front.unread > sum(row.unread for row in front.rows)
            if not runs_on and not unread_elsewhere and self._stored() == front.stored:
                return front
            await self._sweep(front)
            swept = True
        raise Unreachable("The inbox keeps changing while it is read.")

    async def _sweep(self, front: Listing) -> None:
        # All are listed before any is opened, for opening one moves it to the top.
        rows = {row.id: row async for row in self.folder("inbox", front)}
        rows |= {row.id: row async for row in self.folder("trash")}
        if len(rows) < front.stored:
            rows |= {row.id: row async for row in self.folder("drafts")}
        for number in self._conversations.keys() - rows.keys():
            del self._conversations[number]
        for row in rows.values():
            await self._follow(row)
        for number, conversation in reversed(self._oldest_first()):
            if not conversation.opened and self._stored() != front.stored:
                await self._open(number)

    async def _follow(self, row: Row) -> bool:
        """Note a conversation's news, and say whether there was any."""
        before = self._conversations.get(row.id)
        if before and before.latest >= row.latest and (before.opened or not row.unread):
            return False
        if not before and not row.unread and row.starter == (await self._member.account()).name:
            # Taken for an unanswered message of ours, as long as the forum's count bears that out.
            self._conversations[row.id] = _Conversation(row.latest, 1, (), opened=False)
        else:
            await self._open(row.id)
        return True

    async def _open(self, number: str) -> Page | None:
        page = await self._member.get(f"conversations/{number}/view")
        if page.status == 404:
            self._conversations.pop(number, None)
            return None
        me = await self._member.account()
        messages = pages.conversation(page)
        received = tuple(message for message in messages if message.author != me)
        is_draft = page.has('.message-actions a[href$="/edit"]')
        self._conversations[number] = _Conversation(
            messages[-1].time, len(messages), received, is_draft=is_draft
        )
        return page

    async def _delete(self, number: str, expendable: Container[str]) -> None:
        """The very request before a deletion is a look at what would go with it."""
        page = await self._open(number)
        if page is None or not _only(self._conversations[number], expendable):
            return
        if self._conversations[number].is_draft:
            return
        token = attribute(page.need("meta[name=csrf-token]", "token"), "content")
        form = Form(page, f"conversations/{number}/delete").fill("csrf_token", token)
        # Whatever the answer, the next read learns the truth from the forum's count.
        del self._conversations[number]
        with repeatable("Deleting an old conversation", Rebuffed):
            answer = await self._member.submit(form)
        if not answer.location or "/auth/login" in answer.location:
            raise Unreachable(f"The forum did not delete a conversation (HTTP {answer.status}).")

    async def _list(self, folder: str, number: int) -> Listing:
        return pages.listing(await self._member.get(f"conversations/{folder}?page={number}"))

    def _stored(self) -> int:
        return sum(conversation.size for conversation in self._conversations.values())

    def _kept(self) -> int:
        return self._unseen + sum(c.size for c in self._conversations.values() if not c.is_spare)

    def _oldest_first(self) -> list[tuple[str, _Conversation]]:
        return sorted(self._conversations.items(), key=lambda item: item[1].latest)


def _only(conversation: _Conversation, expendable: Container[str]) -> bool:
    return all(message.id in expendable for message in conversation.received)
