"""A forum's answer, and ways to ask it for things that say what is missing."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from urllib.parse import parse_qs, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag

from scrapers.errors import PageNotUnderstood, Refused
from scrapers.from_html import Dialect
from scrapers.theme import STOCK, Theme, key
from scrapers.web import charsets
from scrapers.web.index import Index

_END = re.compile(r"</html\s*>", re.IGNORECASE)
# PHP boards copy the session's cookie into links at times. From there it would reach the journal,
# and make a post look edited.
_SESSION_ID_LATER = re.compile(r"&(?:amp;)?sid=[0-9a-f]{32}")
_SESSION_ID_FIRST = re.compile(r"\?(?:sid=[0-9a-f]{32}|PHPSESSID=[\w,-]+)(?:&amp;|[&;])?", re.ASCII)


@dataclass(frozen=True, repr=False)  # a page holds tokens and private messages
class Page:
    soup: BeautifulSoup
    url: str
    status: int
    location: str  # where a redirect leads, or ""
    whole: bool
    charset: str | None = None  # if it has shown one
    theme: Theme = STOCK

    @classmethod
    def parse(
        cls,
        html: bytes,
        url: str = "",
        status: int = 200,
        location: str = "",
        charset: str | None = None,
        theme: Theme = STOCK,
    ) -> Page:
        text, charset = charsets.decode(html, charset)
        soup = BeautifulSoup(_without_session(text).encode(), "lxml", from_encoding="utf-8")
        whole = bool(_END.search(text))
        return cls(soup, url, status, _without_session(location), whole, charset, theme)

    @cached_property
    def _index(self) -> Index:
        return Index(self.soup)

    @property
    def canonical(self) -> str:
        """The address that the page gives for itself, or ""."""
        link = self.find("link[rel=canonical]")
        return self.address(link) if link else ""

    def all(self, selector: str, within: Tag | None = None) -> list[Tag]:
        return list(self._index.select(self.theme.css(selector), within))

    def find(self, selector: str, within: Tag | None = None) -> Tag | None:
        return next(self._index.select(self.theme.css(selector), within), None)

    def has(self, *selectors: str) -> bool:
        """Whether it has any of them."""
        return any(self.find(selector) is not None for selector in selectors)

    def need(self, selector: str, what: str, within: Tag | None = None) -> Tag:
        found = self.find(selector, within)
        if found is None:
            raise self.lacks(what, selector)
        return found

    def lacks(self, what: str, selector: str = "") -> PageNotUnderstood:
        path = urlsplit(self.url).path
        name = f"The page {path} (HTTP {self.status})" if path else "The page"
        sought = f" ({self.theme.css(selector)})" if selector else ""
        return PageNotUnderstood(f"{name} has no {what}{sought}. {advice(selector)}")

    def allows(self, action: str, *refusals: str) -> Page:
        """Raises `Refused`, in the forum's words, if any of the selectors finds something."""
        if self.has(*refusals):
            raise Refused(f"The account cannot {action}. {self.says(*refusals)}")
        return self

    def markup(self, text: Tag, dialect: Dialect) -> str:
        """The text of a post or a message, in the neutral markup."""
        return self.theme.from_html(text, dialect, self.url)

    def says(self, *selectors: str) -> str:
        """The forum's own wording, to pass on to the host. Nothing may be decided by it."""
        return " ".join(map(words, self.all(", ".join(map(self.theme.css, selectors)))))[:400]

    def address(self, tag: Tag, name: str = "href") -> str:
        try:
            return urljoin(self.url, attribute(tag, name))
        except ValueError:
            raise self.lacks(f"well-formed address in a <{tag.name}>") from None

    def time(self, selector: str, within: Tag) -> datetime:
        """The moment that a <time> element gives."""
        try:
            moment = datetime.fromisoformat(
                attribute(self.need(selector, "time", within), "datetime")
            )
        except ValueError:
            moment = None
        if moment is None or moment.tzinfo is None:
            raise self.lacks("ISO time with a zone", selector)
        return moment


def advice(selector: str = "") -> str:
    """What a host can do about something that was not found."""
    remedy = f"set `selectors.{key(selector)}`, and " if isinstance(selector, StrEnum) else ""
    return f"If the board has a theme of its own, {remedy}try a saved page with `mod read page`."


def _without_session(text: str) -> str:
    """One pattern for both would have no first letter to look for, and be many times slower."""
    return _SESSION_ID_FIRST.sub("?", _SESSION_ID_LATER.sub("", text))


def attribute(tag: Tag, name: str) -> str:
    return str(tag.get(name, ""))


def words(tag: Tag) -> str:
    return " ".join(tag.get_text(" ").split())


def parameter(address: str, name: str) -> str:
    """One value from an address's query, or "". SMF parts them with semicolons."""
    return parse_qs(urlsplit(address).query.replace(";", "&")).get(name, [""])[0]
