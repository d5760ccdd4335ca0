"""Listing a folder of private messages, with none left out."""

import re
from dataclasses import dataclass

from bs4 import Tag

from scrapers.errors import Unreachable
from scrapers.mybb import pages, writing
from scrapers.mybb.pages import Css
from scrapers.web.member import Membership
from scrapers.web.page import Page, attribute, parameter, words

INBOX, SENT, TRASH = 0, 2, 4
STOCK_QUOTA = 200
# MyBB breaks no ties. Of two messages sent in one second, one can be on both sides of a page
# break and the other on neither; in another order, the breaks fall elsewhere.
_ORDERS = ("", "&order=asc", "&sortby=subject", "&sortby=username")


@dataclass(frozen=True)
class Row:
    id: str
    subject: str
    party: str  # the id of its sender or, if it is ours, of its recipient


@dataclass(frozen=True)
class Listing:
    rows: tuple[Row, ...]
    pages: int
    stored: int  # in all folders
    room: int | None


async def page_of(member: Membership, folder: int, query: str = "") -> Page:
    page = await member.get(f"private.php?fid={folder}{query}")
    return writing.check(page, Css.PM_FOLDER, "open its private messages")


async def front(member: Membership, folder: int) -> Listing:
    return listing(await page_of(member, folder))


async def rows(member: Membership, folder: int, first: Listing | None = None) -> list[Row]:
    """`first` is the folder's first page, if the caller has just read it."""
    found: dict[str, Row] = {}
    for order in _ORDERS:
        read = [first or listing(await page_of(member, folder, order))]
        first = None
        for number in range(2, read[0].pages + 1):
            read.append(listing(await page_of(member, folder, f"{order}&page={number}")))
        listed = [row for page in read for row in page.rows]
        found |= {row.id: row for row in listed}
        # A message that is withdrawn meanwhile moves another onto a page that has been read.
        if len(found) >= len(listed) and len({page.stored for page in read}) == 1:
            return list(found.values())
    raise Unreachable("The pages of private messages keep shifting while they are read.")


def listing(page: Page) -> Listing:
    form = page.need(Css.PM_FOLDER, "folder of messages")
    found = tuple(_row(page, box) for box in page.all('input[name^="check["]', form))
    if not found and (page.find('a[href*="pmid="]', form) or not page.find(Css.PM_NONE, form)):
        raise page.lacks("list of messages, nor word that there are none", Css.PM_NONE)
    stored = _stored(page)
    return Listing(found, pages.place(page)[1], stored, _room(page, stored))


def _row(page: Page, box: Tag) -> Row:
    row = box.find_parent("tr")
    link = page.need('a[href*="action=read"]', "message's subject", row)
    person = page.find(pages.PROFILE, row)
    party = pages.number(attribute(person, "href"), "uid", "user") if person else ""
    return Row(parameter(attribute(link, "href"), "pmid"), words(link), party)


def _stored(page: Page) -> int:
    """The header counts the unread and all, in the language's own order."""
    for link in page.all(Css.PM_COUNT):
        counts = re.findall(r"\d(?:[,. ]?\d)*", words(link.parent or link))
        if counts:
            return max(int(re.sub(r"\D", "", count)) for count in counts)
    raise page.lacks("count of messages beside its link to them", Css.PM_COUNT)


def _room(page: Page, stored: int) -> int | None:
    """The quota is not printed, but the bar's width is the exact percentage that is used."""
    bar = page.find(Css.PM_QUOTA)
    if bar is None:
        return None
    width = re.search(r"\d+(\.\d+)?", attribute(bar, "style"))
    used = float(width[0]) if width else 0
    return max(0, (round(stored * 100 / used) if used else STOCK_QUOTA) - stored)
