"""The bot's conversations: who wrote which post in each, and whether it is between two alone."""

from collections.abc import Iterable
from functools import partial
from urllib.parse import quote

from pydantic import BaseModel, Field

from scrapers.discourse.shapes import Entry, Folder, Row, Topic
from scrapers.discourse.topics import Topics
from scrapers.forum import Account
from scrapers.rest.api import Api, Rejected
from scrapers.rest.listing import Listing, listed
from scrapers.rest.mailbox import GONE, Mark, Memory

INBOX, SENT = "private-messages", "private-messages-sent"


class Version(BaseModel):
    """A member's latest message, as it was last seen."""

    post: int
    author: str
    digest: str  # of its text
    message: str  # the id under which that text is given out
    sent_at: float


class Conversation(Mark):
    row: Row | None = None  # as a folder showed it when it was last opened
    title: str = ""
    numbers: dict[int, int] = Field(default_factory=dict)  # each post's place in it, by id
    watched: Version | None = None
    people: set[int] = Field(default_factory=set)  # all but the bot who were ever seen in it
    is_answered: bool = False  # another has written in it
    is_disturbed: bool = False  # by an invitation, a removal, a group or a moderator
    is_open: bool = False  # to the bot's replies, which the other will see

    def is_only_with(self, account: Account) -> bool:
        return not self.is_disturbed and set(map(str, self.people)) == {account.id}

    @property
    def latest(self) -> int:
        return max(self.numbers, default=0)


class Conversations:
    def __init__(self, api: Api, topics: Topics, memory: Memory[Conversation], me: Account) -> None:
        self._api, self._topics, self._memory, self._me = api, topics, memory, me
        self.by_id = memory.by_id

    async def catch_up(self, folder: str) -> dict[int, Entry]:
        """Opens those that have changed. Returns the posts that came to hand, by id."""
        entries: dict[int, Entry] = {}
        read_up_to = self._memory.read_up_to
        rows = await listed(partial(self._list_page, folder), read_up_to.get(folder))
        for row in rows:
            if row.id not in self.by_id or self.by_id[row.id].row != row:
                entries |= await self.open(row.id, row)
        if rows and read_up_to.get(folder) != rows[0].bumped_at:
            read_up_to[folder] = rows[0].bumped_at
            self._memory.save()
        return entries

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
            if refusal.status not in GONE or row:  # if it is listed, it must be read
                raise
            known.row, known.is_open = None, False
            return {}
        before = known.model_copy(deep=True)
        self._note_people(known, topic)
        self._note_posts(known, entries.values())
        known.row = row or known.row
        self.by_id[topic_id] = known
        if known != before:
            self._memory.save()
        return entries

    async def fetch(self, topic: int, posts: Iterable[int], entries: dict[int, Entry]) -> None:
        """Adds those that `entries` lacks, unless they or their conversation are gone."""
        missing = sorted(set(posts) - entries.keys())
        try:
            entries |= {entry.id: entry for entry in await self._topics.entries(topic, missing)}
        except Rejected:
            if await self.open(topic):
                raise

    def ever_with(self, account: Account) -> list[int]:
        """The one that was last written in comes first."""
        theirs = [
            topic for topic, each in self.by_id.items() if account.id in map(str, each.people)
        ]
        return sorted(theirs, key=lambda topic: self.by_id[topic].latest, reverse=True)

    async def _list_page(self, folder: str, place: int) -> Listing[Row]:
        path = f"topics/{folder}/{quote(self._me.name)}.json"
        query = {"page": place - 1} if place > 1 else None
        page = (await self._api.get(path, Folder, "to list messages", query)).topic_list
        dates = [row.bumped_at for row in page.topics]
        return Listing(page.topics, dates, bool(page.topics and page.more_topics_url))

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
            known.is_answered |= is_anothers
            known.people |= {author} if is_anothers else set()
            if entry.id not in known.numbers and not entry.is_withdrawn:
                known.numbers[entry.id] = entry.post_number
                # The forum's own accounts have ids below zero, and some would answer an answer.
                if is_anothers and author > 0 and entry.is_speech:
                    known.received.append(entry.id)
