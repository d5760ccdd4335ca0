"""What FlaskBB's pages say. Members are shown no account numbers, so a name is the id."""

import re
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urlsplit

from bs4 import Tag

from scrapers.flaskbb.text import STOP
from scrapers.forum import Account, Member, Post, PrivateMessage
from scrapers.from_html import Dialect, from_html
from scrapers.web.door import Door
from scrapers.web.page import Page, attribute, parameter, words
from scrapers.web.threads import ThreadPage

DIALECT = Dialect(
    spoiler=".spoiler",
    drop=f'.post-attachments, .post-signature, .post-quote-header, a[href$="{STOP}"]',
)
COMPLAINT = "#flashed-messages .alert, form .alert-danger, .is-invalid ~ .invalid-feedback"
_MENU = ".flaskbb-navbar"


def viewer(page: Page) -> Account | None:
    if not page.has(f'{_MENU} a[href$="/auth/logout"]'):
        return None
    return _member(page.need(f'{_MENU} .btn-group > a[href*="/user/"]', "account name"))


DOOR = Door(
    engine="FlaskBB",
    layout=".flaskbb-layout",
    viewer=viewer,
    home="./",
    login_page="auth/login",
    form="form:has(input[name=login])",
    name_field="login",
    password_field="password",
    button="submit",
    captcha=".g-recaptcha",
    complaint=COMPLAINT,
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
    page.need("div.post-row", "posts")
    page.need("#topic-footer", "end to its posts")
    # Only moderators are shown a hidden post.
    shown = page.soup.select("div.post-row:not(:has(.alert-warning))")
    return [_post(page, row) for row in shown]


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
        for button in edit_page.soup.select(".existing-attachments .insert-attachment")
    }


def profile(page: Page) -> Member | None:
    name = page.soup.select_one(".profile-header .author-name")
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
    count = words(page.need(".conversation-header .badge", "count of messages"))
    figures = re.fullmatch(r"(\d+)(?:/(\d+))?", count)
    if not figures:
        raise page.lacks("count of messages in the form 12/50")
    page.need(".conversation-row", "list of conversations")  # an empty folder has one too
    rows = [_row(page, row) for row in page.soup.select(".conversation-row:has(a)")]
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
    page.need(".conversation-message", "messages")
    subject = words(page.need(".conversation-header strong", "subject"))
    return [_message(page, tag, subject) for tag in page.soup.select(".conversation-message")]


def _post(page: Page, row: Tag) -> Post:
    if not attribute(row, "id").isdecimal():
        raise page.lacks("number on a post (div.post-row[id])")
    content = page.need(".post-content", "post's text", row)
    edit_mark = row.select_one(".post-meta small")
    files = content.select('.post-attachments li > a, p img[src*="/uploads/attachments/"]')
    return Post(
        id=attribute(row, "id"),
        author=_author(page.need(".author-name", "post's author", row)),
        time=page.time(".post-meta a > time", row),
        body=from_html(content, DIALECT, page.url),
        edited=page.time("time", edit_mark) if edit_mark else None,
        images=tuple(page.address(f, "href" if f.name == "a" else "src") for f in files),
    )


def _message(page: Page, tag: Tag, subject: str) -> PrivateMessage:
    time = page.time(".message-meta time time", tag)
    return PrivateMessage(
        # On SQLite, a deleted message's number goes to the next one.
        id=f"{attribute(tag, 'id').removeprefix('mid')}@{time.timestamp():.6f}",
        author=_author(page.need(".author-name", "message's author", tag)),
        time=time,
        subject=subject,
        body=from_html(page.need(".message-content", "message's text", tag), DIALECT, page.url),
    )


def _row(page: Page, row: Tag) -> Row:
    link = page.need('.conversation-subject a[href$="/view"]', "link to a conversation", row)
    names = [words(name) for name in row.select(".conversation-meta > a")]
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
    if tag.name == "a" or tag.select_one("a"):
        return _member(tag)
    return Account(f"guest:{words(tag)}", words(tag))


def _member(tag: Tag) -> Account:
    return Account(words(tag), words(tag))


def _pager(page: Page) -> tuple[int, int]:
    """This page's number, and the last's."""
    pager = page.need("ul.pagination", "page links")
    number = words(page.need("li.active", "page number", pager))
    if not number.isdecimal():
        raise page.lacks("page number (ul.pagination li.active)")
    linked = [parameter(attribute(link, "href"), "page") for link in pager.select("a")]
    return int(number), max(int(n) for n in [number, *linked] if n.isdecimal())
