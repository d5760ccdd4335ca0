"""SMF, used as a member uses it. A yes is a redirect; a no is the form again, or a named error."""

import re
from collections.abc import Awaitable, Callable, Collection, Container, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import TypeVar
from urllib.parse import quote

from scrapers.errors import ForumError, PageNotUnderstood, Queued, Refused, TooSoon, Unsure
from scrapers.forum import Account, Finding, Image, Inbox, Limits, Member
from scrapers.smf import account, pages, scripts
from scrapers.smf.folders import Folders
from scrapers.smf.pages import Css
from scrapers.smf.text import written
from scrapers.web.adapter import WebForum, shorten, unconfirmed
from scrapers.web.forms import Form
from scrapers.web.pacing import Rebuffed
from scrapers.web.page import Page, parameter
from scrapers.web.threads import ThreadPage

T = TypeVar("T")

SUBJECT_CHARACTERS = 100
PAST_THE_END = 99_999_999  # such an offset gives the last page
FLOOD_TRIES = 3
LONGEST_FLOOD = 61  # seconds that are waited out; a longer interval is left to the outbox
_COMPOSE = "index.php?action=pm;sa=send"
_EDITOR = "form#postmodify"
_FLOOD = "#post_WaitTime_broken, #pm_WaitTime_broken"
_HOUR_IS_SPENT = "#pm_too_many_per_hour"
_UNDELIVERED = "#personal_messages .windowbg > span.error"


