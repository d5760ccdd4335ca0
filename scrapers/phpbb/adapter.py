"""phpBB, used as a member uses it. Nearly every answer is a 200, be it a yes or a no."""

from collections.abc import Collection, Container, Sequence
from urllib.parse import quote, urlsplit

from scrapers.bbcode import Spelling, to_bbcode
from scrapers.errors import Queued, Refused, Unreachable
from scrapers.forum import Account, Finding, Image, Inbox, Limits, Member
from scrapers.phpbb import checks, folders, members, pages
from scrapers.phpbb.pages import Css, Listing, Row
from scrapers.web.adapter import WebForum, shorten, unconfirmed
from scrapers.web.forms import Form
from scrapers.web.pacing import Rebuffed
from scrapers.web.page import Page, parameter
from scrapers.web.retries import repeatable
from scrapers.web.threads import ThreadPage

BBCODE_CHARACTERS = 60_000
SUBJECT_CHARACTERS = 100  # the forum keeps 120, or fewer once it has escaped them
PAST_THE_END = 99_999_999  # such an offset gives the last page
_PREFERENCES = "ucp.php?i=ucp_prefs&mode=personal"
_COMPOSE = "ucp.php?i=pm&mode=compose"
_INACTIVE = "Their account is not activated, so they cannot log in."
_LOCK = '#quickmod a[href*="action=lock"]'
_UNLOCK = '#quickmod a[href*="action=unlock"]'
_LOCKED = '.action-bar a[href*="mode=reply"] .fa-lock'


