"""Markdown that Discourse leaves as it is, and the HTML that it cooks from a post."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from html import escape
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag

from scrapers.discourse.shapes import Entry
from scrapers.forum import Account, Post
from scrapers.from_html import Dialect
from scrapers.markdown import to_markdown
from scrapers.markup import WORD_JOINER
from scrapers.theme import Theme
from scrapers.web.page import attribute

DIALECT = Dialect(
    bold="b, strong, .bbcode-b",
    italic="i, em, .bbcode-i",
    underline="u, ins, .bbcode-u",
    strike="s, del, strike, .bbcode-s",
    spoiler="details, .spoiler",
    drop="summary, aside.quote > .title, a.anchor, .poll",
)

# Emoji, smileys and hashtags are found after the backslashes are gone; so are dashes and arrows.
_TRIGGER = re.compile(r"(?<!\d\\)[:;#](?=\S)|-(?=-|\\[>)]|\))|[+,?](?=[-,?])|(?<=\\<)(?=-)")
_TYPESET = re.compile(r"""['"]|\((?=\w{1,2}\))""")
_PICTURE = re.compile(r"!\[([^\]|]*)[^\]]*\]\((upload://[\w.]+)\)")
_STAMP = re.compile(r"mod \d{4}-\d\d-\d\d \d\d:\d\d:\d\d UTC")
_WHILE_SAVING = timedelta(seconds=2)  # a new post is touched once more


def to_raw(body: str, pictures: Mapping[str, str]) -> str:
    """`pictures` holds each upload's address by its name. One that has no place goes last."""
    for name in pictures:
        if (tag := f'<img src="{escape(name)}">') not in body:
            body += f"\n{tag}"
    raw = to_markdown(body, pictures, _literal)
    for name, address in pictures.items():
        raw = raw.replace(f"![]({address})", f"![{name}]({address})", 1)  # for `pictures_in`
    return raw


def pictures_in(raw: str) -> dict[str, str]:
    return dict(_PICTURE.findall(raw))


def stamped(raw: str, now: float) -> str:
    """With a line of small print, for a text that is too short or too like another without it."""
    return f"{raw}\n\n<sub>mod {datetime.fromtimestamp(now, UTC):%Y-%m-%d %H:%M:%S} UTC</sub>"


def read(entry: Entry, url: str, theme: Theme) -> Post:
    cooked = BeautifulSoup(entry.cooked, "lxml")
    _undo_dressing(cooked)
    uploads = cooked.select("img[data-base62-sha1]")
    # An early edit leaves the version as it was, but not this time.
    is_edited = entry.updated_at - entry.created_at > _WHILE_SAVING
    return Post(
        str(entry.id),
        Account(str(entry.user_id), entry.username or ""),
        entry.created_at,
        theme.from_html(cooked, DIALECT, url),
        entry.updated_at if is_edited else None,
        tuple(urljoin(url, attribute(image, "src")) for image in uploads),
    )


def _literal(escaped: str) -> str:
    return _TYPESET.sub(r"\\\g<0>", _TRIGGER.sub(rf"\g<0>{WORD_JOINER}", escaped))


def _undo_dressing(cooked: BeautifulSoup) -> None:
    """Previews come a moment after the post. They would seem an edit, in another's words."""
    for tag in cooked.find_all(["a", "aside", "img", "sub"]):
        kinds = tag.get_attribute_list("class")
        if tag.name == "sub" and _STAMP.fullmatch(tag.get_text()):
            tag.extract()
        elif "emoji" in kinds:
            tag["alt"] = _character(attribute(tag, "alt"))
        elif "lightbox" in kinds and isinstance(image := tag.find("img"), Tag):
            image["src"] = attribute(tag, "href")
            wrapper = tag.find_parent(class_="lightbox-wrapper") or tag
            wrapper.replace_with(image.extract())
        elif "onebox" in kinds or "inline-onebox" in kinds:
            address = attribute(tag, "data-onebox-src") or attribute(tag, "href")
            link = cooked.new_tag("a", href=address, string=address)
            tag.replace_with(link)
            if tag.name == "aside":
                link.wrap(cooked.new_tag("p"))


def _character(code: str) -> str:
    """Discourse turns 🐺 into a picture called :wolf:. Many such names are Unicode's own."""
    name = code.strip(":").replace("_", " ")
    for guess in (name, f"{name} face"):
        with suppress(KeyError):
            return unicodedata.lookup(guess)
    return code
