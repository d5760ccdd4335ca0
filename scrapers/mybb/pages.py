"""What MyBB's pages say. Each is a 200, and only the wording tells one error from another."""

import re
from dataclasses import dataclass

from bs4 import Tag
from bs4.element import Comment

from scrapers.forum import Account
from scrapers.from_html import Dialect, from_html
from scrapers.web.door import Door
from scrapers.web.page import Page, attribute, parameter, words

# A smiley's alt is its name, and "Wink" after a vote would read as part of the player's.
DIALECT = Dialect(drop=f"{Dialect.drop}, img.smilie")
# An error page has no class of its own: it is a table with a title and a single cell.
ERROR = "table.tborder > tr:first-child:has(.smalltext) + tr:last-child > td.trow1:only-child"
FORM_ERROR = "div.error li"
INTERSTITIAL = "meta[http-equiv=refresh]"
PROFILE = 'a[href*="action=profile"], a[href*="user-"]'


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
    # Players can link to the logout too, so a link in a post proves nothing.
    logout = page.soup.select_one('a[href*="action=logout"]:not(.mycode_url)')
    if logout is None:
        return None
    link = page.need(PROFILE, "link to the account's profile", logout.parent)
    return Account(number(attribute(link, "href"), "uid", "user"), words(link))


DOOR = Door(
    engine="MyBB",
    layout='script[src*="jscripts/general.js"]',
    viewer=viewer,
    home="index.php",
    login_page="member.php?action=login",
    form='form[action="member.php"]:has([name=password])',
    name_field="username",
    password_field="password",
    button="",
    captcha='form[action="member.php"] :is([name=imagehash], .g-recaptcha, .h-captcha)',
    complaint=f"{FORM_ERROR}, {ERROR}",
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
    found = page.need("#posts", "posts").find_all("div", class_="post")
    if not found:
        raise page.lacks("posts (div.post#post_123)")
    return [printed(page, post) for post in found if not _is_hidden(post)]


def printed(page: Page, post: Tag) -> Printed:
    body = page.need(".post_body", "post's text", post)
    files = [
        page.address(picture, "src").replace("?thumbnail=", "?aid=")
        for picture in post.find_all("img", class_="attachment")
    ]
    for picture in body.find_all("img", class_="attachment"):
        if picture.parent and picture.parent.name == "a":
            picture.parent.unwrap()  # a thumbnail's link to its picture
    date = page.need(".post_date", "post's date", post)
    mark = date.find("span", class_="edited_post")
    return Printed(
        id=attribute(post, "id").removeprefix("post_"),
        author=account(page.need(".largetext", "author", post)),
        date=_date(date),
        body=from_html(body, DIALECT, page.url),
        mark=_date(mark) if isinstance(mark, Tag) else "",
        files=tuple(dict.fromkeys(files)),
    )


def place(page: Page) -> tuple[int, int]:
    """The page's number, and the last one's. A single page has no links at all."""
    here = page.soup.find("span", class_="pagination_current")
    if not isinstance(here, Tag) or here.parent is None:
        if page.soup.find("a", class_="pagination_page"):
            raise page.lacks("number of its own (.pagination_current)")
        return 1, 1
    numbers = [words(link) for link in [here, *here.parent.find_all("a", recursive=False)]]
    if not numbers[0].isdecimal():
        raise page.lacks("number of its own (.pagination_current)")
    return int(numbers[0]), max(int(text) for text in numbers if text.isdecimal())


def onward(answer: Page) -> str:
    """Where a form that was taken leads, or "". A member chooses between two ways to be led."""
    tag = answer.soup.select_one(INTERSTITIAL)
    return answer.location or (attribute(tag, "content").partition("URL=")[2] if tag else "")


def attachments(form: Page) -> dict[str, str]:
    """The name of each of a form's files, by its id."""
    return {
        attribute(row, "id").removeprefix("attachment_"): words(name)
        for row in form.soup.select("tr[id^=attachment_]")
        if (name := row.select_one(".attachment_filename"))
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
