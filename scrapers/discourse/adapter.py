"""Discourse, called with the key of one ordinary member."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from urllib.parse import quote

from scrapers.discourse import checks, text, topics
from scrapers.discourse.conversations import Conversation, Conversations
from scrapers.discourse.door import DOOR, is_user_key
from scrapers.discourse.mailbox import Mailbox
from scrapers.discourse.shapes import Done, Entry, Profile, User, Viewer
from scrapers.discourse.topics import Topics
from scrapers.discourse.writing import Writer
from scrapers.errors import Refused
from scrapers.forum import Account, Finding, Image, Limits, Member, Post
from scrapers.rest.adapter import RestForum
from scrapers.rest.api import Rejected
from scrapers.rest.mailbox import Index, Memory

_TOPIC = r"t/(?:(?![0-9]+(?:[/?#]|$))[^/?#]+/)?([0-9]+)(?![\w-])"  # its name is never a number
_POST = r"p/([0-9]+)(?![\w-])"
_NAME = re.compile(r"\w(?:[\w.-]*\w)?")
_TRUSTED_EDIT_MINUTES = 30 * 24 * 60
_NO_MESSAGES = "They have switched messages off or are suspended, or the bot may not send any."


class Discourse(RestForum):
    limits = Limits(
        flood_seconds=5,
        body_characters=12_000,
        image_bytes=4 * 1024 * 1024,
        least_characters=20,
        conversations_a_day=20,
        conversation_seconds=15,
        edit_minutes=24 * 60,
        edits_a_day=30,
    )
    door = DOOR
    dialect = text.DIALECT
    thread_path = f"(?:{_TOPIC}|{_POST})"
    thread_link, post_link = f"^[^?#]*?/{_TOPIC}", f"^[^?#]*?/{_POST}"
    read_page = staticmethod(topics.saved_page)

    def post_url(self, thread: str, post: str) -> str:
        return f"{self._session.url}p/{post}"

    async def read_thread(self, thread: str, since: datetime | None = None) -> list[Post]:
        return topics.shown(await self._topics.since(thread, since), self._session.url, self.theme)

    async def first_posts(self, thread: str) -> Sequence[Post]:
        topic = await self._topics.start(thread)
        return topics.shown(topic.post_stream.posts, self._session.url, self.theme)

    async def post(self, thread: str, body: str, images: Sequence[Image] = ()) -> str:
        await self.log_in()
        pictures = {image.name: await self._writer.upload(image) for image in images}
        return str(await self._writer.reply(int(thread), text.to_raw(body, pictures), "the post"))

    async def edit(self, thread: str, post: str, body: str) -> None:
        me, old = await self.log_in(), await self._entry(post)
        if not old.can_edit or str(old.user_id) != me.id:
            raise Refused(f"The account cannot edit post {post}. It may be too old.")
        raw = text.to_raw(body, text.pictures_in(old.raw))
        if raw != old.raw:  # a day has few edits
            await self._writer.revise(post, raw)

    async def lock(self, thread: str, *, locked: bool = True) -> None:
        """A topic that is merely closed still takes edits."""
        topic = await self._topics.end(thread)
        changes = {"archived": topic.archived != locked, "closed": topic.closed and not locked}
        for status in filter(changes.get, changes):
            body = {"status": status, "enabled": "true" if locked else "false"}
            await self._api.send("PUT", f"t/{thread}/status.json", Done, "the lock", json=body)

    async def look_up(self, name: str) -> Member | None:
        name = name.strip().removeprefix("@")
        if not _NAME.fullmatch(name):
            return None
        try:
            user = (await self._api.get(f"u/{quote(name)}.json", Profile, f"to show {name}")).user
        except Rejected as refusal:
            if refusal.status == 404:
                return None
            raise
        return Member(user.account, "" if user.can_send_private_message_to_user else _NO_MESSAGES)

    def _prepare(self) -> None:
        super()._prepare()
        self._topics = Topics(self._api)
        self._writer = Writer(self._api, self._pacer, lambda: self.limits, self._now)
        self._memory = Memory(self._file, Index[Conversation])

    def _open_mailbox(self, me: Account) -> Mailbox:
        read = partial(text.read, url=self._session.url, theme=self.theme)
        conversations = Conversations(self._api, self._topics, self._memory, me)
        return Mailbox(me, read, self._memory, conversations, self._writer, self.look_up, self._now)

    async def _viewer(self) -> User:
        viewer = await self._api.get("session/current.json", Viewer, "to name the key's account")
        return viewer.current_user

    async def _entry(self, post: str) -> Entry:
        return await self._api.get(f"posts/{post}.json", Entry, f"to show post {post}")

    async def _key_owner(self) -> Account:
        me = await self._viewer()
        if me.trust_level >= 2 and self.limits.edit_minutes == Discourse.limits.edit_minutes:
            self.limits = replace(self.limits, edit_minutes=_TRUSTED_EDIT_MINUTES)
        return me.account

    async def _thread_of(self, post: str) -> str:
        return str((await self._entry(post)).topic_id)

    async def _check_sending(self) -> None:
        if not (await self._viewer()).can_send_private_messages:
            raise Refused("The account may not send private messages.")

    async def _examine_account(self) -> list[Finding]:
        key = [checks.USER_KEY] if is_user_key(self._login.key) else []
        return [checks.of_trust(await self._viewer()), *key]

    async def _examine_thread(self, thread: str, me: Account) -> list[Finding]:
        return checks.of_topic(await self._topics.end(thread), me)
