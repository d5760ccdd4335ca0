"""A post's HTML, read into the neutral markup as a browser would show it."""

import re
from dataclasses import asdict, dataclass
from functools import lru_cache
from urllib.parse import urljoin

from bs4 import Tag
from bs4.element import NavigableString, PageElement, PreformattedString

from scrapers.markup import (
    BLOCK_TAGS,
    STROKE,
    WORD_JOINER,
    ZERO_WIDTH_SPACE,
    Tree,
    serialise,
)
from scrapers.sorting import Sorter


@dataclass(frozen=True)
class Dialect:
    """CSS selectors for what a forum's HTML means. The defaults fit most boards; "" finds none."""

    bold: str = 'b, strong, .mycode_b, [style*="font-weight:bold"], [style*="font-weight: bold"]'
    italic: str = 'i, em, .mycode_i, [style*="font-style:italic"], [style*="font-style: italic"]'
    underline: str = 'u, ins, .mycode_u, [style*="underline"]'
    strike: str = 's, del, strike, .mycode_s, [style*="line-through"]'
    small: str = 'small, [style*="font-size:85%"], [style*="font-size: 85%"]'
    heading: str = "h1, h2, h3, h4, h5, h6"
    quote: str = "blockquote, .bbcode_quote, .bbCodeBlock--quote"
    spoiler: str = "details, .spoiler, .quotecontent, .bbCodeSpoiler"
    code: str = "pre, code"
    vote: str = ".bbvote"
    unvote: str = ""  # for a tag that may show the name alone
    smiley: str = "img.smilies, img.smiley, img.emoji"  # pictures that stand for their alt text
    drop: str = "cite, summary, .quotetitle, .codebox > p, .codeblock > .title, .codeheader"


_NEVER_TEXT = "script, style, template, button, [hidden]"
_OWN_LINE = re.compile(
    r"article|aside|blockquote|center|d[dlt]|details|div|fieldset|fig(ure|caption)|footer|header"
    r"|legend|[ou]l|pre|section|summary|table|tr"
)
_INLINE = re.compile(r"display:\s*inline")
_INVISIBLE = str.maketrans({WORD_JOINER: None, ZERO_WIDTH_SPACE: None, "\xa0": " "})
_SOURCE_SPACING = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")
_STROKED = re.compile(f"((?:.{STROKE})+)")
# The neutral tag for each of a dialect's selectors, the outermost first.
_TAGS = {
    "quote": "quote",
    "spoiler": "spoiler",
    "code": "code",
    "item": "li",
    "heading": "h",
    "strike": "s",
    "vote": "vote",
    "bold": "b",
    "italic": "i",
    "underline": "u",
    "small": "small",
}


def from_html(element: Tag, dialect: Dialect, base_url: str) -> str:
    """What is inside `element`. Addresses are made absolute against `base_url`."""
    return _Reader(element, dialect, base_url).read()


@dataclass(frozen=True)
class _End:
    tags: list[str]
    breaks: int


