"""What SMF's pages say, by signs that are the same in every language."""

import re
from datetime import UTC, datetime
from enum import StrEnum

from bs4 import Tag

from scrapers.forum import Account, Post
from scrapers.from_html import Dialect
from scrapers.web.door import Door
from scrapers.web.minutes import WallClock
from scrapers.web.page import Page, attribute, parameter, words
from scrapers.web.threads import ThreadPage

DIALECT = Dialect(small=f'{Dialect.small}, .bbc_size[style*="font-size: smaller"]')
# The account shows its dates in this format. For today's, SMF leaves out the day but keeps %s.
TIME_FORMAT = "%Y-%m-%d %H:%M (%s)"
_EXACT = re.compile(r"\d:\d\d \((\d{9,10})\)")
_VARIABLES = 'head > script:-soup-contains("var smf_member_id")'


class Css(StrEnum):
    """What a theme may change. All from AUTHOR to SUBJECT lies within a post or a message."""

    VIEWER = "#profile_menu_top"
    PRESENT = "#upper_section time[datetime]"
    POST = "#quickModForm .windowbg, #quickModForm .approvebg"
    AUTHOR = ".poster h4"
    TIME = ".postinfo > a.smalltext"
    EDITED = ".postinfo .modified"
    TEXT = ".post > .inner"
    IMAGES = '.bbc_img[src*="action=dlattach"], .attachments_bot'  # or boxes with links to them
    RECIPIENTS = '.postinfo a[href*="action=profile"]'
    SUBJECT = ".keyinfo h5"
    PAGER = ".pagelinks"
    LOCKED = "#display_head .main_icons.lock"
    LOCK = "a.button_strip_lock"
    FOLDER = "form#pmFolder"
    MESSAGE_TIME = "td.pm_time"
    NOTICE = "#fatal_error .padding"  # its id is the error's name
    FORM_ERROR = "#errors #error_list"


def viewer(page: Page) -> Account | None:
    number = _variable(page, "member_id")
    if number == "0":
        return None
    return Account(number, words(page.need(Css.VIEWER, "account name")))


DOOR = Door(
    engine="SMF",
    layout=_VARIABLES,
    viewer=viewer,
    home="index.php?action=help",
    login_page="index.php?action=login",
    form="form#frmLogin",
    name_field="user",
    password_field="passwrd",
    button="",
    captcha="form#frmLogin :is([name*=_vv], .g-recaptcha, .h-captcha, .cf-turnstile)",
    complaint="form#frmLogin .errorbox, #fatal_error .padding",
    session_cookies="PHPSESSID",  # the other one is as good as the password, for years
    cookie_example="SMFCookie123=VALUE",
    refusal_redirect="action=(reminder|logintfa)",
    too_soon="#login_WaitTime_broken, #login_threshold_brute_fail",
    login_seconds=3,
)


def token(page: Page) -> str:
    """What an address must hold if it is to act in the member's name."""
    return f"{_variable(page, 'session_var')}={_variable(page, 'session_id')}"


def topic(address: str) -> tuple[str, int]:
    """The thread and the offset in an address, plain or made friendly to search engines."""
    match = re.search(r"index\.php(?:\?(?:[^#]*[;&])?topic=|/topic,)(\d+)(?:\.(\d+))?", address)
    return (match[1], int(match[2] or 0)) if match else ("", 0)


def posts(page: Page) -> list[Post]:
    """A time is exact if it is in the bot's format, and else to the minute."""
    clock = _wall_clock(page)
    # A post that awaits approval is shown to its author and to moderators, but not to players.
    shown = (post for post in _posts(page) if "approvebg" not in post.get_attribute_list("class"))
    return [_post(page, post, clock) for post in shown]


