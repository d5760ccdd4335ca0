"""What phpBB's pages say, by signs that are the same in every language."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum, unique

from bs4 import Tag

from scrapers.forum import Account, Post, PrivateMessage
from scrapers.from_html import Dialect
from scrapers.web.door import Door
from scrapers.web.page import Page, attribute, parameter, words
from scrapers.web.threads import ThreadPage


@unique
class Css(StrEnum):
    LAYOUT = "body#phpbb"
    ACCOUNT_MENU = "#username_logged_in"
    VIEWER = "[class^=username]"
    POST = "div.post[id]"
    AUTHOR = ".postprofile [class^=username]"
    TIME = "p.author time"
    TEXT = ".content"
    EDITED = ".postbody div.notice"
    IMAGES = ".inline-attachment img.postimage, .attachbox img.postimage"
    UNAPPROVED = ".post-notice.unapproved"
    END = "#page-footer, .bar-bottom, .action-bar.bottom"
    PAGER = ".pagination"
    PAGE_LINK = "li > a[href]"
    PREVIOUS = "a[rel=prev]"
    NEXT = "a[rel=next]"
    NOTICE = "div#message p"  # the text area is #message too
    FORM_ERROR = "#postform p.error"  # a reply form quotes the latest posts
    PM_ROW = "ul.pmlist > li"
    PM_LINK = "a.topictitle"
    PM_NONE = ".inner > p > strong"
    PM_QUOTA = ".panel > .inner > p:first-child"
    PM_SUBJECT = ".postbody h3"
    PM_TIME = "p.author"
    PROFILE_NAME = "#viewprofile .profile-details dd > span"


# An attachment's caption counts its views, and would make the post look edited.
DIALECT = Dialect(drop=f"{Dialect.drop}, .inline-attachment dd")
# Messages and edit marks carry no <time>, so the account shows its dates in this format.
DATE_FORMAT = "Y-m-d H:i:s P"
_DATE = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d [+-]\d\d:\d\d")
_GUEST = "1"
MESSAGE = '[id^="post-"].pm'


def viewer(page: Page) -> Account | None:
    # Players can link to the logout too, so a link in a post proves nothing.
    if not page.has('a[href*="mode=logout"]:not(.postlink, .postlink-local)'):
        return None
    menu = page.need(Css.ACCOUNT_MENU, "account menu")
    name = page.need(Css.VIEWER, "account name", menu)
    profile = page.find('a[href*="mode=viewprofile"]', menu)  # a board may hide profiles
    return Account(parameter(attribute(profile, "href"), "u") if profile else "", words(name))


def _with_an_old_session(cookies: dict[str, str]) -> dict[str, str]:
    """phpBB ignores a remember-me key unless a session id comes with it. Any will do."""
    prefixes = [name.removesuffix("_k") for name in cookies if name.endswith("_k")]
    return cookies | {f"{prefix}_sid": "0" * 32 for prefix in prefixes}


DOOR = Door(
    engine="phpBB",
    layout=Css.LAYOUT,
    viewer=viewer,
    home="index.php",
    login_page="ucp.php?mode=login",
    form="form#login",
    name_field="username",
    password_field="password",
    button="login",
    captcha="form#login :is([name$=confirm_id], .g-recaptcha, .h-captcha, .cf-turnstile)",
    complaint=f"form#login .error, {Css.NOTICE}",
    session_cookies=r".+_(sid|u)",
    renewed_cookies=r".+_k",
    id_cookie=r".+_u",
    cookie_example="PREFIX_u=NUMBER; PREFIX_k=KEY",
    complete_cookies=_with_an_old_session,
    form_seconds=1.05,  # a form sent in the second of its making is "invalid"
)


@dataclass(frozen=True)
class Row:
    """A message as a folder lists it."""

    id: str
    subject: str
    parties: tuple[str, ...]  # the id of its sender or, if it is ours, those of its recipients
    withdrawn: bool
    unlinked: tuple[str, ...] = ()  # their names instead, where profiles are hidden


@dataclass(frozen=True)
class Listing:
    rows: tuple[Row, ...]
    next: int | None  # the next page's offset
    stored: int
    quota: int | None
    held: bool


def posts(page: Page) -> list[Post]:
    found = [post for post in page.all(Css.POST) if re.fullmatch(r"p\d+", attribute(post, "id"))]
    if not found:
        raise page.lacks("posts with an id such as p123", Css.POST)
    page.need(Css.END, "end to its posts")
    # Queued and deleted posts are shown to their authors and to moderators, but not to players.
    return [
        _post(page, post)
        for post in found
        if "deleted" not in post.get_attribute_list("class") and not page.find(Css.UNAPPROVED, post)
    ]


def thread_page(page: Page) -> ThreadPage:
    found = posts(page)
    here = _offset(page.need("link[rel=canonical]", "link to itself"))
    pager = page.need(Css.PAGER, "page links")
    back = page.find(Css.PREVIOUS, pager)
    if here and back is None:
        raise page.lacks("link to the page before", Css.PREVIOUS)
    last = max([here, *map(_offset, page.all(Css.PAGE_LINK, pager))])
    return ThreadPage(found, here, _offset(back) if back else None, last)


def has_vague_dates(page: Page) -> bool:
    """Whether a message or an edit mark is dated in some other format than ours."""
    dated = [tag for post in page.all(MESSAGE) for tag in page.all(Css.PM_TIME, post)]
    dated += [mark for mark in page.all(Css.EDITED) if mark.css.match(":has(> [class^=username])")]
    return any(_date(tag) is None for tag in dated)


def refresh_target(page: Page) -> str:
    tag = page.find("meta[http-equiv=refresh]")
    return attribute(tag, "content").partition("url=")[2] if tag else ""


def attachments(form: dict[str, list[str]]) -> dict[str, str]:
    """The BBCode that shows each of a form's files, by its name."""
    return {
        values[0]: f"[attachment={match[1]}]{values[0]}[/attachment]"
        for field, values in form.items()
        if (match := re.fullmatch(r"attachment_data\[(\d+)\]\[real_filename\]", field))
    }


