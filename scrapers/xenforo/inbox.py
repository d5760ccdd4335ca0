"""What others have written in the bot's conversations, found without opening those that are still.

The index is kept with the session. It holds no text, and is rebuilt from the forum if it is lost.
"""

from collections.abc import Awaitable, Callable, Collection, Container
from datetime import datetime, timedelta

import httpx
from pydantic import BaseModel, ValidationError

from scrapers.forum import Account, PrivateMessage
from scrapers.rest.api import Rejected
from scrapers.rest.subjects import quoted_subject, without_subject
from scrapers.web.session_file import SessionFile
from scrapers.xenforo.conversations import Conversations
from scrapers.xenforo.shapes import Conversation, Message
from scrapers.xenforo.text import Text

_OVERLAP = timedelta(minutes=2)  # a message can appear after one that was stamped later
_GONE = (httpx.codes.FORBIDDEN, httpx.codes.NOT_FOUND)


class _Mark(BaseModel):
    """How far one conversation has been read."""

    latest: int = 0  # a message's id
    page: int = 1  # on which that stands
    received: list[int] = []


class _Index(BaseModel):
    marks: dict[int, _Mark] = {}
    read_up_to: datetime | None = None


class Received:
    def __init__(
        self,
        conversations: Conversations,
        file: SessionFile,
        text: Text,
        me: Account,
        clock: Callable[[], Awaitable[datetime]],
    ) -> None:
        self._conversations, self._file, self._text = conversations, file, text
        self._me, self._clock = me, clock
        try:
            self._index = _Index.model_validate(file.read().memo)
        except ValidationError:
            self._index = _Index()

    async def read(self, known: Container[str]) -> list[PrivateMessage]:
        index = self._index
        rows = {r.conversation_id: r for r in await self._conversations.listed(index.read_up_to)}
        listed_at = await self._clock()  # the list's own answer tells it
        new: list[PrivateMessage] = []
        is_changed = False
        for number in sorted(rows.keys() | index.marks.keys()):
            mark, row = index.marks.get(number) or _Mark(), rows.get(number)
            is_owed = any(str(each) not in known for each in mark.received)
            if is_owed or (row and row.last_message_id != mark.latest):
                new += await self._open(number, row, mark, known, is_owed=is_owed)
                is_changed = True
        index.read_up_to = listed_at - _OVERLAP
        if is_changed:
            self._save()
        return sorted(new, key=lambda message: (message.time, int(message.id)))

    def forget(self, messages: Collection[str]) -> None:
        for mark in self._index.marks.values():
            mark.received = [each for each in mark.received if str(each) not in messages]
        self._save()

    async def _open(
        self,
        number: int,
        row: Conversation | None,
        mark: _Mark,
        known: Container[str],
        *,
        is_owed: bool,
    ) -> list[PrivateMessage]:
        try:
            row = row or await self._conversations.one(number)
            start = (1, 0) if is_owed else (mark.page, mark.latest)
            messages, page = await self._conversations.onward(number, *start)
        except Rejected as refusal:
            if refusal.status not in _GONE or row:  # if it is listed, it must be read
                raise
            del self._index.marks[number]
            return []
        theirs = {each.message_id: each for each in messages if each.account.id != self._me.id}
        kept = [each for each in mark.received if each in theirs or not is_owed]
        received = kept + [each for each in theirs if each > mark.latest]
        latest = max([mark.latest, *(each.message_id for each in messages)])
        self._index.marks[number] = _Mark(latest=latest, page=page, received=received)
        wanted = (theirs[each] for each in received if each in theirs and str(each) not in known)
        return [self._message(each, row) for each in wanted]

    def _message(self, message: Message, row: Conversation) -> PrivateMessage:
        """A subject may decide which game is meant, so none is taken from the messages around."""
        subject, body = without_subject(self._text.read(message.message))
        title = "" if str(row.user_id) == self._me.id else row.title
        subject = subject or quoted_subject(body) or title
        number, time = str(message.message_id), message.message_date
        return PrivateMessage(number, message.account, time, subject, body)

    def _save(self) -> None:
        self._file.update(memo=self._index.model_dump(mode="json"))
