"""Private messages, where each member has one conversation with the bot that goes on."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Collection, Container
from datetime import datetime
from typing import Generic, TypeVar

from pydantic import BaseModel

from scrapers.forum import Account, PrivateMessage
from scrapers.rest.subjects import with_subject, without_subject
from scrapers.web.session_file import SessionFile

GONE = (403, 404, 410)  # the answers for a conversation that the bot can no longer see
LATELY = 100  # messages in a conversation, among which one of the bot's is looked for


class Mark(BaseModel):
    """What is remembered of one conversation."""

    received: list[int] = []  # the ids of others' messages


Kept = TypeVar("Kept", bound=Mark)


class Index(BaseModel, Generic[Kept]):
    """It spares a restart opening every conversation, and is rebuilt if it is lost."""

    conversations: dict[int, Kept] = {}
    read_up_to: dict[str, datetime] = {}  # by folder


class Memory(Generic[Kept]):
    """Keeps the index with the session."""

    def __init__(self, file: SessionFile, shape: type[Index[Kept]]) -> None:
        self._file, self._index = file, file.memo(shape)
        self.by_id, self.read_up_to = self._index.conversations, self._index.read_up_to

    def forget(self, messages: Collection[str]) -> None:
        for mark in self.by_id.values():
            mark.received = [each for each in mark.received if str(each) not in messages]
        self.save()

    def save(self) -> None:
        self._file.update(memo=self._index.model_dump(mode="json"))


class Mailbox(ABC):
    _me: Account

    @abstractmethod
    async def unread(self, known: Container[str]) -> list[PrivateMessage]:
        """In any order."""

    @abstractmethod
    async def _private_with(self, to: Account) -> int | None:
        """A conversation that has just been seen to be open, and between the two alone."""

    @abstractmethod
    async def _reply(self, conversation: int, body: str, what: str) -> None: ...

    @abstractmethod
    async def _start(self, to: Account, title: str, body: str, what: str) -> None: ...

    @abstractmethod
    def _sent_to(self, to: Account) -> AsyncIterator[str]:
        """The bodies of the bot's latest messages, also in a conversation that is shared by now."""

    async def send(self, to: Account, subject: str, body: str) -> None:
        body, what = with_subject(subject, body), f"the message to {to.name}"
        if (conversation := await self._private_with(to)) is not None:
            await self._reply(conversation, body, what)
        else:  # its title names no game, since it will serve them all
            await self._start(to, f"{self._me.name} / {to.name} (mod)", body, what)

    async def has_sent(self, to: Account, reference: str) -> bool:
        async for body in self._sent_to(to):
            if reference in without_subject(body)[0]:
                return True
        return False
