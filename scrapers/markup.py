"""The neutral markup in which all text travels between the bot and the forums.

It is a few HTML-like tags in which line breaks count, and `&`, `<` and `>` in text are written as
entities. Templates produce it, and Jinja's autoescape keeps players' words out of the tags; each
adapter turns it into its forum's markup, and the forum's HTML back into it.

    <b> <i> <u> <s>     bold, italic, underlined, struck
    <h>                 a heading, on a line of its own
    <small>             small print
    <li>                an item of a list, on a line of its own
    <hr>                a rule, on a line of its own; it has no end tag
    <quote> <code>      blocks, on lines of their own
    <a href="URL">      a link
    <img src="NAME">    an attachment by its file name, or a picture by its URL; no end tag
    <spoiler> <vote>    found in players' posts, on boards that have such tags
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from html import escape, unescape

VOID_TAGS = frozenset({"hr", "img"})
TAGS = VOID_TAGS | {"a", "b", "code", "h", "i", "li", "quote", "s", "small", "spoiler", "u", "vote"}
BLOCK_TAGS = frozenset({"code", "h", "hr", "li", "quote", "spoiler"})
_ADDRESS_ATTRIBUTES = {"a": "href", "img": "src"}
_TAG = re.compile(
    rf"""<(?P<end>/)?(?P<tag>{"|".join(sorted(TAGS))})"""
    r"""(?:\s+(?:href|src)=(?P<address>"[^"<>]*"|'[^'<>]*'))?\s*/?>"""
)
_ENTITY = re.compile(r"&#?\w{1,10};")
QUOTE_DEPTH = 24  # and of any other tag

WORD_JOINER = "\u2060"
ZERO_WIDTH_SPACE = "\u200b"
STROKE = "\u0336"  # strikes out the letter before it, on a board that has no tag for that


@dataclass
class Element:
    tag: str
    children: list[Node] = field(default_factory=list)
    address: str = ""  # where a link or a picture points


Node = Element | str


def parse(markup: str) -> list[Node]:
    """Read markup as a tree. An unknown tag stays as text, and an unclosed one ends at the end."""
    tree = Tree()
    position = 0
    for match in _TAG.finditer(markup):
        tree.write(_unescape(markup[position : match.start()]))
        position = match.end()
        if match["end"]:
            tree.close(match["tag"])
        else:
            tree.open(match["tag"], _unescape((match["address"] or "")[1:-1]))
    tree.write(_unescape(markup[position:]))
    return tree.finish()


def serialise(nodes: Iterable[Node]) -> str:
    return "".join(map(_serialise, nodes))


def plain_text(nodes: Iterable[Node], *, without: Collection[str] = ()) -> str:
    """The words alone. Each element whose tag is in `without` gives way to a line break."""
    parts = []
    for node in nodes:
        if isinstance(node, str):
            parts.append(node)
        elif node.tag in without:
            parts.append("\n")
        else:
            parts.append(plain_text(node.children, without=without))
    return "".join(parts)


def start_tag(element: Element) -> str:
    if attribute := _ADDRESS_ATTRIBUTES.get(element.tag):
        return f'<{element.tag} {attribute}="{escape(element.address)}">'
    return f"<{element.tag}>"


def _serialise(node: Node) -> str:
    if isinstance(node, str):
        return escape(node, quote=False)
    if node.tag in VOID_TAGS:
        return start_tag(node)
    return f"{start_tag(node)}{serialise(node.children)}</{node.tag}>"


def _unescape(text: str) -> str:
    return _ENTITY.sub(lambda entity: unescape(entity[0]), text)


class Tree:
    """Builds nodes from tags in any order, and keeps them shallow enough to walk by recursion."""

    def __init__(self) -> None:
        self._open = [Element("")]
        self._text: list[str] = []
        self._skipped: Counter[str] = Counter()

    def write(self, text: str) -> None:
        self._text.append(text)

    def open(self, tag: str, address: str = "") -> None:
        # Only a repeat is skipped, so that no depth of nesting turns a quote into one's own words.
        if len(self._open) > QUOTE_DEPTH and self._is_open(tag):
            self._skipped[tag] += 1
            return
        self._flush()
        element = Element(tag, address=address)
        self._open[-1].children.append(element)
        if tag not in VOID_TAGS:
            self._open.append(element)

    def close(self, tag: str) -> None:
        """A block ends the styles inside it. Whatever else is left open inside goes on after."""
        if self._skipped[tag]:
            self._skipped[tag] -= 1
        elif self._is_open(tag):
            self._flush()
            inside = []
            while (element := self._open.pop()).tag != tag:
                if tag not in BLOCK_TAGS or element.tag in BLOCK_TAGS - {"h", "li"}:
                    inside.append(element)
            for element in reversed(inside):
                self.open(element.tag, element.address)

    def finish(self) -> list[Node]:
        self._flush()
        return self._open[0].children

    def _is_open(self, tag: str) -> bool:
        return any(element.tag == tag for element in self._open)

    def _flush(self) -> None:
        if text := "".join(self._text):
            self._open[-1].children.append(text)
        self._text.clear()
