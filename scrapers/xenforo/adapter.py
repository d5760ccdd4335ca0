"""XenForo 2, called with the key of one ordinary member."""

from collections.abc import Sequence
from datetime import datetime

from scrapers.errors import LoginFailed, Queued, Refused
from scrapers.forum import Account, Finding, Image, Limits, Member, Post
from scrapers.login import GUEST
from scrapers.rest.adapter import RestForum
from scrapers.rest.mailbox import Index, Memory
from scrapers.web import findings
from scrapers.web.threads import ThreadPage, readers
from scrapers.xenforo import checks, pages, shapes, threads
from scrapers.xenforo.conversations import Conversations
from scrapers.xenforo.door import DOOR
from scrapers.xenforo.mailbox import Mailbox, Mark
from scrapers.xenforo.shapes import Entry, Found, Key, Me, OneEntry, OneThread, Profile
from scrapers.xenforo.text import Text
from scrapers.xenforo.writing import Writer

_THREAD = r"threads/(?:[^/?#]*\.)?([0-9]+)(?![\w.-])"
_POST = r"posts/([0-9]+)(?![\w.-])"
_NO_MESSAGES = "Their privacy settings keep the bot out, or one of the two may not use messages."


class XenForo(RestForum):
    # A message holds 10,000 characters, and guarding a text can double it.
    limits = Limits(flood_seconds=30, body_characters=4800, image_bytes=1024 * 1024, pm_seconds=30)
    door = DOOR
    selectors = tuple(pages.Css)
    dialect = pages.DIALECT
    thread_path = rf"(?:index\.php\?)?(?:{_THREAD}|{_POST})"
    thread_link, post_link = f"[/?]{_THREAD}", f"[/?]{_POST}"
    read_page = staticmethod(pages.thread_page)

    def post_url(self, thread: str, post: str) -> str:
        return f"{self._session.url}posts/{post}/"

    async def read_thread(self, thread: str, since: datetime | None = None) -> list[Post]:
        return await self._reader(thread).read(since)

    async def first_posts(self, thread: str) -> Sequence[Post]:
        return (await self._page(thread, 1)).posts

    async def post(self, thread: str, body: str, images: Sequence[Image] = ()) -> str:
        await self.log_in()
        key, attachments = await self._writer.upload(thread, images)
        form = {"thread_id": thread, "message": self._text.write(body, attachments)}
        form |= {"attachment_key": key} if key else {}
        return _shown(await self._writer.publish("api/posts/", OneEntry, "the post", data=form))

    async def edit(self, thread: str, post: str, body: str) -> None:
        me, old = await self.log_in(), await self._entry(post)
        if not old.can_edit or old.account.id != me.id:
            raise Refused(f"The account cannot edit post {post}. It may be too old.")
        attachments = {each.filename: each.attachment_id for each in old.attachments}
        form = {"message": self._text.write(body, attachments)}
        path = f"api/posts/{post}/"
        _shown(await self._writer.send("POST", path, OneEntry, "the edit", data=form))

    async def lock(self, thread: str, *, locked: bool = True) -> None:
        path, form = f"api/threads/{thread}/", {"discussion_open": int(not locked)}
        answer = await self._writer.send("POST", path, OneThread, "the lock", data=form)
        if answer.thread.discussion_open == locked:  # a field that is not allowed is passed over
            raise Refused("The account may not lock or unlock the thread.")

    async def look_up(self, name: str) -> Member | None:
        if not (name := name.strip()):
            return None
        query, what = {"username": name}, f"to look for {name}"
        user = (await self._api.get("api/users/find-name", Found, what, query)).exact
        if user is None or user.username.casefold() != name.casefold():  # it ignores accents too
            return None
        return Member(user.account, "" if user.can_converse else _NO_MESSAGES)

    def _prepare(self) -> None:
        super()._prepare()
        self._text = Text(self._session.url, self.theme)
        self._writer = Writer(self._api, self._pacer, lambda: self.limits, self._now)
        self._memory = Memory(self._file, Index[Mark])
        self._reader = readers(self._page)

    async def _page(self, thread: str, number: int | None) -> ThreadPage:
        if self._login == GUEST:  # the API admits none
            return await pages.for_guest(self._session, thread, number)
        return await threads.for_key(self._api, self._text, thread, number)

    def _open_mailbox(self, me: Account) -> Mailbox:
        conversations = Conversations(self._api)
        return Mailbox(me, self._memory, conversations, self._writer, self._text, self.clock)

    async def _entry(self, post: str) -> Entry:
        return (await self._api.get(f"api/posts/{post}/", OneEntry, f"to show post {post}")).post

    async def _me(self) -> Profile:
        return (await self._api.get("api/me/", Me, "to name the key's account")).me

    async def _key(self) -> Key:
        return (await self._api.get("api/index/", shapes.Index, "to describe the key")).key

    async def _key_owner(self) -> Account:
        if not (me := await self._me()).user_id:
            raise LoginFailed(
                f"That is a guest key or a super user key. Ask for a user key for "
                f"{self._login.username}."
            )
        return me.account

    async def _thread_of(self, post: str) -> str:
        if self._login == GUEST:
            return self._thread_in((await self._session.peek(f"posts/{post}/")).location)
        return str((await self._entry(post)).thread_id)

    async def _check_sending(self) -> None:
        """The API shows the right only towards a member, so `look_up` tells the rest."""
        if "conversation:write" in checks.missing_scopes(await self._key()):
            raise Refused("The API key lacks the scope conversation:write.")

    async def _examine_account(self) -> list[Finding]:
        return [*checks.of_key(await self._key()), checks.of_state(await self._me())]

    async def _examine_thread(self, thread: str, me: Account) -> list[Finding]:
        path, what = f"api/threads/{thread}/", f"to show thread {thread}"
        state = (await self._api.get(path, OneThread, what)).thread
        first = await threads.entries(self._api, thread, 1)
        last = await threads.entries(self._api, thread, first.pagination.last_page)
        own = [each for each in first.posts + last.posts if each.account.id == me.id]
        found = [
            findings.readable(thread),
            findings.of_permission("reply", state.can_reply),
            checks.of_editing(own),
        ]
        if state.can_reply:
            found += await findings.of_right("attach", self._writer.try_uploading(thread))
        return found


def _shown(answer: OneEntry) -> str:
    if answer.post.message_state != "visible":
        raise Queued("The forum holds the post for a moderator's approval.")
    return str(answer.post.post_id)