class PhpBB(WebForum):
    limits = Limits(flood_seconds=15, body_characters=30_000, image_bytes=256 * 1024)
    door = pages.DOOR
    selectors = tuple(Css)
    dialect = pages.DIALECT
    names_are_ids = False
    upload_field = "fileupload"
    thread_path = r"viewtopic\.php"
    read_posts = staticmethod(pages.posts)
    read_page = staticmethod(pages.thread_page)

    _dates_are_set = False
    _inbox: tuple[Listing, list[Row]] | None = None  # its first page, and all its rows

    def post_url(self, thread: str, post: str) -> str:
        return f"{self._session.url}viewtopic.php?p={post}#p{post}"

    async def post(self, thread: str, body: str, images: Sequence[Image] = ()) -> str:
        async def attempt() -> str:
            form = await self._reply_form(thread)
            for image in images:
                form = await self._upload(form, image)
            # Without this field, the forum does not stop to show what was posted meanwhile.
            form.fill("topic_cur_post_id")
            return _posted(await self._member.publish(_written(form, body)), "the post")

        return await self._pacer.persist(attempt, "the post", flood=True)

    async def edit(self, thread: str, post: str, body: str) -> None:
        async def attempt() -> None:
            form = await self._edit_form(thread, post)
            _posted(await self._member.submit(_written(form, body)), "the edit")

        await self._pacer.persist(attempt, "the edit", flood=False)

    async def lock(self, thread: str, *, locked: bool = True) -> None:
        wanted, opposite = (_LOCK, _UNLOCK) if locked else (_UNLOCK, _LOCK)

        async def attempt() -> None:
            page = await self._topic(thread, 0)
            if page.has(opposite) or (locked and page.has(_LOCKED)):
                return
            if not page.has(wanted):
                raise Refused(f"The account may not lock or unlock thread {thread}.")
            link = page.address(page.need(wanted, "link to lock or unlock"))
            await self._confirm(await self._member.get(link), "the lock")

        await self._pacer.persist(attempt, "the lock", flood=False)

    async def read_inbox(self, known: Container[str] = ()) -> Inbox:
        # Opening the inbox is also what delivers the mail.
        front = await folders.listing(self._member, "inbox")
        if self._inbox is None or self._inbox[0] != front:
            self._inbox = front, await folders.rows(self._member, "inbox", front)
        new = []
        for row in self._inbox[1]:
            if not row.withdrawn and row.id not in known:
                page = await self._get_dated(f"ucp.php?i=pm&mode=view&p={row.id}")
                if not page.has(Css.NOTICE):
                    new.append(pages.message(page, row.id))
                elif page.status != 403:  # withdrawn, which its row will now say
                    self._inbox = None
                    raise Unreachable(f"Message {row.id} cannot be read: {page.says(Css.NOTICE)}")
        new.sort(key=lambda message: (message.time, int(message.id)))
        room = None if front.quota is None else max(0, front.quota - front.stored)
        return Inbox(new, room, front.held)

    async def make_room(self, expendable: Collection[str]) -> None:
        self._inbox = None
        address = "ucp.php?i=pm&folder=inbox"

        async def attempt() -> None:
            page = await self._member.get(address)
            rows = await folders.rows(self._member, "inbox", pages.listing(page))
            # A withdrawn message leaves a row with no text, which takes a place all the same.
            if doomed := [row.id for row in rows if row.withdrawn or row.id in expendable]:
                form = Form.on(page, "form#viewfolder", "folder of messages")
                form.fill("marked_msg_id[]", *doomed).fill("mark_option", "delete_marked")
                question = await self._member.submit(form.press("submit_mark"))
                await self._confirm(question, "the deletion")

        await self._pacer.persist(attempt, "the deletion", flood=False)
        pages.listing(await self._member.get(f"{address}&release=1"))

    async def look_up(self, name: str) -> Member | None:
        name = " ".join(name.split())  # the form would take each line for a name
        if not name:
            return None
        profile = await self._member.get(f"memberlist.php?mode=viewprofile&un={quote(name)}")
        owner = members.owner(profile)
        try:
            compose = await self._addressed_to(name)
        except Refused as refusal:
            if profile.status == 403:
                raise
            return Member(owner, f"The bot's own account is at fault. {refusal}") if owner else None
        if account := members.recipient(compose):
            return Member(account, _INACTIVE if profile.status == 404 else "")
        complaint = compose.says(Css.FORM_ERROR)
        obstacle = f"The forum takes no messages for them. It says: {complaint}"
        if owner:
            return Member(owner, obstacle)
        # Only wording tells a missing account from a barred one, so the two are compared.
        if complaint in ("", (await self._addressed_to(members.NOBODY)).says(Css.FORM_ERROR)):
            return None
        raise Refused(f"The forum hides the profile of {name}. {obstacle}")

    async def send(self, to: Account, subject: str, body: str) -> None:
        what = f"the message to {to.name}"
        if not to.id.isdecimal():
            raise Refused(f"{to.name} has no account to send a message to.")

        async def attempt() -> None:
            form = await self._editor(f"{_COMPOSE}&u={to.id}", "send private messages")
            _check_recipient(form.page, to)
            form.fill("subject", shorten(subject, SUBJECT_CHARACTERS))
            answer = await self._member.publish(_written(form, body))
            if answer.has(Css.NOTICE) and parameter(pages.refresh_target(answer), "p"):
                return
            if answer.has(Css.FORM_ERROR):
                _check_recipient(answer, to)
            raise _why_not(answer, what)

        await self._pacer.persist(attempt, what, flood=True)

    async def has_sent(self, to: Account, reference: str) -> bool:
        # In the order in which a message moves, so that it cannot slip between the two.
        for folder in ("outbox", "sentbox"):
            for row in await folders.rows(self._member, folder):
                if reference in row.subject and (to.id in row.parties or to.name in row.unlinked):
                    return True
        return False

    def _thread_in(self, url: str) -> str:
        return parameter(url, "t") if urlsplit(url).path.endswith("viewtopic.php") else ""

    async def _thread_page(self, thread: str, position: int | None) -> ThreadPage:
        offset = PAST_THE_END if position is None else position
        return pages.thread_page(await self._topic(thread, offset))

    async def _topic(self, thread: str, offset: int) -> Page:
        # All posts, oldest first, whatever the account's own settings say.
        page = await self._get_dated(f"viewtopic.php?t={thread}&st=0&sk=t&sd=a&start={offset}")
        return page.allows(f"read thread {thread}", Css.NOTICE)

    async def _reply_form(self, thread: str) -> Form:
        return await self._editor(f"posting.php?mode=reply&t={thread}", f"reply in thread {thread}")

    async def _edit_form(self, thread: str, post: str) -> Form:
        return await self._editor(f"posting.php?mode=edit&p={post}", f"edit post {post}")

    async def _compose_form(self) -> Form:
        return await self._editor(_COMPOSE, "send private messages")

    async def _addressed_to(self, name: str) -> Page:
        address = f"{_COMPOSE}&username_list={quote(name)}"
        return (await self._editor(address, "send private messages")).page

    async def _editor(self, address: str, action: str) -> Form:
        page = await self._member.get(address)
        page.allows(action, Css.NOTICE, "#viewfolder .inner > p > strong")
        return Form.on(page, "form#postform", f"form to {action}")

    async def _may_lock(self, thread: str) -> bool:
        return (await self._topic(thread, 0)).has(_LOCK, _UNLOCK)

    async def _examine_account(self) -> list[Finding]:
        get = self._member.get
        return [
            checks.of_groups(await get("ucp.php?i=ucp_groups&mode=membership")),
            checks.of_delivery(await get(_PREFERENCES), await get("ucp.php?i=pm&mode=options")),
        ]

    async def _upload(self, form: Form, image: Image) -> Form:
        """The file goes ahead alone: sent with the text, it would not be shown in its place."""
        form.attach(self.upload_field, image).press("add_file")
        with repeatable(f"Uploading {image.name}"):
            answer = await self._member.submit(form)
        if answer.status == 413 or answer.has(Css.FORM_ERROR, Css.NOTICE):
            reason = answer.says(Css.FORM_ERROR, Css.NOTICE) or "It is too large."
            raise Refused(f"The forum refused {image.name}: {reason}")
        returned = Form.on(answer, "form#postform", "reply form")
        if len(pages.attachments(returned.data())) <= len(pages.attachments(form.data())):
            raise Refused(f"The forum dropped {image.name}, perhaps for its size.")
        return returned

    async def _confirm(self, question: Page, what: str) -> None:
        if question.has(Css.NOTICE):
            raise Refused(f"The forum refused {what}: {question.says(Css.NOTICE)}")
        form = Form.on(question, "form#confirm", "request to confirm")
        answer = await self._member.submit(form.press("confirm"))
        if answer.location or answer.has("form#confirm"):
            raise Rebuffed("it did not take the confirmation.")
        if not (answer.has(Css.NOTICE) and pages.refresh_target(answer)):
            raise _why_not(answer, what)

    async def _get_dated(self, address: str) -> Page:
        """A page whose dates are exact, which may take a change to the account's settings."""
        page = await self._member.get(address)
        if self._member.is_guest:
            return page
        if not pages.has_vague_dates(page) or (self._dates_are_set and not page.has(pages.MESSAGE)):
            return page
        form = Form.on(await self._member.get(_PREFERENCES), "form#ucp", "form of preferences")
        with repeatable("Setting the account's date format", Rebuffed):
            await self._member.submit(form.fill("dateformat", pages.DATE_FORMAT).press("submit"))
        self._dates_are_set = True
        return await self._member.get(address)


