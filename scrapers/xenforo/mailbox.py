"""Private messages, read without opening the conversations that are still.

A conversation's starter can invite others, who then read it all. So the bot answers in none that
a member has started, and looks at who is in its own before each message.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Container
from dataclasses import dataclass
from datetime import datetime, timedelta

from scrapers.errors import Refused
from scrapers.forum import Account, PrivateMessage
from scrapers.rest import mailbox
from scrapers.rest.api import Rejected
from scrapers.rest.mailbox import GONE, LATELY, Memory
from scrapers.rest.subjects import quoted_subject, without_subject
from scrapers.xenforo.conversations import Conversations
from scrapers.xenforo.shapes import Conversation, Message, OneConversation, OneMessage
from scrapers.xenforo.text import Text
from scrapers.xenforo.writing import Writer

_OVERLAP = timedelta(minutes=2)  # a message can appear after one that was stamped later
# A member can leave for good, and the API does not show it. Few do so in the midst of a game.
_STALE = timedelta(days=30)


class Mark(mailbox.Mark):
    latest: int = 0  # the id of the last message read
    page: int = 1  # on which that stands


@dataclass
class Mailbox(mailbox.Mailbox):
    _me: Account
    _memory: Memory[Mark]
    _conversations: Conversations
    _writer: Writer
    _text: Text
    _clock: Callable[[], Awaitable[datetime]]

    async def unread(self, known: Container[str]) -> list[PrivateMessage]:
        marks, read_up_to = self._memory.by_id, self._memory.read_up_to
        listed = await self._conversations.listed(read_up_to.get("all"))
        listed_at = await self._clock()  # the list's own answer tells it
        rows = {row.conversation_id: row for row in listed}
        new: list[PrivateMessage] = []
        is_changed = False
        for number in sorted(rows.keys() | marks.keys()):
            mark, row = marks.get(number) or Mark(), rows.get(number)
            is_owed = any(str(each) not in known for each in mark.received)
            if is_owed or (row and row.last_message_id != mark.latest):
                new += await self._open(number, row, mark, known, is_owed=is_owed)
                is_changed = True
        read_up_to["all"] = listed_at - _OVERLAP
        if is_changed:
            self._memory.save()
        return new

    async def _private_with(self, to: Account) -> int | None:
        for each in await self._started_with(to):
            if each.is_fit and await self._clock() - each.last_message_date < _STALE:
                return each.conversation_id
        return None

    async def _reply(self, conversation: int, body: str, what: str) -> None:
        form = {"conversation_id": conversation, "message": self._text.write(body, {})}
        path = "api/conversation-messages/"
        await self._writer.publish(path, OneMessage, what, private=True, data=form)

    async def _start(self, to: Account, title: str, body: str, what: str) -> None:
        if not to.id.isdecimal():
            raise Refused(f"{to.name} has no account to write to.")
        form = {"recipient_ids[]": to.id, "title": title, "message": self._text.write(body, {})}
        form |= {"conversation_open": "1", "open_invite": "0"}
        path = "api/conversations/"
        await self._writer.publish(path, OneConversation, what, private=True, data=form)

    async def _sent_to(self, to: Account) -> AsyncIterator[str]:
        for each in await self._started_with(to):
            left = LATELY
            async for message in self._conversations.backward(each.conversation_id):
                if message.account.id == self._me.id:
                    yield self._text.read(message.message)
                    if not (left := left - 1):
                        break

    async def _started_with(self, to: Account) -> list[Conversation]:
        if not to.id.isdecimal():
            return []
        rows = await self._conversations.listed(starter_id=self._me.id, receiver_id=to.id)
        own = [each for each in rows if str(each.user_id) == self._me.id]
        return [each for each in own if to.id in each.people - {self._me.id}]

    async def _open(
        self,
        number: int,
        row: Conversation | None,
        mark: Mark,
        known: Container[str],
        *,
        is_owed: bool,
    ) -> list[PrivateMessage]:
        try:
            row = row or await self._conversations.one(number)
            start = (1, 0) if is_owed else (mark.page, mark.latest)
            messages, page = await self._conversations.onward(number, *start)
        except Rejected as refusal:
            if refusal.status not in GONE or row:  # if it is listed, it must be read
                raise
            del self._memory.by_id[number]
            return []
        theirs = {each.message_id: each for each in messages if each.account.id != self._me.id}
        kept = [each for each in mark.received if each in theirs or not is_owed]
        received = kept + [each for each in theirs if each > mark.latest]
        latest = max([mark.latest, *(each.message_id for each in messages)])
        self._memory.by_id[number] = Mark(latest=latest, page=page, received=received)
        wanted = (theirs[each] for each in received if each in theirs and str(each) not in known)
        return [self._message(each, row) for each in wanted]

    def _message(self, message: Message, row: Conversation) -> PrivateMessage:
        """A subject may decide which game is meant, so none is taken from the messages around."""
        subject, body = without_subject(self._text.read(message.message))
        title = "" if str(row.user_id) == self._me.id else row.title
        subject = subject or quoted_subject(body) or title
        number, time = str(message.message_id), message.message_date
        return PrivateMessage(number, message.account, time, subject, body)
