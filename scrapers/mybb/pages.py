"""What MyBB's pages say. Each is a 200, and only the wording tells one error from another."""

import re
from dataclasses import dataclass
from enum import StrEnum, unique

from bs4 import Tag
from bs4.element import Comment

from scrapers.forum import Account
from scrapers.from_html import Dialect
from scrapers.web.door import Door
from scrapers.web.page import Page, attribute, parameter, words


@unique
class Css(StrEnum):
    LAYOUT = 'script[src*="jscripts/general.js"]'
    LOGOUT = 'a[href*="action=logout"]:not(.mycode_url)'  # a link in a post proves nothing
    VIEWER = 'a[href*="action=profile"], a[href*="user-"]'  # the nearest to that link
    POSTS = "#posts"
    POST = "div.post"
    AUTHOR = ".largetext"
    TIME = ".post_date"
    TEXT = ".post_body"
    EDITED = ".edited_post"
    IMAGES = "img.attachment"
    THIS_PAGE = ".pagination_current"
    LOCKED = "a.closed_button"
    # An error page has no class of its own: it is a table with a title and a single cell.
    NOTICE = "table.tborder > tr:first-child:has(.smalltext) + tr:last-child > td.trow1:only-child"
    FORM_ERROR = "div.error li"
    PM_FOLDER = "form[name=pmForm]"
    PM_NONE = ".trow1"
    PM_COUNT = 'a[href$="/private.php"]'  # the link that it stands beside
    PM_QUOTA = ".pmspace_used"
    PROFILE_NAME = "fieldset .largetext"


# A smiley's alt is its name, and "Wink" after a vote would read as part of the player's.
DIALECT = Dialect(drop=f"{Dialect.drop}, img.smilie")
INTERSTITIAL = "meta[http-equiv=refresh]"
PROFILE = Css.VIEWER.value


def number(address: str, name: str, rewritten: str) -> str:
    """An id from either form of address: member.php?uid=3, or user-3.html."""
    match = re.search(rf"\b{rewritten}-(\d+)[\w-]*\.html", address)
    return match[1] if match else parameter(address, name)


def account(holder: Tag) -> Account:
    """Guests, deleted members and the board itself have a name but no link."""
    link = holder.find("a")
    uid = number(attribute(link, "href"), "uid", "user") if isinstance(link, Tag) else ""
    return Account(uid or f"guest:{words(holder)}", words(holder))


def viewer(page: Page) -> Account | None:
    if (logout := page.find(Css.LOGOUT)) is None:
        return None
    link = next(filter(None, (page.find(Css.VIEWER, near) for near in logout.parents)), None)
    if link is None:
        raise page.lacks("link to the account's profile", Css.VIEWER)
    return Account(number(attribute(link, "href"), "uid", "user"), words(link))


DOOR = Door(
    engine="MyBB",
    layout=Css.LAYOUT,
    viewer=viewer,
    home="index.php",
    login_page="member.php?action=login",
    form='form[action="member.php"]:has([name=password])',
    name_field="username",
    password_field="password",
    button="",
    captcha='form[action="member.php"] :is([name=imagehash], .g-recaptcha, .h-captcha)',
    complaint=f"{Css.FORM_ERROR}, {Css.NOTICE}",
    session_cookies=r"\w*(mybbuser|sid)",
    cookie_example="mybbuser=NUMBER_KEY",
    welcome=INTERSTITIAL,
)


@dataclass(frozen=True)
class Printed:
    """A post or a private message, with its dates as the page words them."""

    id: str
    author: Account
    date: str
    body: str
    mark: str  # the date of its last edit, or ""
    files: tuple[str, ...]  # addresses of its attached pictures


def posts(page: Page) -> list[Printed]:
    found = page.all(Css.POST, page.need(Css.POSTS, "posts"))
    if not found:
        raise page.lacks("posts", Css.POST)
    return [printed(page, post) for post in found if not _is_hidden(post)]


def printed(page: Page, post: Tag) -> Printed:
    body = page.need(Css.TEXT, "post's text", post)
    files = [
        page.address(picture, "src").replace("?thumbnail=", "?aid=")
        for picture in page.all(Css.IMAGES, post)
    ]
    for picture in page.all(Css.IMAGES, body):
        if picture.parent and picture.parent.name == "a":
            picture.parent.unwrap()  # a thumbnail's link to its picture
    for line_break in page.all("code br", body):
        line_break.extract()  # each comes with a newline of its own
    date = page.need(Css.TIME, "post's date", post)
    mark = page.find(Css.EDITED, post)
    return Printed(
        id=attribute(post, "id").removeprefix("post_"),
        author=account(page.need(Css.AUTHOR, "author", post)),
        date=_date(date),
        body=page.markup(body, DIALECT),
        mark=_date(mark) if mark else "",
        files=tuple(dict.fromkeys(files)),
    )


def place(page: Page) -> tuple[int, int]:
    """The page's number, and the last one's. A single page has no links at all."""
    here = page.find(Css.THIS_PAGE)
    if here is None or here.parent is None:
        if page.has("a.pagination_page"):
            raise page.lacks("number of its own", Css.THIS_PAGE)
        return 1, 1
    numbers = [words(link) for link in [here, *here.parent.find_all("a", recursive=False)]]
    if not numbers[0].isdecimal():
        raise page.lacks("number of its own", Css.THIS_PAGE)
    return int(numbers[0]), max(int(text) for text in numbers if text.isdecimal())


def onward(answer: Page) -> str:
    """Where a form that was taken leads, or "". A member chooses between two ways to be led."""
    tag = answer.find(INTERSTITIAL)
    return answer.location or (attribute(tag, "content").partition("URL=")[2] if tag else "")


def attachments(form: Page) -> dict[str, str]:
    """The name of each of a form's files, by its id."""
    return {
        attribute(row, "id").removeprefix("attachment_"): words(name)
        for row in form.all("tr[id^=attachment_]")
        if (name := form.find(".attachment_filename", row))
    }


def _is_hidden(post: Tag) -> bool:
    """The stub of a deleted post; or a deleted or queued one, as moderators are shown it."""
    hiding = {"deleted_post_hidden", "deleted_post", "unapproved_post"}
    return not hiding.isdisjoint(post.get_attribute_list("class"))


def _date(tag: Tag) -> str:
    """What "Yesterday" or "2 hours ago" stands for is in a title. Names and reasons lie deeper."""
    return "".join(
        attribute(node, "title") if isinstance(node, Tag) else str(node)
        for node in tag.children
        if not isinstance(node, Comment)
    )
