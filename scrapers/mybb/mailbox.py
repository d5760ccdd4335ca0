"""Private messages. One quota covers every folder, sent copies and the trash too."""

from collections.abc import Collection, Container, Sequence
from datetime import datetime

from scrapers.errors import NoRoom, Refused, Unreachable
from scrapers.forum import Account, Inbox, PrivateMessage
from scrapers.mybb import folders, pages, writing
from scrapers.mybb.folders import INBOX, SENT, TRASH, Listing, Row
from scrapers.mybb.pages import Css
from scrapers.mybb.times import IN_UTC, INSTANT, MINUTE
from scrapers.web.adapter import shorten
from scrapers.web.forms import Form
from scrapers.web.member import Membership
from scrapers.web.pacing import Pacer, Rebuffed
from scrapers.web.page import Page
from scrapers.web.retries import repeatable
from scrapers.web.session_file import SessionFile

SUBJECT_CHARACTERS = 85
COPIES_KEPT = 20  # of the latest sent, which show whether a message has gone out
_DELETED_AT_ONCE = 500  # PHP drops a form's fields past the thousandth
# A message's date is only ever printed, so the account shows dates as Y-m-d H:i, in UTC.
_DATES = {"dateformat": "13", "timeformat": "3", "timezoneoffset": "0", "dstcorrection": "0"}


class Mailbox:
    def __init__(self, member: Membership, pacer: Pacer, file: SessionFile) -> None:
        self._member = member
        self._pacer = pacer
        self._file = file
        self._inbox: tuple[Listing, list[Row]] | None = None  # its first page, and all its rows
        self._not_before: dict[str, datetime] = {}

    async def read(self, known: Container[str], now: datetime) -> Inbox:
        front = await folders.front(self._member, INBOX)
        if self._inbox is None or self._inbox[0] != front:
            self._inbox = front, await folders.rows(self._member, INBOX, front)
        rows = sorted(self._inbox[1], key=lambda row: int(row.id))
        self._note_look(rows, now)
        if new := [row for row in rows if row.id not in known]:
            await self._set_dates()
        return Inbox([await self._message(row) for row in new], front.room)

    async def make_room(self, expendable: Collection[str]) -> None:
        self._inbox = None
        received = await folders.rows(self._member, INBOX)
        sent = sorted((row.id for row in await folders.rows(self._member, SENT)), key=int)
        binned = await folders.rows(self._member, TRASH)
        doomed = [row.id for row in received if row.id in expendable] + sent[:-COPIES_KEPT]
        await self._delete(doomed)  # which only moves them to the trash
        await self._delete(doomed + [row.id for row in binned if row.id in expendable])

    async def compose_form(self, query: str = "") -> Form:
        page = await self._member.get(f"private.php?action=send{query}")
        return writing.editor(page, "send private messages")

    async def send(self, to: Account, subject: str, body: str) -> None:
        what = f"the message to {to.name}"
        if not to.id.isdecimal():
            raise Refused(f"{to.name} has no account to send a message to.")
        # The forum would send it all the same, and keep no copy to show that it had.
        if (await folders.front(self._member, INBOX)).room == 0:
            raise NoRoom("The account's private messages fill its quota.")

        async def attempt() -> None:
            form = await self.compose_form(f"&uid={to.id}")  # fills in their name as it is now
            if not (name := form.data().get("to", [""])[0].strip(", ")):
                raise Refused(f"{to.name} no longer has an account.")
            text = writing.spelt(body, {}, form.page.theme)
            form.fill("subject", shorten(subject, SUBJECT_CHARACTERS))
            form.fill("options[savecopy]", "1").fill("options[readreceipt]")
            answer = await self._member.publish(
                writing.written(form, text, "options"), private=True
            )
            if "private.php" not in pages.onward(answer):
                raise writing.why_not(answer, what, name)

        await self._pacer.persist(attempt, what, flood=True, private=True)

    async def has_sent(self, to: Account, reference: str) -> bool:
        rows = await folders.rows(self._member, SENT)
        return any(reference in row.subject and row.party == to.id for row in rows)

    async def options(self) -> Form:
        page = await self._member.get("usercp.php?action=options")
        form = "form:has([name=dateformat])"
        return Form.on(writing.check(page, form, "open its options"), form, "form of options")

    def _note_look(self, rows: Sequence[Row], now: datetime) -> None:
        """No page has a message's second. But ids rise, so a new one came after the last look."""
        newest, looked = self._file.read().last_look or (0, None)
        self._not_before = {
            row.id: time
            for row in rows
            if (time := looked if int(row.id) > newest else self._not_before.get(row.id))
        }
        self._file.update(last_look=(max([newest, *(int(row.id) for row in rows)]), now))

    async def _message(self, row: Row) -> PrivateMessage:
        page = await self._member.get(f"private.php?action=read&pmid={row.id}")
        if not page.has(Css.POST) and page.has(Css.NOTICE):  # withdrawn, most likely
            self._inbox = None
            raise Unreachable(f"Message {row.id} cannot be read: {page.says(Css.NOTICE)}")
        return message(page, row, self._not_before.get(row.id))

    async def _set_dates(self) -> None:
        """Checked each time, since a page would not show that someone has changed the zone."""
        form = await self.options()
        if all(form.data().get(name) == [value] for name, value in _DATES.items()):
            return
        for name, value in _DATES.items():
            form.fill(name, value)
        await self._submit(form, "change of the account's date format")

    async def _delete(self, messages: Sequence[str]) -> None:
        for start in range(0, len(messages), _DELETED_AT_ONCE):
            page = await folders.page_of(self._member, INBOX)
            form = Form.on(page, Css.PM_FOLDER, "folder of messages")
            for number in messages[start : start + _DELETED_AT_ONCE]:
                form.fill(f"check[{number}]", "1")
            await self._submit(form.press("delete"), "deletion")

    async def _submit(self, form: Form, what: str) -> None:
        with repeatable(f"The {what}", Rebuffed):
            answer = await self._member.submit(form)
            if not pages.onward(answer):
                raise writing.why_not(answer, f"the {what}")


def message(page: Page, row: Row, not_before: datetime | None = None) -> PrivateMessage:
    """It gets the earliest time at which it can have been sent, so none is wrongly late."""
    printed = pages.printed(page, page.need(Css.POST, "message"))
    if (minute := IN_UTC.read(printed.date)) is None:
        raise page.lacks("date that can be read", Css.TIME)
    time = min(max(minute + INSTANT, not_before or minute), minute + MINUTE)
    return PrivateMessage(row.id, printed.author, time, row.subject, printed.body)