class _Reader:
    def __init__(self, root: Tag, dialect: Dialect, base_url: str) -> None:
        self._root = root
        self._base_url = base_url
        self._sorter = _sorter(dialect)
        self._tree = Tree()
        # Breaks and spaces wait for the next word, since those at the edge of a block don't show.
        self._breaks = 0
        self._space = False
        self._block_is_empty = True
        self._line_is_empty = True

    def read(self) -> str:
        # A stack of our own: a post can be nested deeper than Python recurses.
        waiting: list[PageElement | _End] = list(reversed(self._root.contents))
        while waiting:
            node = waiting.pop()
            if isinstance(node, _End):
                self._leave(node)
            elif isinstance(node, Tag):
                if end := self._enter(node):
                    waiting += [end, *reversed(node.contents)]
            elif _is_text(node):
                self._write(str(node))
        return serialise(self._tree.finish())

    def _enter(self, tag: Tag) -> _End | None:
        """Returns what to do after the tag's children, or None if they are not to be read."""
        labels = self._sorter.labels(tag)
        if "drop" in labels or self._read_whole(tag, is_smiley="smiley" in labels):
            return None
        tags = [neutral for label, neutral in _TAGS.items() if label in labels]
        breaks = _breaks_around(tag, tags)
        self._break(breaks)
        self._space |= tag.name in ("td", "th")
        if tags and tags[0] != "code" and not (tag.contents or "vote" in tags):
            return None
        for meaning in tags:
            self._open(meaning)
            if meaning == "code":
                self._tree.write(_code(tag))
                self._block_is_empty = self._line_is_empty = False
                self._leave(_End(tags[: tags.index("code") + 1], breaks))
                return None
            self._block_is_empty |= bool(breaks) and meaning in BLOCK_TAGS
        if "unvote" in labels and "unvote" not in tag.get_text().lower():
            self._write("Unvote ")
        if tag.name == "a" and tag.get("href"):
            self._open("a", self._address(tag, "href"))
            tags.append("a")
        return _End(tags, breaks)

    def _read_whole(self, tag: Tag, *, is_smiley: bool) -> bool:
        if is_smiley:
            self._write(str(tag.get("alt", "")))
        elif tag.name == "br":
            self._breaks += 1
        elif tag.name in ("hr", "img"):
            own_line = int(tag.name == "hr")
            self._break(own_line)
            self._open(tag.name, self._address(tag, "src"))
            self._block_is_empty = self._line_is_empty = False
            self._break(own_line)
        else:
            return False
        return True

    def _leave(self, end: _End) -> None:
        for tag in reversed(end.tags):
            self._tree.close(tag)
        if end.breaks and BLOCK_TAGS.intersection(end.tags):
            self._breaks = 0
            self._block_is_empty = False
        self._break(end.breaks)

    def _break(self, breaks: int) -> None:
        self._breaks = max(self._breaks, breaks)

    def _open(self, tag: str, address: str = "") -> None:
        self._catch_up()
        self._tree.open(tag, address)

    def _write(self, source: str) -> None:
        text = _SOURCE_SPACING.sub(_shown_spacing, source).translate(_INVISIBLE)
        self._space |= text.startswith(" ")
        if not text.strip(" "):
            return
        self._catch_up()
        for at, piece in enumerate(_STROKED.split(text.strip(" "))):
            if at % 2:
                self._tree.open("s")
                self._tree.write(piece.replace(STROKE, ""))
                self._tree.close("s")
            else:
                self._tree.write(piece)
        self._block_is_empty = self._line_is_empty = False
        self._space = text.endswith(" ")

    def _catch_up(self) -> None:
        if self._breaks and not self._block_is_empty:
            self._tree.write("\n" * self._breaks)
            self._line_is_empty = True
        elif self._space and not self._line_is_empty:
            self._tree.write(" ")
        self._breaks, self._space = 0, False

    def _address(self, tag: Tag, attribute: str) -> str:
        address = str(tag.get(attribute, ""))
        try:
            return urljoin(self._base_url, address) if address else ""
        except ValueError:
            return address


@lru_cache(maxsize=64)
def _sorter(dialect: Dialect) -> Sorter:
    always = [("drop", _NEVER_TEXT), ("item", "li"), ("vote", dialect.unvote)]
    return Sorter([*asdict(dialect).items(), *always])


def _is_text(node: PageElement) -> bool:
    return isinstance(node, NavigableString) and not isinstance(node, PreformattedString)


def _shown_spacing(spacing: re.Match[str]) -> str:
    """Spaces that the writer typed stay; the source's own line breaks and indents do not."""
    return " " if spacing[0].strip(" ") else spacing[0]


def _breaks_around(tag: Tag, meanings: list[str]) -> int:
    if tag.name == "p":
        return 2
    if {"h", "li", "quote"}.intersection(meanings):
        return 1
    return int(bool(_OWN_LINE.fullmatch(tag.name)) and not _INLINE.search(str(tag.get("style"))))


def _code(tag: Tag) -> str:
    pieces = (
        "\n" if isinstance(node, Tag) and node.name == "br" else str(node)
        for node in tag.descendants
        if _is_text(node) or (isinstance(node, Tag) and node.name == "br")
    )
    return "".join(pieces).translate(_INVISIBLE).replace("\r\n", "\n").strip("\n")