def _written(form: Form, body: str) -> Form:
    text = to_bbcode(body, pages.attachments(form.data()), form.page.theme.spelling(Spelling()))
    # The forum's own complaint would look just like its flood limit's, and be waited out.
    if not 0 < len(text) <= BBCODE_CHARACTERS:
        raise Refused(f"The text has {len(text)} characters; phpBB takes 1 to {BBCODE_CHARACTERS}.")
    form.fill("disable_smilies", "on").fill("disable_magic_url", "on").fill("disable_bbcode")
    return form.fill("message", text).press("post")


def _check_recipient(compose: Page, to: Account) -> None:
    """The form leaves out an account that is gone or takes no messages. No wait will help."""
    if not compose.has(f'[name="remove_u[{to.id}]"]'):
        raise Refused(f"{to.name} cannot be sent messages. {compose.says(Css.FORM_ERROR)}".strip())


def _posted(answer: Page, what: str) -> str:
    if "viewtopic.php" in answer.location and (post := parameter(answer.location, "p")):
        return post
    if answer.has(Css.NOTICE) and "viewtopic.php" in pages.refresh_target(answer):
        raise Queued(f"The forum holds {what} for a moderator's approval.")
    raise _why_not(answer, what)


def _why_not(answer: Page, what: str) -> Exception:
    if answer.has("form#postform"):
        # Only wording tells the flood limit from a stale form, so either gets a pause and a retry.
        return Rebuffed(answer.says(Css.FORM_ERROR) or "it showed the form again.")
    if answer.has(Css.NOTICE) and not pages.refresh_target(answer):
        return Refused(f"The forum refused {what}: {answer.says(Css.NOTICE)}")
    return unconfirmed(answer, what)