def listing(page: Page) -> Listing:
    folder = page.need("form#viewfolder", "folder of messages")
    rows = tuple(_row(page, row) for row in page.all(Css.PM_ROW, folder))
    if not rows and not page.find(Css.PM_NONE, folder):
        raise page.lacks("word that it is empty, nor a list of messages", Css.PM_ROW)
    stored = len(rows)
    pager = page.find(Css.PAGER, folder)
    if pager and page.find(Css.PAGE_LINK, pager):
        total = re.search(r"\d+", words(pager))
        stored = int(total[0]) if total else stored
    onward = page.find(Css.NEXT, pager) if pager else None
    return Listing(
        rows,
        next=_offset(onward) if onward else None,
        stored=stored,
        quota=_quota(page, folder, stored),
        held=page.has('#viewfolder div.notice a[href*="release=1"]'),
    )


def message(page: Page, number: str) -> PrivateMessage:
    """The rest of the conversation follows on the page, and is not part of the message."""
    post = page.need(f"div#post-{number}", "message")
    sent = _date(page.need(Css.PM_TIME, "message's date", post))
    if sent is None:
        raise page.lacks(f"date in the format {DATE_FORMAT}", Css.PM_TIME)
    return PrivateMessage(
        id=number,
        author=_author(page, post),
        # Until delivery its sender can rewrite it, and the time of sending does not change.
        time=_edited(page, post) or sent,
        subject=words(page.need(Css.PM_SUBJECT, "message's subject", post)),
        body=page.markup(page.need(Css.TEXT, "message's text", post), DIALECT),
    )


def _post(page: Page, post: Tag) -> Post:
    author = _author(page, post)
    if author.id.startswith("guest:") and page.find(".postprofile .profile-joined", post):
        raise page.lacks("account number for a post's author", Css.AUTHOR)
    files = page.all(Css.IMAGES, post)
    return Post(
        id=attribute(post, "id").removeprefix("p"),
        author=author,
        time=page.time(Css.TIME, post),
        body=page.markup(page.need(Css.TEXT, "post's text", post), DIALECT),
        edited=_edited(page, post),
        images=tuple(page.address(file, "src") for file in files),
    )


def _author(page: Page, post: Tag) -> Account:
    name = page.need(Css.AUTHOR, "author", post)
    number = parameter(attribute(name, "href"), "u")
    # An account that may not see profiles still gets the link to the author's posts.
    if not number and (search := page.find(".postprofile .profile-posts a", post)):
        number = parameter(attribute(search, "href"), "author_id")
    return Account(f"guest:{words(name)}" if number in ("", _GUEST) else number, words(name))


def _edited(page: Page, post: Tag) -> datetime | None:
    mark = page.find(Css.EDITED, post)
    return _date(mark) if mark else None


def _date(tag: Tag) -> datetime | None:
    """From the tag's own text: names and an edit's reason, which players choose, lie deeper."""
    match = _DATE.search(" ".join(map(str, tag.find_all(string=True, recursive=False))))
    return datetime.strptime(match[0], "%Y-%m-%d %H:%M:%S %z").astimezone(UTC) if match else None


def _row(page: Page, row: Tag) -> Row:
    box = page.need('input[name="marked_msg_id[]"]', "message's number", row)
    people = page.all("a[class^=username]", row)
    return Row(
        id=attribute(box, "value"),
        subject=words(page.need(Css.PM_LINK, "message's subject", row)),
        parties=tuple(parameter(attribute(person, "href"), "u") for person in people),
        withdrawn=page.find("span.error", row) is not None,
        unlinked=tuple(map(words, page.all("span[class^=username]", row))),
    )


def _quota(page: Page, folder: Tag, stored: int) -> int | None:
    """The status line has a percentage, the count and the limit, in the language's own order."""
    status = page.find(Css.PM_QUOTA, folder)
    if status is None:
        return None
    line = words(status)
    line = re.sub(r"\d+\s*%" if re.search(r"\d\s*%", line) else r"%\s*\d+", "", line)
    figures = [int(figure) for figure in re.findall(r"\d+", line)]
    if not figures:
        raise page.lacks("limit in the folder's status line", Css.PM_QUOTA)
    return next((figure for figure in figures if figure != stored), stored)


def _offset(link: Tag) -> int:
    start = parameter(attribute(link, "href"), "start")
    return int(start) if start.isdecimal() else 0
