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

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser

VOID_TAGS = frozenset({"hr", "img"})
TAGS = VOID_TAGS | {"a", "b", "code", "h", "i", "li", "quote", "s", "small", "spoiler", "u", "vote"}
_ADDRESS_ATTRIBUTES = {"a": "href", "img": "src"}


@dataclass
class Element:
    tag: str
    children: list[Node] = field(default_factory=list)
    address: str = ""  # where a link or a picture points


Node = Element | str


def parse(markup: str) -> list[Node]:
    """Read markup as a tree. An unknown tag stays as text, and an unclosed one ends at the end."""
    parser = _Parser()
    parser.feed(markup)
    parser.close()
    return parser.open[0].children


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


def _serialise(node: Node) -> str:
    if isinstance(node, str):
        return escape(node, quote=False)
    attribute = _ADDRESS_ATTRIBUTES.get(node.tag)
    start = f'<{node.tag} {attribute}="{escape(node.address)}">' if attribute else f"<{node.tag}>"
    return start if node.tag in VOID_TAGS else f"{start}{serialise(node.children)}</{node.tag}>"


class _Parser(HTMLParser):
    CDATA_CONTENT_ELEMENTS = ()  # type: ignore[misc]

    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in TAGS:
            self.handle_data(self.get_starttag_text() or "")
            return
        element = Element(tag, address=dict(attrs).get(_ADDRESS_ATTRIBUTES.get(tag, "")) or "")
        self.open[-1].children.append(element)
        if tag not in VOID_TAGS:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag not in TAGS:
            self.handle_data(f"</{tag}>")
        elif any(element.tag == tag for element in self.open):
            while self.open.pop().tag != tag:
                pass

    def handle_data(self, data: str) -> None:
        children = self.open[-1].children
        if children and isinstance(children[-1], str):
            children[-1] += data
        else:
            children.append(data)
