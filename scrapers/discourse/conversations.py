"""The bot's conversations: who wrote which post in each, and whether it is between two alone.

What is known is kept with the session, so that a restart need not open every one again. It holds
no text, and is rebuilt from the forum if it is lost.
"""

from collections.abc import Iterable
from datetime import datetime
from urllib.parse import quote

from pydantic import BaseModel, ValidationError

from scrapers.discourse.shapes import Entry, Folder, Row, Topic
from scrapers.discourse.topics import Topics
from scrapers.errors import Unreachable
from scrapers.forum import Account
from scrapers.rest.api import Api, Rejected
from scrapers.web.session_file import SessionFile

INBOX, SENT = "private-messages", "private-messages-sent"
_GONE = (403, 404, 410)
_PASSES = 4


class Conversation(BaseModel):
    row: Row | None = None  # as a folder showed it when it was last opened
    title: str = ""
    numbers: dict[int, int] = {}  # each post's place in it, by id
    received: list[int] = []
    people: set[int] = set()  # all but the bot who have been seen in it, ever
    is_disturbed: bool = False  # by an invitation, a removal, a group or a moderator
    is_open: bool = False  # to the bot's replies, which the other will see

    def is_only_with(self, account: Account) -> bool:
        return not self.is_disturbed and set(map(str, self.people)) == {account.id}

    @property
    def latest(self) -> int:
        return max(self.numbers, default=0)


class _Index(BaseModel):
    conversations: dict[int, Conversation] = {}
    read_up_to: dict[str, datetime] = {}  # by folder


class Conversations:
    def __init__(self, api: Api, topics: Topics, file: SessionFile, me: Account) -> None:
        self._api, self._topics, self._file, self._me = api, topics, file, me
        try:
            self._index = _Index.model_validate(file.read().memo)
        except ValidationError:
            self._index = _Index()
        self.by_id = self._index.conversations

    async def catch_up(self, folder: str) -> dict[int, Entry]:
        """Opens those that have changed. Returns the posts that came to hand, by id."""
        entries: dict[int, Entry] = {}
        for _ in range(_PASSES):
            rows, pages = await self._rows(folder)
            changed = [r for r in rows if r.id not in self.by_id or self.by_id[r.id].row != r]
            for row in changed:
                entries |= await self.open(row.id, row)
            if rows and self._index.read_up_to.get(folder) != rows[0].bumped_at:
                self._index.read_up_to[folder] = rows[0].bumped_at
                self.save()
            # A reply moves its conversation to the first page, which may have been read by then.
            if pages == 1:
                return entries
        raise Unreachable("The list of messages keeps shifting while it is read.")

    async def open(self, topic_id: int, row: Row | None = None) -> dict[int, Entry]:
        """Brings one up to date. Returns its latest and its new posts: none, if it is gone."""
        known = self.by_id.get(topic_id) or Conversation()
        try:
            topic = await self._topics.end(topic_id)
            entries = {entry.id: entry for entry in topic.post_stream.posts}
            seen = entries.keys() | known.numbers.keys()
            unseen = [post for post in topic.post_stream.stream if post not in seen]
            entries |= {entry.id: entry for entry in await self._topics.entries(topic_id, unseen)}
        except Rejected as refusal:
            if refusal.status not in _GONE or row:  # if it is listed, it must be read
                raise
            known.row, known.is_open = None, False
            return {}
        before = known.model_copy(deep=True)
        self._note_people(known, topic)
        self._note_posts(known, entries.values())
        known.row = row or known.row
        self.by_id[topic_id] = known
        if known != before:
            self.save()
        return entries

    def only_with(self, account: Account) -> list[int]:
        """The one that was last written in comes first."""
        theirs = [topic for topic, each in self.by_id.items() if each.is_only_with(account)]
        return sorted(theirs, key=lambda topic: self.by_id[topic].latest, reverse=True)

    def save(self) -> None:
        self._file.update(memo=self._index.model_dump(mode="json"))

    async def _rows(self, folder: str) -> tuple[list[Row], int]:
        """Latest first, as far back as the last whole read; and how many pages that took."""
        path, mark = (
            f"topics/{folder}/{quote(self._me.name)}.json",
            self._index.read_up_to.get(folder),
        )
        rows: list[Row] = []
        pages = 0
        while True:
            query = {"page": pages} if pages else None
            page = (await self._api.get(path, Folder, "to list messages", query)).topic_list
            rows, pages = rows + page.topics, pages + 1
            if not (page.topics and page.more_topics_url) or (mark and rows[-1].bumped_at < mark):
                return rows, pages

    def _note_people(self, known: Conversation, topic: Topic) -> None:
        details = topic.details
        others = {party.id for party in details.allowed_users} - {int(self._me.id)}
        known.title = topic.title
        known.people |= others
        known.is_disturbed |= bool(details.allowed_groups) or topic.archetype != "private_message"
        known.is_open = bool(others) and details.can_create_post

    def _note_posts(self, known: Conversation, entries: Iterable[Entry]) -> None:
        for entry in entries:
            author = entry.user_id or 0
            is_anothers = str(author) != self._me.id
            known.is_disturbed |= not entry.is_speech
            known.people |= {author} if is_anothers else set()
            if entry.id not in known.numbers and not entry.is_withdrawn:
                known.numbers[entry.id] = entry.post_number
                # The forum's own accounts have ids below zero, and some would answer an answer.
                if is_anothers and author > 0 and entry.is_speech:
                    known.received.append(entry.id)
