"""How one board differs from its engine's stock theme, as its host has described it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bs4 import Tag

from scrapers.bbcode import Spelling, from_bbcode
from scrapers.from_html import Dialect, from_html

# What a board's own tag may mean: its selector in a dialect, and the tag that all readers know.
MEANINGS = {
    "vote": ("vote", "vote"),
    "unvote": ("unvote", "unvote"),
    "spoiler": ("spoiler", "spoiler"),
    "strike": ("strike", "s"),
    "quote": ("quote", "quote"),
    "bold": ("bold", "b"),
    "ignore": ("drop", ""),
}
_CODE_OR_TAG = re.compile(
    r"<code>[^<]*</code>|\[code\](?:(?!\[/?code\]).)*\[/code\]"
    r"|\[(?P<end>/?)(?P<name>\w+)(?=[\]= ])",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class Theme:
    selectors: Mapping[str, str] = field(default_factory=dict)  # by key; each replaces a stock one
    html: Mapping[str, str] = field(default_factory=dict)  # by meaning; each adds to the stock ones
    bbcode: Mapping[str, str] = field(default_factory=dict)  # the meaning of each lower-case name

    def css(self, selector: str) -> str:
        """Only a selector that is a member of its engine's `Css` has a key, and can be replaced."""
        if isinstance(selector, StrEnum):
            return self.selectors.get(key(selector), selector.value)
        return selector

    def dialect(self, stock: Dialect) -> Dialect:
        for meaning, selector in self.html.items():
            name, _ = MEANINGS[meaning]
            both = filter(None, (getattr(stock, name), selector))
            stock = replace(stock, **{name: ", ".join(both)})
        return stock

    def spelling(self, stock: Spelling) -> Spelling:
        first = {meaning: name for name, meaning in reversed(list(self.bbcode.items()))}
        return replace(
            stock,
            strikes=stock.strikes or "strike" in first,
            strike=first.get("strike", stock.strike),
            spoiler=first.get("spoiler", stock.spoiler),
        )

    def from_html(self, element: Tag, stock: Dialect, base_url: str) -> str:
        return self._respelt(from_html(element, self.dialect(stock), base_url))

    def from_bbcode(self, text: str) -> str:
        return from_bbcode(self._respelt(text))

    def _respelt(self, text: str) -> str:
        """In HTML too: a tag that is mistyped, or that a forum has switched off, shows as text."""

        def usual(found: re.Match[str]) -> str:
            meaning = self.bbcode.get((found["name"] or "").lower())
            return f"[{found['end']}{MEANINGS[meaning][1]}" if meaning else found[0]

        return _CODE_OR_TAG.sub(usual, text) if self.bbcode else text


STOCK = Theme()


def key(selector: StrEnum) -> str:
    """What a host calls it."""
    return selector.name.lower()
