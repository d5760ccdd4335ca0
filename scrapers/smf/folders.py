"""Folders of private messages. A page of one holds its messages whole."""

import re
from collections.abc import AsyncIterator, Container
from dataclasses import dataclass
from datetime import datetime

from bs4 import Tag

from scrapers.errors import PageNotUnderstood
from scrapers.forum import Account, Inbox, PrivateMessage
from scrapers.smf import account, pages
from scrapers.smf.pages import Css
from scrapers.web.member import Membership
from scrapers.web.page import Page, attribute, parameter, words

SENT_PAGES = 10  # that are searched for a reference: over seven hours of sending
_OTHER_VIEW = "#pmFolder .pm_subject > img"  # marks the one message or conversation that is open
_VIEWS = 3
_HOUR = 3600


@dataclass(frozen=True, repr=False)
class Listing:
    page: Page
    messages: dict[int, Tag]  # by id, newest first
    next: int | None  # the next page's offset


class Folders:
    def __init__(self, member: Membership) -> None:
        self._member = member
        # The whole inbox, as last read. It may have no limit, and so any number of pages.
        self._received: set[int] = set()

    async def read_inbox(self, known: Container[str]) -> Inbox:
        new: dict[int, PrivateMessage] = {}
        listed: set[int] = set()
        room = None
        async for listing in self._pages("inbox"):
            room = _room(listing.page)
            listed.update(listing.messages)
            for number, tag in listing.messages.items():
                if str(number) not in known:
                    new[number] = message(listing.page, tag)
            oldest = min(listed, default=0)
            rest = {number for number in self._received if number < oldest}
            if oldest in self._received and all(str(number) in known for number in rest):
                listed |= rest
                break
        self._received = listed
        return Inbox([new[number] for number in sorted(new)], room)

    async def has_sent(self, to: Account, reference: str) -> bool:
        left = SENT_PAGES
        async for listing in self._pages("sent"):
            for tag in listing.messages.values():
                links = listing.page.all(Css.RECIPIENTS, tag)
                recipients = [parameter(attribute(link, "href"), "u") for link in links]
                if to.id in recipients and reference in _subject(listing.page, tag):
                    return True
            if not (left := left - 1):
                break
        return False

    async def seconds_until_one_is_an_hour_old(self, now: datetime) -> float:
        """Of the messages sent in the last hour. With that, the forum takes one more."""
        left = 0.0
        async for listing in self._pages("sent"):
            for tag in listing.messages.values():
                age = (now - _time(listing.page, tag)).total_seconds()
                if age > _HOUR:
                    return left
                left = _HOUR - age + 1
        return left

    async def front(self, folder: str) -> Page:
        return (await self._listing(folder, 0)).page

    async def _pages(self, folder: str) -> AsyncIterator[Listing]:
        """Newest first: mail that comes meanwhile pushes the rest onto pages still to be read."""
        offset: int | None = 0
        while offset is not None:
            listing = await self._listing(folder, offset)
            yield listing
            if listing.next is not None and listing.next <= offset:
                raise listing.page.lacks("link that leads on to its next page")
            offset = listing.next

    async def _listing(self, folder: str, offset: int) -> Listing:
        address = f"index.php?action=pm;f={folder};sort=date;desc;start={offset}"
        page = await self._member.get(address)
        page.allows("open its messages", Css.NOTICE)
        # The view of conversations hides all but the last message of each.
        for _ in range(_VIEWS):
            if not page.has(_OTHER_VIEW):
                break
            page = await self._member.get(f"{address};view")
        if (stamp := page.find(Css.MESSAGE_TIME)) and not pages.exact_time(stamp):
            await account.set_preferences(self._member)
            page = await self._member.get(address)
        return listing(page)


def listing(page: Page) -> Listing:
    folder = page.need(Css.FOLDER, "folder of messages")
    boxes = page.all("input[id^=deletelisting]", folder)
    if not boxes and not page.find("td[colspan]", folder):
        raise page.lacks("messages in its list, nor word that there are none")
    numbers = [int(attribute(box, "value")) for box in boxes]
    onward = pages.onward(page)
    return Listing(
        page,
        {number: page.need(f"div#msg{number}", "message", folder) for number in numbers},
        int(parameter(attribute(onward, "href"), "start") or 0) if onward else None,
    )


def message(page: Page, tag: Tag) -> PrivateMessage:
    author, body = pages.author(page, tag), pages.body(page, tag)
    return PrivateMessage(pages.number_of(tag), author, _time(page, tag), _subject(page, tag), body)


def _time(page: Page, tag: Tag) -> datetime:
    """From the list, where no name stands before it that could pass for a date."""
    row = page.need(f"#deletelisting{pages.number_of(tag)}", "message's row").find_parent("tr")
    if (time := pages.exact_time(page.need(Css.MESSAGE_TIME, "message's time", row))) is None:
        raise PageNotUnderstood(account.NO_EXACT_TIMES)
    return time


def _subject(page: Page, tag: Tag) -> str:
    return words(page.need(Css.SUBJECT, "message's subject", tag))


def _room(page: Page) -> int | None:
    """The page gives a count and a percentage of the limit, but not the limit."""
    bar = page.find(".capacity_bar > span")
    if bar is None:
        return None
    tenths = re.search(r"[\d.]+", attribute(bar, "style"))
    count = re.search(r"\d+(?![\d.,]*\s*%)", page.says(".capacity_bar + span"))
    if not (tenths and count and float(tenths[0])):
        return None
    return max(0, round(int(count[0]) * 10 / float(tenths[0])) - int(count[0]))
