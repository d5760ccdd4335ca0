"""A thread's pages as a browser gets them. They serve guests, whom the API does not admit."""

import re
from enum import StrEnum

import httpx
from bs4 import Tag

from scrapers.errors import Challenged, Refused
from scrapers.forum import Post
from scrapers.from_html import Dialect
from scrapers.web import strangers
from scrapers.web.page import Page, attribute, words
from scrapers.web.session import Session
from scrapers.web.threads import ThreadPage
from scrapers.xenforo.shapes import User

DIALECT = Dialect(
    spoiler=f"{Dialect.spoiler}, .bbCodeInlineSpoiler",
    smiley="img.smilie",
    drop=".bbCodeBlock-title, .bbCodeBlock-expandLink, noscript",
)
_PAGE_NUMBER = re.compile(r"(?:/page-|[?&]page=)([0-9]{1,9})(?![\w.-])")
_HIDDEN = ".messageNotice--moderated, .messageNotice--deleted"


class Css(StrEnum):
    POST = "article.message[data-content^=post-]"
    AUTHOR = "[data-user-id]"
    TIME = ".message-attribution-main time"
    TEXT = ".message-body .bbWrapper"
    EDITED = ".message-lastEdit time"
    PAGER = ".pageNav-page"


async def for_guest(session: Session, thread: str, number: int | None) -> ThreadPage:
    page = await session.get(f"threads/{thread}/page-{number or 1}")
    if page.status != httpx.codes.OK:
        if challenge := strangers.challenge(page):
            raise Challenged(challenge)
        raise Refused(f"The forum does not show thread {thread} to guests (HTTP {page.status}).")
    return thread_page(page)


def thread_page(page: Page) -> ThreadPage:
    page.need(Css.POST, "posts")
    if not page.whole:
        raise page.lacks("end (</html>)")
    posts = [_post(page, each) for each in page.all(Css.POST) if not page.find(_HIDDEN, each)]
    numbers = [int(each) for each in map(words, page.all(Css.PAGER)) if each.isdecimal()]
    current = _PAGE_NUMBER.search(page.canonical)
    here = int(current[1]) if current else 1
    if page.has("link[rel=next]") and max(numbers, default=0) <= here:
        raise page.lacks("page numbers", Css.PAGER)
    return ThreadPage(posts, here, here - 1 or None, max([here, *numbers]))


def _post(page: Page, article: Tag) -> Post:
    author = page.need(Css.AUTHOR, "author", article)
    number, name = attribute(author, "data-user-id"), attribute(article, "data-author")
    user = User(user_id=int(number) if number.isdecimal() else 0, username=name or words(author))
    return Post(
        attribute(article, "data-content").removeprefix("post-"),
        user.account,
        page.time(Css.TIME, article),
        page.markup(page.need(Css.TEXT, "text", article), DIALECT),
        page.time(Css.EDITED, article) if page.find(Css.EDITED, article) else None,
    )
