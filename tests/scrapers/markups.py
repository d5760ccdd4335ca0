"""Awkward text and markup, for the tests of every writer and reader."""

from html import escape

from hypothesis import settings
from hypothesis import strategies as st

from scrapers.markup import Element, parse

QUICK = settings(derandomize=True, max_examples=60, deadline=None, database=None)

AWKWARD = [
    "[b]x", "[b]x[/b]", "[/quote]", "[*]", "[url=http://x.org]x[/url]", "*_a_*", "**", "`a`",
    "~~a~~", "@bob", ":)", "8-)", ":lol:", "www.x.org", "http://x.org/a_b_", "a@x.org", "# a",
    "> a", "- a", "1. a", "---", "<b>x</b>", "&amp;", "&#91;", "a\\", "[a](b)", "![a](b)", "a | b",
    "==a==", "^a^", ">!a!<", "Ёж",
]  # fmt: skip

texts = st.lists(st.sampled_from([*AWKWARD, *"a Я.,!(')\"1", " ", " "]), max_size=4).map("".join)


def nested(tags, leaves):
    """Well-formed markup."""

    def wrap(inside):
        pieces = st.lists(inside, min_size=1, max_size=3).map("".join)
        return pieces | st.builds("<{0}>{1}</{0}>".format, st.sampled_from(tags), pieces)

    return st.recursive(leaves, wrap, max_leaves=8)


styled = nested(["b", "i", "s"], texts.map(escape))
pages = nested(
    ["b", "i", "h", "li", "quote", "code"], texts.map(escape) | st.sampled_from(["\n", "\n\n"])
)


def letters(markup, tags=("b", "i", "s")):
    """Each character that shows, with those of `tags` that it stands in."""

    def walk(nodes, inside):
        for node in nodes:
            if isinstance(node, Element):
                yield from walk(node.children, inside | ({node.tag} & set(tags)))
            else:
                yield from ((letter, inside) for letter in node if not letter.isspace())

    return list(walk(parse(markup), frozenset()))
