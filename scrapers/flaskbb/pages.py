"""What FlaskBB's pages say. Members are shown no account numbers, so a name is the id."""

import re
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, unique
from urllib.parse import urlsplit

from bs4 import Tag

from scrapers.flaskbb.text import STOP
from scrapers.forum import Account, Member, Post, PrivateMessage
from scrapers.from_html import Dialect
from scrapers.web.door import Door
from scrapers.web.page import Page, attribute, parameter, words
from scrapers.web.threads import ThreadPage

DIALECT = Dialect(
    spoiler=".spoiler",
    drop=f'.post-attachments, .post-signature, .post-quote-header, a[href$="{STOP}"]',
)


@unique
class Css(StrEnum):
    LAYOUT = ".flaskbb-layout"
    LOGOUT = '.flaskbb-navbar a[href$="/auth/logout"]'
    VIEWER = '.flaskbb-navbar .btn-group > a[href*="/user/"]'
    POST = "div.post-row"
    AUTHOR = ".author-name"
    TIME = ".post-meta a > time"
    TEXT = ".post-content"
    EDITED = ".post-meta small"
    IMAGES = '.post-attachments li > a, p img[src*="/uploads/attachments/"]'
    UNAPPROVED = ".alert-warning"
    END = "#topic-footer"
    PAGER = "ul.pagination"
    THIS_PAGE = "li.active"
    NOTICE = "#flashed-messages .alert, form .alert-danger, .is-invalid ~ .invalid-feedback"
    PM_ROW = ".conversation-row"
    PM_LINK = '.conversation-subject a[href$="/view"]'
    PM_QUOTA = ".conversation-header .badge"
    PM = ".conversation-message"
    PM_SUBJECT = ".conversation-header strong"
    PM_TIME = ".message-meta time time"
    PM_TEXT = ".message-content"
    PROFILE_NAME = ".profile-header .author-name"


def viewer(page: Page) -> Account | None:
    if not page.has(Css.LOGOUT):
        return None
    return _member(page.need(Css.VIEWER, "account name"))


DOOR = Door(
    engine="FlaskBB",
    layout=Css.LAYOUT,
    viewer=viewer,
    home="./",
    login_page="auth/login",
    form="form:has(input[name=login])",
    name_field="login",
    password_field="password",
    button="submit",
    captcha=".g-recaptcha",
    complaint=Css.NOTICE,
    session_cookies="session",
    cookie_example="remember_token=VALUE",
    bare_not_found='h1:-soup-contains("Unknown Error")',  # Werkzeug's words, in any language
)


@dataclass(frozen=True)
class Row:
    """A conversation as a folder lists it."""

    id: str
    starter: str
    recipient: str
    subject: str
    latest: datetime  # its last message's time
    unread: bool


@dataclass(frozen=True)
class Listing:
    rows: list[Row]
    more: bool  # on later pages
    # These are of all folders together.
    stored: int  # messages
    quota: int | None
    unread: int  # conversations


def posts(page: Page) -> list[Post]:
    page.need(Css.POST, "posts")
    page.need(Css.END, "end to its posts")
    # Only moderators are shown a hidden post.
    return [_post(page, row) for row in page.all(Css.POST) if not page.find(Css.UNAPPROVED, row)]


def thread_page(page: Page) -> ThreadPage:
    found = posts(page)
    number, last = _pager(page)
    return ThreadPage(found, number, number - 1 or None, last)


def post_in(address: str) -> str:
    match = re.search(r"/post/(\d+)$", urlsplit(address).path)
    return match[1] if match else ""


def topic_in(address: str) -> str:
    match = re.search(r"/topic/(\d+)(?:[-/]|$)", urlsplit(address).path)
    return match[1] if match else ""


def attachments(edit_page: Page) -> dict[str, str]:
    """The address of each file, by its name."""
    return {
        attribute(button, "data-attachment-filename"): attribute(
            button, "data-attachment-reference"
        )
        for button in edit_page.all(".existing-attachments .insert-attachment")
    }


