"""The forum engines that the bot can use over the web, by the names that settings give them."""

from collections.abc import Mapping
from pathlib import Path

from scrapers.errors import Refused
from scrapers.flaskbb.adapter import FlaskBB
from scrapers.forum import Forum, Post
from scrapers.login import Login
from scrapers.phpbb.adapter import PhpBB
from scrapers.web.adapter import WebForum
from scrapers.web.page import Page

ENGINES: Mapping[str, type[WebForum]] = {"flaskbb": FlaskBB, "phpbb": PhpBB}


def connect(engine: str, url: str, login: Login, session_file: Path | None = None) -> Forum:
    """An adapter for the board whose front page is at `url`. It makes no request yet."""
    return _adapter(engine)(url, login, session_file)


def read_page(engine: str, html: bytes) -> list[Post]:
    """The posts on a saved page of a thread."""
    return _adapter(engine).read_posts(Page.parse(html))


def _adapter(engine: str) -> type[WebForum]:
    if engine not in ENGINES:
        raise Refused(f"There is no forum engine {engine!r}. Choose from: {', '.join(ENGINES)}.")
    return ENGINES[engine]
