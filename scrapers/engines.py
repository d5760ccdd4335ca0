"""The forum engines that the bot can use over the web, by the names that settings give them."""

import re
from collections.abc import Mapping
from pathlib import Path

from scrapers.discourse.adapter import Discourse
from scrapers.errors import PageNotUnderstood, Refused
from scrapers.flaskbb.adapter import FlaskBB
from scrapers.forum import Post
from scrapers.login import Login
from scrapers.mybb.adapter import MyBB
from scrapers.phpbb.adapter import PhpBB
from scrapers.smf.adapter import SMF
from scrapers.theme import STOCK, Theme
from scrapers.web.page import Page
from scrapers.web.remote import RemoteForum
from scrapers.xenforo.adapter import XenForo

ENGINES: Mapping[str, type[RemoteForum]] = {
    "flaskbb": FlaskBB,
    "phpbb": PhpBB,
    "discourse": Discourse,
    "smf": SMF,
    "mybb": MyBB,
    "xenforo": XenForo,
}
IF_RESTYLED = (
    "If it is one of those in a theme of its own, save a page of the thread, and see what is "
    "missing with `mod read page --forum ENGINE --selectors FILE`."
)


def connect(
    engine: str, url: str, login: Login, session_file: Path | None = None, theme: Theme = STOCK
) -> RemoteForum:
    """An adapter for the board whose front page is at `url`. It makes no request yet."""
    return _adapter(engine)(url, login, session_file, theme=theme)


def read_page(engine: str, html: bytes, theme: Theme = STOCK) -> list[Post]:
    """The posts on a saved page of a thread."""
    return _adapter(engine).read_posts(Page.parse(html, theme=theme))


def locate(address: str) -> tuple[str, str]:
    """The engine and the front page of a board, going by a link to a thread or a post."""
    for engine, adapter in ENGINES.items():
        if match := re.match(rf"(https?://[^?#]*?/){adapter.thread_path}", address, re.IGNORECASE):
            return engine, match[1]
    raise Refused(f"That is not the address of a thread on {titles()}.")


def recognise(page: Page) -> str:
    for engine, adapter in ENGINES.items():
        if page.has(adapter.door.layout):
            return engine
    raise PageNotUnderstood(f"That is not a page of {titles()}. {not_found()}")


def not_found() -> str:
    """What a page of no known engine lacks, and what a host can do about it."""
    signs = "; ".join(f"{one.door.layout} ({one.door.engine})" for one in ENGINES.values())
    return f"It has none of: {signs}. {IF_RESTYLED}"


def title(engine: str) -> str:
    """As its makers write it."""
    return _adapter(engine).door.engine


def titles() -> str:
    *others, last = map(title, ENGINES)
    return f"{', '.join(others)} or {last}"


def _adapter(engine: str) -> type[RemoteForum]:
    if engine not in ENGINES:
        raise Refused(f"There is no forum engine {engine!r}. Choose from: {', '.join(ENGINES)}.")
    return ENGINES[engine]
