"""Gives the free text of a host's command the bold, italics and links that it was sent with."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from scrapers.markup import Node, parse

_Style = tuple[tuple[str, str], ...]  # the start and the end of each tag


def as_bbcode(passage: str, markup: str) -> str:
    """The passage is plain, and made of the last lines of the message, or of parts of them."""
    letters = list(_letters(parse(markup), ()))
    plain = "".join(letter for letter, _ in letters)
    lines, end = [], len(plain)
    for line in reversed(passage.split("\n")):
        start = plain.rfind(line, 0, end)
        if start < 0:
            lines.append(line)
        else:
            lines.append(_written(letters[start : start + len(line)]))
            end = start
    return "\n".join(reversed(lines))


def _letters(nodes: Iterable[Node], style: _Style) -> Iterator[tuple[str, _Style]]:
    for node in nodes:
        if isinstance(node, str):
            yield from ((letter, style) for letter in node)
        elif node.tag in ("b", "i", "u"):
            yield from _letters(node.children, (*style, (f"[{node.tag}]", f"[/{node.tag}]")))
        elif node.tag == "a":
            address = node.address.replace("[", "%5B").replace("]", "%5D")
            yield from _letters(node.children, (*style, (f"[url={address}]", "[/url]")))
        elif node.tag not in ("quote", "s"):
            yield from _letters(node.children, style)


def _written(letters: Iterable[tuple[str, _Style]]) -> str:
    parts = []
    for style, run in groupby(letters, lambda one: one[1]):
        parts += [start for start, _ in style]
        parts += [letter for letter, _ in run]
        parts += [end for _, end in reversed(style)]
    return "".join(parts)
