"""Listing a folder of private messages, with none left out."""

from scrapers.errors import Unreachable
from scrapers.phpbb import pages
from scrapers.phpbb.pages import Css, Listing, Row
from scrapers.web.member import Membership

# phpBB breaks no ties. Of two messages sent in one second, one can be on both sides of a page
# break and the other on neither; sorted by subject or by author, the breaks fall elsewhere.
_ORDERS = ("t", "s", "a")


async def listing(member: Membership, folder: str, order: str = "t", offset: int = 0) -> Listing:
    page = await member.get(f"ucp.php?i=pm&folder={folder}&sk={order}&start={offset}")
    found = pages.listing(page.allows(f"open its {folder}", Css.NOTICE))
    if found.next is not None and found.next <= offset:
        raise page.lacks("link that leads on to its next page")
    return found


async def rows(member: Membership, folder: str, front: Listing | None = None) -> list[Row]:
    """`front` is the folder's first page, if the caller has just read it."""
    found: dict[str, Row] = {}
    for order in _ORDERS:
        page = front or await listing(member, folder, order)
        stored, front = page.stored, None
        found |= {row.id: row for row in page.rows}
        while page.next is not None:
            page = await listing(member, folder, order, page.next)
            found |= {row.id: row for row in page.rows}
        if len(found) >= stored:
            return list(found.values())
    raise Unreachable(f"The {folder} holds {stored} messages, and its pages list {len(found)}.")
