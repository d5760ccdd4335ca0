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
from scrapers.web.page import Page
from scrapers.web.remote import RemoteForum

ENGINES: Mapping[str, type[RemoteForum]] = {
    "flaskbb": FlaskBB,
    "phpbb": PhpBB,
    "discourse": Discourse,
    "smf": SMF,
    "mybb": MyBB,
}


def connect(engine: str, url: str, login: Login, session_file: Path | None = None) -> RemoteForum:
    """An adapter for the board whose front page is at `url`. It makes no request yet."""
    return _adapter(engine)(url, login, session_file)


def read_page(engine: str, html: bytes) -> list[Post]:
    """The posts on a saved page of a thread."""
    return _adapter(engine).read_posts(Page.parse(html))


def locate(address: str) -> tuple[str, str]:
    """The engine and the front page of a board, going by a link to a thread or a post."""
    for engine, adapter in ENGINES.items():
        if match := re.match(rf"(https?://[^?#]*?/){adapter.thread_path}", address, re.IGNORECASE):
            return engine, match[1]
    raise Refused(f"That is not the address of a thread on {titles()}.")


def recognise(page: Page) -> type[RemoteForum]:
    for adapter in ENGINES.values():
        if page.has(adapter.door.layout):
            return adapter
    raise PageNotUnderstood(f"That is not a page of {titles()}.")


def title(engine: str) -> str:
    """As its makers write it."""
    return _adapter(engine).door.engine


def titles() -> str:
    return " or ".join(map(title, ENGINES))


def _adapter(engine: str) -> type[RemoteForum]:
    if engine not in ENGINES:
        raise Refused(f"There is no forum engine {engine!r}. Choose from: {', '.join(ENGINES)}.")
    return ENGINES[engine]