def thread_page(page: Page) -> ThreadPage:
    found = posts(page)
    _, here = topic(page.address(page.need("link[rel=canonical]", "link to itself")))
    links = page.all("a.nav_page", page.need(Css.PAGER, "page links"))
    offsets = [topic(attribute(link, "href"))[1] for link in links]
    previous = max((offset for offset in offsets if offset < here), default=None)
    if here and previous is None:
        raise page.lacks("link to the page before", Css.PAGER)
    return ThreadPage(found, here, previous, max([here, *offsets]))


def onward(page: Page) -> Tag | None:
    """The link to the next page of a thread or a folder."""
    return page.find(".current_page ~ a.nav_page", page.need(Css.PAGER, "page links"))


def is_as_the_bot_needs(page: Page) -> bool:
    """Whether a page of a thread has exact times, and the oldest post first."""
    shown = _posts(page)
    ids = [int(number_of(post)) for post in shown]
    # A last page may hold one post, which has no order. It must then be the thread's latest.
    latest = None if onward(page) else page.find("input[name=last_msg]")
    if ids != sorted(ids) or (latest and ids[-1] < int(attribute(latest, "value"))):
        return False
    return exact_time(page.need(Css.TIME, "post's time", shown[0])) is not None


def recipients(compose: Page) -> list[str]:
    """The accounts to which a new message is addressed. Only a script names them."""
    script = compose.need('script:-soup-contains("aToRecipients")', "list of recipients")
    return re.findall(r"sItemId: '(\d+)'", script.get_text())


def number_of(post: Tag) -> str:
    """Of a post or a private message."""
    return attribute(post, "id").removeprefix("msg")


def author(page: Page, post: Tag) -> Account:
    heading = page.need(Css.AUTHOR, "author", post)
    if link := page.find('a[href*="action=profile"]', heading):
        return Account(parameter(attribute(link, "href"), "u"), words(link))
    if page.find(".postcount", post):
        raise page.lacks("link to an author's profile, with the account number", Css.AUTHOR)
    return Account(f"guest:{words(heading)}", words(heading))


def body(page: Page, post: Tag) -> str:
    return page.markup(page.need(Css.TEXT, "text of a post", post), DIALECT)


def exact_time(tag: Tag) -> datetime | None:
    """The first in the tag: a name or an edit's reason, which players choose, comes after."""
    match = _EXACT.search(words(tag))
    return datetime.fromtimestamp(int(match[1]), UTC) if match else None


def _variable(page: Page, name: str) -> str:
    script = page.need(_VARIABLES, "script variables").get_text()
    if match := re.search(rf'var smf_{name} = "?(\w+)', script):
        return match[1]
    raise page.lacks(f"script variable smf_{name}")


def _posts(page: Page) -> list[Tag]:
    if found := [post for post in page.all(Css.POST) if number_of(post).isdecimal()]:
        return found
    raise page.lacks("posts", Css.POST)


def _post(page: Page, post: Tag, clock: WallClock | None) -> Post:
    def moment(tag: Tag) -> datetime | None:
        return exact_time(tag) or (clock.read(words(tag)) if clock else None)

    time = moment(page.need(Css.TIME, "post's time", post))
    if time is None and clock is None:
        raise page.lacks("present time, to tell its zone by", Css.PRESENT)
    if time is None:
        raise page.lacks("time that can be read", Css.TIME)
    mark, files = page.find(Css.EDITED, post), page.all(Css.IMAGES, post)
    return Post(
        id=number_of(post),
        author=author(page, post),
        time=time,
        body=body(page, post),
        edited=moment(mark) if mark else None,
        images=tuple(dict.fromkeys(_address(page, file) for file in files)),
    )


def _address(page: Page, file: Tag) -> str:
    if file.name == "img":
        return page.address(file, "src")
    return page.address(page.need("a[href]", "link to an attachment", file))


def _wall_clock(page: Page) -> WallClock | None:
    """The heading gives the present twice: in UTC, and as the viewer's times are printed."""
    if (shown := page.find(Css.PRESENT)) is None:
        return None
    now = page.time(Css.PRESENT, page.soup)
    return WallClock.of(words(shown), now, attribute(page.need("html", "markup"), "lang"))
