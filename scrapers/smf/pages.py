"""What SMF's pages say, by signs that are the same in every language."""

import re
from datetime import UTC, datetime

from bs4 import Tag

from scrapers.forum import Account, Post
from scrapers.from_html import Dialect, from_html
from scrapers.web.door import Door
from scrapers.web.minutes import WallClock
from scrapers.web.page import Page, attribute, parameter, words
from scrapers.web.threads import ThreadPage

DIALECT = Dialect(small=f'{Dialect.small}, .bbc_size[style*="font-size: smaller"]')
FATAL = "#fatal_error .padding"  # its id is the error's name
# The account shows its dates in this format. For today's, SMF leaves out the day but keeps %s.
TIME_FORMAT = "%Y-%m-%d %H:%M (%s)"
_EXACT = re.compile(r"\d:\d\d \((\d{9,10})\)")
_VARIABLES = 'head > script:-soup-contains("var smf_member_id")'
_POST_TIME = ".postinfo > a[href]"


def viewer(page: Page) -> Account | None:
    number = _variable(page, "member_id")
    if number == "0":
        return None
    return Account(number, words(page.need("#profile_menu_top", "account name")))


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
    complaint=f"form#frmLogin .errorbox, {FATAL}",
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
    return [_post(page, post, clock) for post in _posts(page) if "approvebg" not in post["class"]]


def thread_page(page: Page) -> ThreadPage:
    found = posts(page)
    _, here = topic(page.address(page.need("link[rel=canonical]", "link to itself")))
    offsets = [topic(attribute(link, "href"))[1] for link in page_links(page)]
    previous = max((offset for offset in offsets if offset < here), default=None)
    if here and previous is None:
        raise page.lacks("link to the page before (.pagelinks a)")
    return ThreadPage(found, here, previous, max([here, *offsets]))


def page_links(page: Page) -> list[Tag]:
    return list(page.need(".pagelinks", "page links").select("a.nav_page"))


def is_as_the_bot_needs(page: Page) -> bool:
    """Whether a page of a thread has exact times, and the oldest post first."""
    shown = _posts(page)
    ids = [int(number_of(post)) for post in shown]
    # A last page may hold one post, which has no order. It must then be the thread's latest.
    latest = page.soup.select_one("input[name=last_msg]")
    onward = page.has(".pagelinks .current_page ~ a.nav_page")
    if ids != sorted(ids) or (latest and not onward and ids[-1] < int(attribute(latest, "value"))):
        return False
    return exact_time(page.need(_POST_TIME, "post's time", shown[0])) is not None


def number_of(post: Tag) -> str:
    """Of a post or a private message."""
    return attribute(post, "id").removeprefix("msg")


def author(page: Page, post: Tag) -> Account:
    heading = page.need(".poster h4", "author", post)
    if link := heading.select_one('a[href*="action=profile"]'):
        return Account(parameter(attribute(link, "href"), "u"), words(link))
    if post.select_one(".poster .postcount"):
        raise page.lacks('account number for an author (.poster h4 a[href*="action=profile"])')
    return Account(f"guest:{words(heading)}", words(heading))


def body(page: Page, post: Tag) -> str:
    return from_html(page.need(".post > .inner", "text of a post", post), DIALECT, page.url)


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
    form = page.need("#quickModForm", "list of posts")
    if found := form.find_all("div", id=re.compile(r"^msg\d+$")):
        return list(found)
    raise page.lacks("posts (div#msg123)")


def _post(page: Page, post: Tag, clock: WallClock | None) -> Post:
    def moment(tag: Tag) -> datetime | None:
        return exact_time(tag) or (clock.read(words(tag)) if clock else None)

    time = moment(page.need(_POST_TIME, "post's time", post))
    if time is None:
        raise page.lacks(f"time that can be read ({_POST_TIME}, by the clock in .user time)")
    mark = post.select_one(".modified")
    files = post.select('.inner img[src*="action=dlattach"], .attachments_bot a[href*=dlattach]')
    addresses = (page.address(file, "src" if file.name == "img" else "href") for file in files)
    return Post(
        id=number_of(post),
        author=author(page, post),
        time=time,
        body=body(page, post),
        edited=moment(mark) if mark else None,
        images=tuple(dict.fromkeys(addresses)),
    )


def _wall_clock(page: Page) -> WallClock | None:
    """The heading gives the present twice: in UTC, and as the viewer's times are printed."""
    if (shown := page.soup.select_one("#upper_section time[datetime]")) is None:
        return None
    now = page.time("time[datetime]", shown.parent or shown)
    return WallClock.of(words(shown), now, attribute(page.need("html", "markup"), "lang"))
