"""Markdown that FlaskBB can save.

On saving a post, FlaskBB 3.0.0rc5 searches it with a pattern whose time doubles with each
backslash between a "[" and the next bare "]". Escaped text such as a player's "[b]hi[/b]", early
in a long post, would stall the whole forum. So each "[" is closed off by a link that nobody sees.
"""

import re
from collections.abc import Iterator, Mapping

from scrapers.errors import Refused
from scrapers.markdown import to_markdown
from scrapers.markup import WORD_JOINER, Element, Node, parse, serialise

SAFE_BACKSLASHES = 6
STOP = "#stop"  # ends the address of such a link


def post_text(body: str, images: Mapping[str, str], forum_url: str) -> str:
    text = to_markdown(body, images)
    if _stalls(text):
        stop = Element("a", [WORD_JOINER], forum_url + STOP)
        text = to_markdown(serialise(_with_stops(parse(body), stop)), images)
    if _stalls(text):
        raise Refused('The text has so many backslashes after a "[" that it would stall FlaskBB.')
    return text


def _stalls(text: str) -> bool:
    stretches = re.split(r"(?<!\\)\]", text)
    return any(part.partition("[")[2].count("\\") > SAFE_BACKSLASHES for part in stretches)


def _with_stops(nodes: list[Node], stop: Element) -> Iterator[Node]:
    for node in nodes:
        if isinstance(node, str):
            first, *others = re.split(r"(?<=\[)", node)
            yield first
            for piece in others:
                yield from (stop, piece)
        elif node.tag not in ("a", "code"):
            yield Element(node.tag, list(_with_stops(node.children, stop)), node.address)
        elif node.tag == "a" and _stalls(to_markdown(serialise([node]), {})):
            yield from _with_stops(node.children, stop)  # links do not nest, so this one goes
        else:
            yield from (node, stop)
