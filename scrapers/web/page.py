"""A forum's answer, and ways to ask it for things that say what is missing."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import parse_qs, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag

from scrapers.errors import PageNotUnderstood

_END = re.compile(rb"</html\s*>", re.IGNORECASE)
# PHP boards copy the session's cookie into links at times. From there it would reach the journal,
# and make a post look edited.
_SESSION_ID = re.compile(
    rb"&(?:amp;)?sid=[0-9a-f]{32}|(?<=\?)(?:sid=[0-9a-f]{32}|PHPSESSID=[\w,-]+)(?:&amp;|[&;])?"
)


@dataclass(frozen=True, repr=False)  # a page holds tokens and private messages
class Page:
    soup: BeautifulSoup
    url: str
    status: int
    location: str  # where a redirect leads, or ""
    whole: bool

    @classmethod
    def parse(
        cls,
        html: bytes,
        url: str = "",
        status: int = 200,
        location: str = "",
        charset: str | None = None,
    ) -> Page:
        soup = BeautifulSoup(_SESSION_ID.sub(b"", html), "lxml", from_encoding=charset)
        location = _SESSION_ID.sub(b"", location.encode()).decode()
        return cls(soup, url, status, location, whole=bool(_END.search(html)))

    @property
    def canonical(self) -> str:
        """The address that the page gives for itself, or ""."""
        link = self.soup.select_one("link[rel=canonical]")
        return self.address(link) if link else ""

    def has(self, selector: str) -> bool:
        return self.soup.select_one(selector) is not None

    def need(self, selector: str, what: str, within: Tag | None = None) -> Tag:
        found = (self.soup if within is None else within).select_one(selector)
        if found is None:
            raise self.lacks(f"{what} ({selector})")
        return found

    def lacks(self, what: str) -> PageNotUnderstood:
        path = urlsplit(self.url).path
        name = f"The page {path} (HTTP {self.status})" if path else "The page"
        return PageNotUnderstood(f"{name} has no {what}.")

    def says(self, selector: str) -> str:
        """The forum's own wording, to pass on to the host. Nothing may be decided by it."""
        return " ".join(map(words, self.soup.select(selector)))[:400]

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
            raise self.lacks(f"ISO time with a zone ({selector})")
        return moment


def attribute(tag: Tag, name: str) -> str:
    return str(tag.get(name, ""))


def words(tag: Tag) -> str:
    return " ".join(tag.get_text(" ").split())


def parameter(address: str, name: str) -> str:
    """One value from an address's query, or "". SMF parts them with semicolons."""
    return parse_qs(urlsplit(address).query.replace(";", "&")).get(name, [""])[0]
