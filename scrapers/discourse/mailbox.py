"""Private messages. Discourse allows few new conversations, so each member has one that goes on."""

from collections.abc import AsyncIterator, Awaitable, Callable, Container
from dataclasses import dataclass, field, replace
from hashlib import sha256

from scrapers.discourse import text
from scrapers.discourse.conversations import INBOX, SENT, Conversation, Conversations, Version
from scrapers.discourse.shapes import Entry
from scrapers.discourse.writing import Writer
from scrapers.errors import Refused
from scrapers.forum import Account, Member, Post, PrivateMessage
from scrapers.rest import mailbox
from scrapers.rest.mailbox import LATELY, Memory
from scrapers.rest.subjects import quoted_subject, without_subject

_SEARCHED = 3  # conversations with one member, in which a sent message is looked for
_WATCH_SECONDS = 24 * 3600  # for which a message is looked at again, since no list shows an edit
_LOOKS = 2  # at such messages, in one read of the inbox


@dataclass
class Mailbox(mailbox.Mailbox):
    _me: Account
    _read: Callable[[Entry], Post]
    _memory: Memory[Conversation]
    _conversations: Conversations
    _writer: Writer
    _look_up: Callable[[str], Awaitable[Member | None]]
    _now: Callable[[], float]
    _looked_at: dict[int, float] = field(default_factory=dict)  # by topic

    async def unread(self, known: Container[str]) -> list[PrivateMessage]:
        by_id = self._memory.by_id
        entries = await self._conversations.catch_up(INBOX)
        # One that the bot began joins the inbox only when a background job has counted its writers.
        if any(each.is_open and not each.is_answered for each in by_id.values()):
            entries |= await self._conversations.catch_up(SENT)
        due, new = self._due_for_a_look(), []
        for topic, conversation in list(by_id.items()):
            seen = conversation.watched
            if wanted := [post for post in conversation.received if str(post) not in known]:
                for message in await self._messages(topic, wanted, entries):
                    self._watch(conversation, message)
                    new.append(message)
            elif seen and (topic in due or seen.post in entries or seen.message not in known):
                latest = await self._edited(topic, seen, entries)
                new += [message for message in latest if message.id not in known]
        return new

    async def _private_with(self, to: Account) -> int | None:
        if (topic := await self._known_private_with(to)) is not None:
            return topic
        for folder in (INBOX, SENT):
            await self._conversations.catch_up(folder)
        return await self._known_private_with(to)

    async def _reply(self, conversation: int, body: str, what: str) -> None:
        await self._writer.reply(conversation, text.to_raw(body, {}), what)

    async def _start(self, to: Account, title: str, body: str, what: str) -> None:
        # It is addressed by name, and a name can pass to another.
        member = await self._look_up(to.name)
        if member is None or member.account.id != to.id:
            raise Refused(f"Account {to.id} is no longer called {to.name}. Have them write first.")
        if member.obstacle:
            raise Refused(f"{to.name} cannot be sent messages. {member.obstacle}")
        raw = text.to_raw(body, {})
        post, topic = await self._writer.start_conversation(member.account.name, title, raw, what)
        begun = Conversation(numbers={post: 1}, people={int(to.id)}, is_open=True)
        self._memory.by_id[topic] = begun
        self._memory.save()

    async def _sent_to(self, to: Account) -> AsyncIterator[str]:
        await self._conversations.catch_up(SENT)
        for topic in self._conversations.ever_with(to)[:_SEARCHED]:
            entries, known = await self._conversations.open(topic), self._memory.by_id[topic]
            own = sorted(known.numbers.keys() - known.received)[-LATELY:]
            await self._conversations.fetch(topic, own, entries)
            for entry in entries.values():
                if str(entry.user_id) == self._me.id:
                    yield self._read(entry).body

    async def _known_private_with(self, to: Account) -> int | None:
        """Any member of a conversation may invite others, so it is looked at before each use."""
        known = self._memory.by_id
        for topic in self._conversations.ever_with(to):
            if known[topic].is_only_with(to):
                await self._conversations.open(topic)
                if known[topic].is_open and known[topic].is_only_with(to):
                    return topic
        return None

    def _watch(self, conversation: Conversation, message: PrivateMessage) -> None:
        """Only a member's latest: to mend a typo in an old order must not bring it back."""
        post, author = int(message.id), message.author.id
        for each in self._memory.by_id.values():
            if each.watched and each.watched.author == author:
                if each.watched.post >= post:
                    return
                each.watched = None
        digest, time = _digest(message), message.time.timestamp()
        conversation.watched = Version(
            post=post, author=author, digest=digest, message=message.id, sent_at=time
        )
        self._memory.save()

    def _due_for_a_look(self) -> list[int]:
        fresh = [
            topic
            for topic, each in self._memory.by_id.items()
            if each.watched and self._now() - each.watched.sent_at < _WATCH_SECONDS
        ]
        due = sorted(fresh, key=lambda topic: self._looked_at.get(topic, 0))[:_LOOKS]
        self._looked_at |= dict.fromkeys(due, self._now())
        return due

    async def _edited(
        self, topic: int, seen: Version, entries: dict[int, Entry]
    ) -> list[PrivateMessage]:
        """The message as it stands, if it does. A new text makes it a new one."""
        if seen.post not in self._memory.by_id[topic].received:
            return []
        messages = await self._messages(topic, [seen.post], entries)
        for message in messages:
            if (digest := _digest(message)) != seen.digest:
                seen.digest, seen.message = digest, f"{message.id}-{message.time.timestamp():.3f}"
                self._memory.save()
        return [replace(message, id=seen.message) for message in messages]

    async def _messages(
        self, topic: int, wanted: list[int], entries: dict[int, Entry]
    ) -> list[PrivateMessage]:
        conversation = self._memory.by_id[topic]
        by_number = {number: post for post, number in conversation.numbers.items()}
        await self._conversations.fetch(topic, wanted, entries)
        standing = [entries[p] for p in wanted if p in entries and not entries[p].is_withdrawn]
        if gone := set(wanted) - {entry.id for entry in standing}:
            for post in gone:  # so that it is new again if it is brought back
                del conversation.numbers[post]
            self._memory.forget(set(map(str, gone)))
        answered = {e.id: by_number.get(e.reply_to_post_number or 0, 0) for e in standing}
        await self._conversations.fetch(topic, filter(None, answered.values()), entries)
        return [self._message(e, entries.get(answered[e.id]), conversation) for e in standing]

    def _message(
        self, entry: Entry, answered: Entry | None, conversation: Conversation
    ) -> PrivateMessage:
        """A subject may decide which game is meant, so none is taken from the posts around."""
        post = self._read(entry)
        subject, body = without_subject(post.body)
        if not subject and answered:
            subject = without_subject(self._read(answered).body)[0]
        subject = subject or quoted_subject(body)
        if not subject and entry.post_number == 1:
            subject = conversation.title
        return PrivateMessage(post.id, post.author, post.edited or post.time, subject, body)


def _digest(message: PrivateMessage) -> str:
    return sha256(message.body.encode()).hexdigest()[:16]
