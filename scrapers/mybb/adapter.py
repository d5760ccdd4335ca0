"""MyBB, used as a member uses it."""

import json
import re
from collections.abc import Collection, Container, Mapping, Sequence
from datetime import datetime
from urllib.parse import quote, urlsplit

from scrapers.errors import ForumError, Queued, Refused, Unsure
from scrapers.forum import Account, Finding, Image, Inbox, Limits, Member, Post
from scrapers.mybb import checks, merging, pages, times, writing
from scrapers.mybb.mailbox import Mailbox
from scrapers.mybb.pages import Css
from scrapers.web.adapter import WebForum
from scrapers.web.exchange import Call
from scrapers.web.forms import Form
from scrapers.web.page import Page
from scrapers.web.retries import Retries, repeatable
from scrapers.web.threads import ThreadPage

_MAY_LOCK = "#moderator_options option[value=openclosethread]"
_NO_MESSAGES = "They have turned private messages off, or they ignore the bot's account."


class MyBB(WebForum):
    limits = Limits(
        flood_seconds=61,  # the sixtieth second is still too soon
        pm_seconds=61,
        body_characters=25_000,
        image_bytes=500 * 1024,
        early_seconds=times.MINUTE.seconds,
    )
    door = pages.DOOR
    selectors = tuple(Css)
    dialect = pages.DIALECT
    names_are_ids = False
    upload_field = "attachments[]"
    thread_path = r"(?:showthread\.php|(?:thread|post)-\d+[\w-]*\.html)"

    @staticmethod
    def read_page(page: Page) -> ThreadPage:
        printed = pages.posts(page)
        return _in_its_place(page, printed, times.as_printed(page, printed))

    async def clock(self) -> datetime:
        """Posts are stamped in whole seconds, and one can be made within the present one."""
        return (await super().clock()).replace(microsecond=0)

    def post_url(self, thread: str, post: str) -> str:
        pid = merging.whole(post)
        return f"{self._session.url}showthread.php?tid={thread}&pid={pid}#pid{pid}"

    async def read_thread(self, thread: str, since: datetime | None = None) -> list[Post]:
        if since is None:
            return await super().read_thread(thread)
        return merging.made_since(await super().read_thread(thread, since - times.MINUTE), since)

    async def post(self, thread: str, body: str, images: Sequence[Image] = ()) -> str:
        async def attempt() -> str:
            form = await self._reply_form(thread)
            for image in images:
                form = await self._upload(form, image)
            text = self._text(body, pages.attachments(form.page))
            form = writing.written(form, text, "postoptions").press("submit")
            return _posted(await self._member.publish(form), "the post")

        post = await self._pacer.persist(attempt, "the post", flood=True)
        try:
            return merging.last_part(post, await self._quotes.text([post]))
        except ForumError as error:
            raise Unsure(f"The forum took the post, and may have merged it. {error}") from None

    async def edit(self, thread: str, post: str, body: str) -> None:
        async def attempt() -> None:
            form = await self._edit_form(thread, post)
            before, old, after = merging.around(post, form.data().get("message", [""])[0])
            own = re.findall(r"\?aid=(\d+)", old)  # other parts may have files of the same name
            files = {aid: name for aid, name in pages.attachments(form.page).items() if aid in own}
            form = writing.written(form, before + self._text(body, files) + after, "postoptions")
            _posted(await self._member.submit(form.press("submitbutton")), "the edit")

        await self._pacer.persist(attempt, "the edit", flood=False)

    async def lock(self, thread: str, *, locked: bool = True) -> None:
        async def attempt() -> None:
            page = await self._show(thread, "1")
            # The forum has only a toggle, and shows a moderator no sign on the thread itself.
            if locked == await self._is_locked(thread, page):
                return
            if not page.has(_MAY_LOCK):
                raise Refused(f"The account may not lock or unlock thread {thread}.")
            form = Form.on(page, "form#moderator_options", "moderator's form")
            answer = await self._member.submit(form.fill("action", "openclosethread"))
            if not pages.onward(answer):
                raise writing.why_not(answer, "the lock")

        await self._pacer.persist(attempt, "the lock", flood=False)

    async def read_inbox(self, known: Container[str] = ()) -> Inbox:
        return await self._mailbox.read(known, await self.clock())

    async def make_room(self, expendable: Collection[str]) -> None:
        await self._mailbox.make_room(expendable)

    async def look_up(self, name: str) -> Member | None:
        name, me = " ".join(name.split()), await self.log_in()
        if (account := await self._named(name)) is None:
            return None
        profile = await self._member.get(f"member.php?action=profile&uid={account.id}")
        is_shown = account != me and profile.has(Css.PROFILE_NAME)
        is_open = profile.has(f'a[href$="private.php?action=send&uid={account.id}"]')
        return Member(account, _NO_MESSAGES if is_shown and not is_open else "")

    async def send(self, to: Account, subject: str, body: str) -> None:
        await self._mailbox.send(to, subject, body)

    async def has_sent(self, to: Account, reference: str) -> bool:
        return await self._mailbox.has_sent(to, reference)

    def _prepare(self) -> None:
        super()._prepare()
        self._retries = Retries(self._session.pause_asked, self._pacer.wait)
        self._quotes = times.Quotes(self._session, self._retries)
        self._mailbox = Mailbox(self._member, self._pacer, self._file)

    def _thread_in(self, url: str) -> str:
        is_thread = re.search(r"(showthread\.php|\.html)$", urlsplit(url).path)
        return pages.number(url, "tid", "thread") if is_thread else ""

    async def _thread_behind(self, link: str) -> str:
        """A post's page names its thread only in its links."""
        page = await self._member.get(link)
        printable = page.find('a[href^="printthread.php?tid="]')
        return pages.number(page.address(printable), "tid", "thread") if printable else ""

    async def _thread_page(self, thread: str, position: int | None) -> ThreadPage:
        page = await self._show(thread, "last" if position is None else str(position))
        printed = pages.posts(page)
        return _in_its_place(page, printed, await self._quotes.times(printed))

    async def _show(self, thread: str, number: str) -> Page:
        page = await self._member.get(f"showthread.php?tid={thread}&mode=linear&page={number}")
        return writing.check(page, Css.POSTS, f"read thread {thread}")

    async def _reply_form(self, thread: str) -> Form:
        page = await self._member.get(f"newreply.php?tid={thread}")
        return writing.editor(page, f"reply in thread {thread}")

    async def _edit_form(self, thread: str, post: str) -> Form:
        page = await self._member.get(f"editpost.php?pid={merging.whole(post)}")
        return writing.editor(page, f"edit post {post}")

    async def _compose_form(self) -> Form:
        return await self._mailbox.compose_form()

    async def _may_lock(self, thread: str) -> bool:
        return (await self._show(thread, "1")).has(_MAY_LOCK)

    async def _is_locked(self, thread: str, page: Page) -> bool:
        if page.has(Css.LOCKED) or not page.has(_MAY_LOCK):
            return page.has(Css.LOCKED)
        return "modoptions[closethread]" in (await self._reply_form(thread)).data()

    async def _examine_account(self) -> list[Finding]:
        return [checks.of_delivery(await self._mailbox.options())]

    async def _named(self, name: str) -> Account | None:
        """From the list that completes a recipient's name. It ignores case, as logging in does."""
        if len(name) < 2:
            return None
        address = f"xmlhttp.php?action=get_users&query={quote(name, safe='')}"
        answer = await self._retries.fetch(lambda: self._session.call(Call("GET", address)))
        try:
            found = [Account(str(user["uid"]), user["text"]) for user in json.loads(answer.body)]
        except (ValueError, KeyError, TypeError):
            raise answer.page().lacks("list of members") from None
        return next((one for one in found if one.name.casefold() == name.casefold()), None)

    async def _upload(self, form: Form, image: Image) -> Form:
        """The file goes ahead alone, since the text needs its id."""
        form.attach(self.upload_field, image).press("newattachment")
        with repeatable(f"Uploading {image.name}"):
            answer = await self._member.submit(form)
        if image.name not in pages.attachments(answer).values():
            reason = answer.says(Css.FORM_ERROR) or answer.says(Css.NOTICE)
            raise Refused(f"The forum refused {image.name}: {reason or 'It may be too large.'}")
        return writing.editor(answer, "reply")

    def _text(self, body: str, files: Mapping[str, str]) -> str:
        # MyBB's own [attachment] tag would show a map as a thumbnail, 96 pixels wide.
        address = f"{self._session.url}attachment.php?aid="
        images = {name: f"[img]{address}{aid}[/img]" for aid, name in files.items()}
        return merging.sealed(writing.spelt(body, images, self.theme))


def _in_its_place(
    page: Page, printed: Sequence[pages.Printed], made: Sequence[datetime]
) -> ThreadPage:
    here, last = pages.place(page)
    posts = merging.parted(list(map(times.dated, printed, made)), ends_thread=here == last)
    return ThreadPage(posts, here, here - 1 or None, last)


def _posted(answer: Page, what: str) -> str:
    if not (target := pages.onward(answer)):
        raise writing.why_not(answer, what)
    if post := re.search(r"#pid(\d+)$", target):
        return post[1]
    raise Queued(f"The forum holds {what} for a moderator's approval.")