def profile(page: Page) -> Member | None:
    name = page.find(Css.PROFILE_NAME)
    if name is None:
        return None
    account = _member(name)
    # The group's name is not translated, and members are shown no other sign of a ban.
    if page.says(".profile-header .author-title") == "Banned":
        return Member(account, "They are banned.")
    if not page.has('.profile-actions a[href*="/conversations/new"]'):
        return Member(account, "The forum offers the bot no way to write to them.")
    return Member(account)


def listing(page: Page) -> Listing:
    count = words(page.need(Css.PM_QUOTA, "count of messages"))
    figures = re.fullmatch(r"(\d+)(?:/(\d+))?", count)
    if not figures:
        raise page.lacks("count of messages in the form 12/50", Css.PM_QUOTA)
    page.need(Css.PM_ROW, "list of conversations")  # an empty folder has one too
    rows = [_row(page, row) for row in page.all(Css.PM_ROW) if page.find("a", row)]
    unread = page.says("#conversations-nav .badge")
    number, last = _pager(page)
    return Listing(
        rows,
        more=number < last,
        stored=int(figures[1]),
        quota=int(figures[2]) if figures[2] else None,
        unread=int(unread) if unread.isdecimal() else 0,
    )


def conversation(page: Page) -> list[PrivateMessage]:
    page.need(Css.PM, "messages")
    subject = words(page.need(Css.PM_SUBJECT, "subject"))
    return [_message(page, tag, subject) for tag in page.all(Css.PM)]


def _post(page: Page, row: Tag) -> Post:
    if not attribute(row, "id").isdecimal():
        raise page.lacks("number as the id of a post", Css.POST)
    content = page.need(Css.TEXT, "post's text", row)
    edit_mark = page.find(Css.EDITED, row)
    files = page.all(Css.IMAGES, content)
    return Post(
        id=attribute(row, "id"),
        author=_author(page.need(Css.AUTHOR, "post's author", row)),
        time=page.time(Css.TIME, row),
        body=page.markup(content, DIALECT),
        edited=page.time("time", edit_mark) if edit_mark else None,
        images=tuple(page.address(f, "href" if f.name == "a" else "src") for f in files),
    )


def _message(page: Page, tag: Tag, subject: str) -> PrivateMessage:
    time = page.time(Css.PM_TIME, tag)
    return PrivateMessage(
        # On SQLite, a deleted message's number goes to the next one.
        id=f"{attribute(tag, 'id').removeprefix('mid')}@{time.timestamp():.6f}",
        author=_author(page.need(Css.AUTHOR, "message's author", tag)),
        time=time,
        subject=subject,
        body=page.markup(page.need(Css.PM_TEXT, "message's text", tag), DIALECT),
    )


def _row(page: Page, row: Tag) -> Row:
    link = page.need(Css.PM_LINK, "link to a conversation", row)
    names = [words(name) for name in page.all(".conversation-meta > a", row)]
    # A deleted account has no link, and then there is no telling which of the two is left.
    starter, recipient = names if len(names) == 2 else ("", "")
    return Row(
        id=attribute(link, "href").split("/")[-2],
        starter=starter,
        recipient=recipient,
        subject=words(link),
        latest=page.time(".conversation-meta time", row),
        unread="unread" in row.get_attribute_list("class"),
    )


def _author(tag: Tag) -> Account:
    if tag.name == "a" or tag.find("a"):
        return _member(tag)
    return Account(f"guest:{words(tag)}", words(tag))


def _member(tag: Tag) -> Account:
    return Account(words(tag), words(tag))


def _pager(page: Page) -> tuple[int, int]:
    """This page's number, and the last's."""
    pager = page.need(Css.PAGER, "page links")
    number = words(page.need(Css.THIS_PAGE, "page number", pager))
    if not number.isdecimal():
        raise page.lacks("page number", Css.THIS_PAGE)
    linked = [parameter(attribute(link, "href"), "page") for link in page.all("a", pager)]
    return int(number), max(int(n) for n in [number, *linked] if n.isdecimal())