class SMF(WebForum):
    # The forum's 5 s are counted in whole seconds, both ends included.
    limits = Limits(
        flood_seconds=6,
        body_characters=12_000,
        image_bytes=128 * 1024,
        pm_seconds=6,
        pms_an_hour=20,
    )
    door = pages.DOOR
    selectors = tuple(Css)
    dialect = pages.DIALECT
    names_are_ids = False
    upload_field = scripts.UPLOAD_FIELD
    thread_path = r"index\.php(?:\?(?:[^#]*[;&])?(?:topic|msg)=|/topic,)"
    read_posts = staticmethod(pages.posts)
    read_page = staticmethod(pages.thread_page)

    def post_url(self, thread: str, post: str) -> str:
        return f"{self._session.url}index.php?msg={post}"

    async def post(self, thread: str, body: str, images: Sequence[Image] = ()) -> str:
        async def attempt() -> str:
            form = await self._reply_form(thread)
            latest, start = int(form.data().get("last_msg", ["0"])[0]), await self.clock()
            shown = {}
            for image in images:
                number = await scripts.upload(self._session, form, image)
                shown[image.name] = f"[attach id={number}]{image.name}[/attach]"
            # Without last_msg, the forum does not stop to show what was posted meanwhile.
            form.fill("last_msg").fill("lock").fill("goback", "1")
            _check_posted(await self._member.publish(written(form, body, shown)), "the post")
            try:
                me = await self.log_in()
                since = await self.read_thread(thread, start - timedelta(seconds=2))
            except ForumError as error:
                raise Unsure(f"The forum took the post, but did not show it. {error}") from None
            # The answer names no post, and is the same for one that goes to the moderators.
            if own := [p.id for p in since if p.author.id == me.id and int(p.id) > latest]:
                return own[-1]
            raise Queued("The forum holds the post for a moderator's approval.")

        return await self._past_the_flood(attempt, "the post")

    async def edit(self, thread: str, post: str, body: str) -> None:
        async def attempt() -> None:
            form = await self._edit_form(thread, post)
            tags = re.finditer(r"\[attach [^]]*\](.*?)\[/attach\]", form.data()["message"][0])
            # attach_del[] lists the files to keep. Without it, all are kept.
            form.fill("attach_del[]").fill("last_msg").fill("lock").fill("goback", "1")
            written(form, body, {tag[1]: tag[0] for tag in tags})
            _check_posted(await self._member.submit(form), "the edit")

        await self._pacer.persist(attempt, "the edit", flood=False)

    async def lock(self, thread: str, *, locked: bool = True) -> None:
        page = await self._topic(thread, 0)
        if page.has(Css.LOCKED) == locked:
            return
        if not page.has(Css.LOCK):
            raise Refused(f"The account may not lock or unlock thread {thread}.")
        answer = await self._member.get(page.address(page.need(Css.LOCK, "link to lock or unlock")))
        if (await self._topic(thread, 0)).has(Css.LOCKED) != locked:
            raise Refused(f"The forum left the thread's lock as it was. {answer.says(Css.NOTICE)}")

    async def read_inbox(self, known: Container[str] = ()) -> Inbox:
        return await self._folders.read_inbox(known)

    async def make_room(self, expendable: Collection[str]) -> None:
        async def attempt() -> None:
            form = Form.on(await self._folders.front("inbox"), Css.FOLDER, "inbox")
            if "del_selected" in form:
                form.fill("pms[]", *expendable).press("del_selected")
                answer = await self._member.submit(form)
                if not answer.location:
                    raise _why_not(answer, "the deletion")

        if expendable:
            await self._pacer.persist(attempt, "the deletion", flood=False)

    async def look_up(self, name: str) -> Member | None:
        if not (name := " ".join(name.split())):
            return None
        page = await self._member.get(self.door.home)
        found = await scripts.member_named(self._session, page, name)
        return Member(found) if found else None

    async def send(self, to: Account, subject: str, body: str) -> None:
        what = f"the message to {to.name}"

        async def attempt() -> None:
            form = await self._compose_form(to.id)
            # To an account that is gone, the forum would report the message as sent.
            if to.id not in pages.recipients(form.page):
                raise Refused(f"{to.name} has no account to send a message to.")
            # "to" has their name, which may be the login of another member, who would get a copy.
            form.fill("to").fill("recipient_to[]", to.id)
            form.fill("subject", shorten(subject, SUBJECT_CHARACTERS))
            answer = await self._member.publish(written(form, body, {}), private=True)
            if parameter(answer.location, "done") == "sent":
                return
            await self._check_the_hour(answer)
            if answer.has(_UNDELIVERED):
                raise Refused(f"The forum did not deliver {what}: {answer.says(_UNDELIVERED)}")
            raise _why_not(answer, what)

        await self._past_the_flood(attempt, what)

    async def has_sent(self, to: Account, reference: str) -> bool:
        return await self._folders.has_sent(to, reference)

    def _prepare(self) -> None:
        super()._prepare()
        self._folders = Folders(self._member)

    def _thread_in(self, url: str) -> str:
        return pages.topic(url)[0]

    async def _thread_page(self, thread: str, position: int | None) -> ThreadPage:
        offset = PAST_THE_END if position is None else position
        page = await self._topic(thread, offset)
        # Times to the minute would do for a while, but every post's key would change after.
        if not (self._member.is_guest or pages.is_as_the_bot_needs(page)):
            await account.set_preferences(self._member)
            page = await self._topic(thread, offset)
            if not pages.is_as_the_bot_needs(page):
                raise PageNotUnderstood(account.NO_EXACT_TIMES)
        return pages.thread_page(page)

    async def _topic(self, thread: str, offset: int) -> Page:
        page = await self._member.get(f"index.php?topic={thread}.{offset}")
        page.allows(f"read thread {thread}", Css.NOTICE)
        # Past the end of a thread whose last page is full, there is one more, with no posts.
        if not page.has(Css.POST) and (empty := pages.topic(page.canonical)[1]):
            return await self._member.get(f"index.php?topic={thread}.{empty - 1}")
        return page

    async def _reply_form(self, thread: str) -> Form:
        page = await self._member.get(f"index.php?action=post;topic={thread}.0")
        return _editor(page, f"reply in thread {thread}")

    async def _edit_form(self, thread: str, post: str) -> Form:
        page = await self._member.get(f"index.php?action=post;msg={post};topic={thread}.0")
        return _editor(page, f"edit post {post}")

    async def _compose_form(self, to: str = "") -> Form:
        page = await self._member.get(f"{_COMPOSE};u={quote(to)}")
        await self._check_the_hour(page)
        return _editor(page, "send private messages")

    async def _check_sending(self) -> None:
        page = await self._member.get(_COMPOSE)
        if not page.has(_HOUR_IS_SPENT, account.CAPTCHA):  # the latter is found apart
            _editor(page, "send private messages")

    async def _check_the_hour(self, page: Page) -> None:
        if page.has(_HOUR_IS_SPENT):
            seconds = await self._folders.seconds_until_one_is_an_hour_old(await self.clock())
            # A shorter wait would be taken for the flood interval, and learnt.
            raise TooSoon(page.says(Css.NOTICE), max(seconds, LONGEST_FLOOD + 1))

    async def _may_lock(self, thread: str) -> bool:
        return (await self._topic(thread, 0)).has(Css.LOCK)

    async def _examine_account(self) -> list[Finding]:
        get = self._member.get
        settings = await get("index.php?action=pm;sa=settings")
        if settings.has(Css.NOTICE):
            return []  # the account may not use messages at all, which other checks report
        return [
            account.of_novice(await get(_COMPOSE)),
            account.of_delivery(settings, await get("index.php?action=pm;sa=manrules")),
            await account.of_times(self._member),
        ]

    async def _past_the_flood(self, attempt: Callable[[], Awaitable[T]], what: str) -> T:
        """A refusal starts the timer anew, so only the whole interval that it names will do."""
        tries = FLOOD_TRIES
        while True:
            try:
                return await self._pacer.persist(attempt, what, flood=False)
            except TooSoon as refusal:
                if refusal.seconds > LONGEST_FLOOD or not (tries := tries - 1):
                    raise
                self.limits = replace(
                    self.limits,
                    flood_seconds=max(refusal.seconds, self.limits.flood_seconds),
                    pm_seconds=max(refusal.seconds, self.limits.pm_gap),
                )


def _editor(page: Page, action: str) -> Form:
    page.allows(action, Css.NOTICE)
    if page.has(account.CAPTCHA):
        raise Refused(f"The account has too few posts to {action} without solving a CAPTCHA.")
    return Form.on(page, _EDITOR, f"form to {action}")


def _check_posted(answer: Page, what: str) -> None:
    if not pages.topic(answer.location)[0] or parameter(answer.location, "action"):
        raise _why_not(answer, what)


def _why_not(answer: Page, what: str) -> Exception:
    if answer.has(_FLOOD):
        figure = re.search(r"\d+", answer.says(_FLOOD))
        return TooSoon(answer.says(_FLOOD), int(figure[0]) + 1 if figure else LONGEST_FLOOD)
    if answer.has(_EDITOR):
        # Only wording tells a lost session, which a new form mends, from a fault in the text.
        return Rebuffed(answer.says(Css.FORM_ERROR) or "it showed the form again.")
    if answer.has(Css.NOTICE) and not answer.has("#error_form_already_submitted"):
        return Refused(f"The forum refused {what}: {answer.says(Css.NOTICE)}")
    return unconfirmed(answer, what)
