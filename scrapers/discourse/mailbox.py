"""Private messages. Discourse allows few new conversations, so each member has one that goes on."""

from collections.abc import Awaitable, Callable, Collection, Container

from scrapers.discourse import text
from scrapers.discourse.conversations import INBOX, SENT, Conversation, Conversations
from scrapers.discourse.shapes import Entry
from scrapers.discourse.topics import Topics
from scrapers.discourse.writing import Writer
from scrapers.errors import Refused
from scrapers.forum import Account, Member, Post, PrivateMessage
from scrapers.rest.api import Rejected
from scrapers.rest.subjects import quoted_subject, with_subject, without_subject

_LATELY = 3  # conversations with one member, in which a sent message is looked for


class Mailbox:
    def __init__(
        self,
        me: Account,
        read: Callable[[Entry], Post],
        conversations: Conversations,
        topics: Topics,
        writer: Writer,
        look_up: Callable[[str], Awaitable[Member | None]],
    ) -> None:
        self._me, self._read, self._conversations = me, read, conversations
        self._topics, self._writer, self._look_up = topics, writer, look_up

    async def read(self, known: Container[str]) -> list[PrivateMessage]:
        entries = await self._conversations.catch_up(INBOX)
        new = []
        for topic, conversation in list(self._conversations.by_id.items()):
            if wanted := [post for post in conversation.received if str(post) not in known]:
                new += await self._messages(topic, conversation, wanted, entries)
        return sorted(new, key=lambda message: (message.time, int(message.id)))

    def forget(self, messages: Collection[str]) -> None:
        for conversation in self._conversations.by_id.values():
            conversation.received = [p for p in conversation.received if str(p) not in messages]
        self._conversations.save()

    async def send(self, to: Account, subject: str, body: str) -> None:
        raw, what = text.to_raw(with_subject(subject, body), {}), f"the message to {to.name}"
        topic = await self._private_with(to)
        if topic is None:
            for folder in (INBOX, SENT):
                await self._conversations.catch_up(folder)
            topic = await self._private_with(to)
        if topic is not None:
            await self._writer.reply(topic, raw, what)
            return
        # It is addressed by name, and a name can pass to another.
        member = await self._look_up(to.name)
        if member is None or member.account.id != to.id:
            raise Refused(f"Account {to.id} is no longer called {to.name}. Have them write first.")
        if member.obstacle:
            raise Refused(f"{to.name} cannot be sent messages. {member.obstacle}")
        # It names no game, since it will serve them all.
        title = f"{self._me.name} / {member.account.name} (mod)"
        post, topic = await self._writer.start_conversation(member.account.name, title, raw, what)
        self._conversations.by_id[topic] = Conversation(numbers={post: 1}, people={int(to.id)})

    async def has_sent(self, to: Account, reference: str) -> bool:
        await self._conversations.catch_up(SENT)
        known = self._conversations.by_id
        # One that has been shared since still holds what was sent before.
        theirs = [topic for topic, each in known.items() if to.id in map(str, each.people)]
        for topic in sorted(theirs, key=lambda topic: -known[topic].latest)[:_LATELY]:
            for entry in (await self._conversations.open(topic)).values():
                if str(entry.user_id) == self._me.id and reference in self._subject(entry):
                    return True
        return False

    async def _private_with(self, to: Account) -> int | None:
        """Any member of a conversation may invite others, so it is looked at before each use."""
        known = self._conversations.by_id
        for topic in self._conversations.only_with(to):
            await self._conversations.open(topic)
            if known[topic].is_open and known[topic].is_only_with(to):
                return topic
        return None

    async def _messages(
        self, topic: int, conversation: Conversation, wanted: list[int], entries: dict[int, Entry]
    ) -> list[PrivateMessage]:
        by_number = {number: post for post, number in conversation.numbers.items()}
        await self._fetch(topic, wanted, entries)
        standing = [entries[p] for p in wanted if p in entries and not entries[p].is_withdrawn]
        if gone := set(wanted) - {entry.id for entry in standing}:
            self.forget(set(map(str, gone)))
            for post in gone:  # so that it is new again if it is brought back
                del conversation.numbers[post]
        answered = {e.id: by_number.get(e.reply_to_post_number or 0, 0) for e in standing}
        await self._fetch(topic, list(filter(None, answered.values())), entries)
        return [self._message(e, entries.get(answered[e.id]), conversation) for e in standing]

    async def _fetch(self, topic: int, posts: list[int], entries: dict[int, Entry]) -> None:
        missing = sorted(set(posts) - entries.keys())
        try:
            entries |= {entry.id: entry for entry in await self._topics.entries(topic, missing)}
        except Rejected:
            if await self._conversations.open(topic):
                raise

    def _message(
        self, entry: Entry, answered: Entry | None, conversation: Conversation
    ) -> PrivateMessage:
        """A subject may decide which game is meant, so none is taken from the posts around."""
        post = self._read(entry)
        subject, body = without_subject(post.body)
        if not subject and answered:
            subject = self._subject(answered)
        subject = subject or quoted_subject(body)
        if not subject and entry.post_number == 1:
            subject = conversation.title
        return PrivateMessage(post.id, post.author, post.edited or post.time, subject, body)

    def _subject(self, entry: Entry) -> str:
        return without_subject(self._read(entry).body)[0]
