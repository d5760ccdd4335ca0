"""FlaskBB, used as a member uses it. A write is confirmed by where its redirect leads."""

import secrets
from collections.abc import Collection, Container, Sequence
from functools import cached_property
from urllib.parse import quote, urlsplit

from scrapers.errors import ForumError, NoRoom, Refused
from scrapers.flaskbb import pages
from scrapers.flaskbb.mailbox import Mailbox
from scrapers.flaskbb.text import post_text
from scrapers.forum import Account, Finding, Image, Inbox, Limits, Member
from scrapers.markdown import to_markdown
from scrapers.web.adapter import WebForum, shorten, unconfirmed
from scrapers.web.forms import Form
from scrapers.web.pacing import Rebuffed
from scrapers.web.page import Page, attribute
from scrapers.web.threads import ThreadPage

SUBJECT_CHARACTERS = 255
_COMPOSER = "form.topic-composer"
_LOCK, _UNLOCK = 'form[action$="/lock"]', 'form[action$="/unlock"]'


class FlaskBB(WebForum):
    limits = Limits(flood_seconds=0, body_characters=40_000, image_bytes=1024 * 1024)
    door = pages.DOOR
    selectors = tuple(pages.Css)
    dialect = pages.DIALECT
    names_are_ids = True
    upload_field = "new_attachments"
    thread_path = r"(?:topic|post)/\d+"
    read_posts = staticmethod(pages.posts)
    read_page = staticmethod(pages.thread_page)

    def post_url(self, thread: str, post: str) -> str:
        return f"{self._session.url}post/{post}"

    async def post(self, thread: str, body: str, images: Sequence[Image] = ()) -> str:
        # The forum swaps each token for the address that it gives the file.
        tokens = {image.name: secrets.token_hex(16) for image in images}
        places = {name: f"attachment:{token}" for name, token in tokens.items()}
        text = post_text(body, places, self._session.url)

        async def attempt() -> str:
            form = await self._reply_form(thread)
            for image in images:
                self._attach(form, image)
            form.fill("content", text).fill("new_attachment_tokens", ",".join(tokens.values()))
            answer = await self._member.publish(form.press("submit"))
            if post := pages.post_in(answer.location):
                return post
            raise await self._why_not(answer, "the post")

        return await self._pacer.persist(attempt, "the post", flood=False)

    async def edit(self, thread: str, post: str, body: str) -> None:
        async def attempt() -> None:
            form = await self._edit_form(thread, post)
            form.fill("content", post_text(body, pages.attachments(form.page), self._session.url))
            answer = await self._member.submit(form.press("submit"))
            # A thread's first post is edited as the topic, and leads back to that.
            opens_thread = pages.topic_in(form.action) and pages.topic_in(answer.location)
            if not opens_thread and pages.post_in(answer.location) != post:
                raise await self._why_not(answer, "the edit")

        await self._pacer.persist(attempt, "the edit", flood=False)

    async def lock(self, thread: str, *, locked: bool = True) -> None:
        wanted, opposite = (_LOCK, _UNLOCK) if locked else (_UNLOCK, _LOCK)

        async def attempt() -> None:
            page = await self._topic(thread)
            if page.has(opposite):
                return
            if not page.has(wanted):
                raise Refused("On FlaskBB, only a moderator may lock or unlock a thread.")
            answer = await self._member.submit(Form.on(page, wanted, "lock button"))
            try:
                page = await self._topic(thread)
            except ForumError:
                raise unconfirmed(answer, "the lock") from None
            if not page.has(opposite):
                raise Rebuffed(page.says(pages.Css.NOTICE))

        await self._pacer.persist(attempt, "the lock", flood=False)

    async def read_inbox(self, known: Container[str] = ()) -> Inbox:
        return await self._mailbox.read(known)

    async def make_room(self, expendable: Collection[str]) -> None:
        await self._mailbox.delete_received(frozenset(expendable))

    async def look_up(self, name: str) -> Member | None:
        name = name.strip()
        try:
            member = pages.profile(await self._member.get(f"user/{quote(name, safe='')}"))
        except Refused:  # its way of saying 404
            return None
        # The address of "Ann/posts" is that of a page of Ann's.
        return member if member and member.account.name.casefold() == name.casefold() else None

    async def send(self, to: Account, subject: str, body: str) -> None:
        async def attempt() -> None:
            form = await self._compose_form()
            form.fill("to_user", to.name).fill("subject", shorten(subject, SUBJECT_CHARACTERS))
            form.fill("message", to_markdown(body, {}))
            answer = await self._member.publish(form.press("send_message"))
            folder = urlsplit(answer.location).path.partition("/conversations")[2]
            if folder == "/sent":
                return
            if folder not in ("/", "/inbox"):
                raise await self._why_not(answer, f"the message to {to.name}")
            if await self._mailbox.delete_sent():
                raise Rebuffed("its quota of messages is full.")
            raise NoRoom("Received messages and drafts fill the bot's quota, so it can send none.")

        await self._pacer.persist(attempt, f"the message to {to.name}", flood=False)

    async def has_sent(self, to: Account, reference: str) -> bool:
        async for row in self._mailbox.folder("sent"):
            if row.recipient == to.name and reference in row.subject:
                return True
        return False

    @cached_property
    def _mailbox(self) -> Mailbox:
        return Mailbox(self._member)

    def _thread_in(self, url: str) -> str:
        return pages.topic_in(url)

    async def _thread_page(self, thread: str, position: int | None) -> ThreadPage:
        return pages.thread_page(await self._topic(thread, position or 1))

    async def _topic(self, thread: str, number: int = 1) -> Page:
        page = await self._member.get(f"topic/{thread}?page={number}")
        if page.status == 404 and number > 1:  # deletions have shortened the thread
            return await self._topic(thread)
        if page.status in (403, 404) or not pages.topic_in(page.url):
            raise _refusal(page, f"read thread {thread}")
        return page

    async def _reply_form(self, thread: str) -> Form:
        page = await self._member.get(f"topic/{thread}/post/new")
        if page.status in (403, 404) or not page.url.endswith("/post/new"):
            raise _refusal(page, f"reply in thread {thread}")
        return Form.on(page, _COMPOSER, "reply form")

    async def _edit_form(self, thread: str, post: str) -> Form:
        page = await self._member.get(f"post/{post}/edit")
        if page.status in (403, 404) or not page.url.endswith("/edit"):
            raise _refusal(page, f"edit post {post}")
        await self._check_own(thread, post)
        return Form.on(page, _COMPOSER, "edit form")

    async def _check_own(self, thread: str, post: str) -> None:
        """A deleted post's id goes to the next post, which a moderator could overwrite."""
        me = await self.log_in()
        page = await self._member.get(f"post/{post}")
        if page.status == 404:
            shown = await self._reader(thread).last_page()
        else:
            shown = pages.thread_page(page)
        # The link counts hidden posts and the pages do not, so it can overshoot.
        while shown.previous and all(int(found.id) > int(post) for found in shown.posts):
            shown = await self._thread_page(thread, shown.previous)
        is_ours = any(found.id == post and found.author == me for found in shown.posts)
        if not is_ours or pages.topic_in(page.url) != thread:
            raise Refused(f"Post {post} is not one of the bot's in thread {thread}.")

    async def _compose_form(self) -> Form:
        page = await self._member.get("conversations/new")
        if page.status == 404:
            raise Refused("The forum has no private messages: its conversations plugin is off.")
        return Form.on(page, "form:has([name=to_user])", "form for a private message")

    async def _may_lock(self, thread: str) -> bool:
        return (await self._topic(thread)).has(_LOCK, _UNLOCK)

    async def _examine_account(self) -> list[Finding]:
        return [Finding("new member", "ok", "FlaskBB sets new members no limits.")]

    def _attach(self, form: Form, image: Image) -> None:
        form.attach(self.upload_field, image)
        limit = attribute(form.page.need(".attachment-fields", "upload box"), "data-max-size")
        if limit.isdecimal() and 0 < int(limit) < len(image.png):
            raise Refused(f"{image.name} has {len(image.png)} bytes; the forum takes {limit}.")

    async def _why_not(self, answer: Page, what: str) -> Exception:
        if answer.status == 400 or "/auth/login" in answer.location:
            return Rebuffed("the session ended before the form was sent.")
        if answer.status == 413:
            return Refused(f"The forum refused {what} as too large.")
        if answer.has("form .alert-danger, form .is-invalid"):
            return Refused(f"The forum refused {what}: {answer.says(pages.Css.NOTICE)}")
        if answer.location:
            try:
                page = await self._member.get(answer.location)
            except ForumError:
                return unconfirmed(answer, what)
            if page.has("#flashed-messages :is(.alert-danger, .alert-warning)"):
                return Refused(f"The forum refused {what}: {page.says(pages.Css.NOTICE)}")
        return unconfirmed(answer, what)


def _refusal(page: Page, action: str) -> Refused:
    wording = page.says(pages.Css.NOTICE, "h1.card-title")
    return Refused(f"The account cannot {action}. {wording}".strip())
