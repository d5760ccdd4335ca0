"""Finds the engine and the front page of a board, from a link that a host has copied."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from scrapers import engines
from scrapers.errors import PageNotUnderstood, Refused
from scrapers.web import strangers
from scrapers.web.page import Page
from scrapers.web.session import REDIRECTS, Session

# Engines that have no adapter, so that a host hears what their board is.
_OTHERS = {
    "XenForo 1": "html#XenForo",
    "vBulletin": "meta[name=generator][content^=vBulletin], html#vbulletin_html",
    "SMF 2.0 or older": 'script:-soup-contains("smf_scripturl")',
    "NodeBB": 'script[src*="nodebb"]',
    "Invision Community": "body.ipsApp, body#ipboard_body",
    "Flarum": "#flarum-loading",
    "phpBB with a style that is not built on prosilver": 'a[href*="phpbb.com"]',
}


@dataclass(frozen=True)
class Board:
    engine: str  # as settings name it
    url: str  # of its front page
    link: str  # to the thread or to one of its posts; or the thread's id


async def discover(address: str, is_described: Callable[[Board], bool] = lambda _: False) -> Board:
    """Asks as a guest. A thread that is closed to guests still shows whose engine hides it.

    A board whose theme the host has described need not show its engine's stock signs.
    """
    link, page = await _visit(_tidy(address))
    place = _place(page.url) or _place(link)
    if not place and urlsplit(page.canonical)[:2] == urlsplit(link)[:2]:
        place = _place(page.canonical)  # the board rewrites its addresses
    if place and is_described(place):
        return place
    if place and not _engine(page) and not _other_engine(page):
        _, page = await _visit(place.url)  # an error page may be bare
    engine = _engine(page)
    if not engine:
        raise Refused(_why_unknown(page))
    if not place or place.engine != engine:
        raise Refused(
            f"That is a page of {engines.title(engine)}, but not a thread. "
            "Open the game's thread, and copy its address."
        )
    return place


def _tidy(address: str) -> str:
    address = address.strip().strip("<>\"'").partition("#")[0]
    # A link copied from a browser may hold the host's own session.
    address = re.sub(
        r"(?<=[?&])(sid|PHPSESSID)=[\w,-]*[&;]?", "", address.replace("&amp;", "&")
    ).rstrip("?&")
    if "://" not in address:
        address = f"https://{address}"
    if not re.fullmatch(r"https?://[^\s/?@]*[.:][^\s/?@]+([/?].*)?", address, re.IGNORECASE):
        raise Refused(
            "Give the thread's whole address, with no name or password in it, such as "
            "https://example.org/forum/viewtopic.php?t=42"
        )
    return address


async def _visit(link: str) -> tuple[str, Page]:
    """The link as the board now spells it, and the page to which it leads."""
    address = link
    for _ in range(REDIRECTS + 1):
        session = Session(address, None, time.time)
        try:
            page = await session.peek(address)
        finally:
            await session.close()
        if not page.location:
            return link, page
        if not session.is_on_site(page.location):
            link = _moved(address, page.location)
        address = page.location
    raise PageNotUnderstood(f"The forum redirects more than {REDIRECTS} times in a row.")


def _moved(old: str, new: str) -> str:
    """The password will go where this leads, so only "https" and "www" may come or go unasked."""
    if _site(old) != _site(new) or urlsplit(new).scheme not in ("https", urlsplit(old).scheme):
        elsewhere = new.partition("?")[0]
        raise Refused(f"That leads on to {elsewhere}. If the board is there, give that address.")
    return new


def _site(address: str) -> str:
    return urlsplit(address).netloc.lower().removeprefix("www.")


def _place(link: str) -> Board | None:
    try:
        return Board(*engines.locate(link), link)
    except Refused:
        return None


def _engine(page: Page) -> str:
    known = engines.ENGINES.items()
    return next((engine for engine, adapter in known if page.has(adapter.door.layout)), "")


def _other_engine(page: Page) -> str:
    return next((name for name, sign in _OTHERS.items() if page.has(sign)), "")


def _why_unknown(page: Page) -> str:
    supported = f"mod hosts games on {engines.titles()}."
    if other := _other_engine(page):
        return f"That board runs {other}, and {supported} {engines.IF_RESTYLED}"
    if challenge := strangers.challenge(page):
        return challenge
    if page.status in (401, 403):
        return (
            f"The site turns the bot away (HTTP {page.status}) before it shows any forum. "
            "Ask its administrator to let the bot past its firewall or password."
        )
    if page.status == 404:
        return "The site has no such page (HTTP 404). Check the address in a browser."
    return f"That page shows no sign of a known forum engine; {supported} {engines.not_found()}"
