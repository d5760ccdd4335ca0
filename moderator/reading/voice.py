"""Tells what a writer says from what they only quote, hide or strike out."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from scrapers.markup import BLOCK_TAGS, Node, parse

# A board prints a tag that it lacks, but the writer meant it all the same.
_TYPED_TAG = re.compile(
    r"\[(?P<end>/)?(?P<tag>quote|spoiler|code|s)(?:trike)?(?:[= ][^\[\]\n]{0,200})?\]",
    re.IGNORECASE,
)

NOT_SAID = frozenset({"code", "quote", "s", "spoiler"})

Mark = Literal["plain", "bold", "vote"]


@dataclass(frozen=True)
class Span:
    text: str
    mark: Mark = "plain"


def with_typed_tags(markup: str, tags: Collection[str]) -> str:
    """The markup, with each pair of these BBCode tags that stands in it as text made to work."""
    unclosed: defaultdict[str, list[int]] = defaultdict(list)
    paired = set()
    for match in _TYPED_TAG.finditer(markup):
        tag = match["tag"].casefold()
        if tag in tags and not match["end"]:
            unclosed[tag].append(match.start())
        elif unclosed[tag]:
            paired |= {unclosed[tag].pop(), match.start()}

    def made_to_work(match: re.Match[str]) -> str:
        tag = f"<{match['end'] or ''}{match['tag'].casefold()}>"
        return tag if match.start() in paired else match[0]

    return _TYPED_TAG.sub(made_to_work, markup)


def lines(markup: str, *, without: Collection[str]) -> list[list[Span]]:
    """The text outside the given tags. A block has its own lines, and leaves a blank one."""
    found: list[list[Span]] = [[]]
    just_broken = True  # by a block, which makes a newline at the same place needless
    for span in _spans(parse(markup), "plain", without):
        if span is None:
            if any(before.text.strip() or before.mark == "vote" for before in found[-1]):
                found.append([])
            just_broken = True
            continue
        first, *others = span.text.removeprefix("\n" if just_broken else "").split("\n")
        found[-1].append(Span(first, span.mark))
        # A tag whose end is misplaced runs on, but only its first line is sure to be a vote.
        found += [[Span(text, "bold" if span.mark == "vote" else span.mark)] for text in others]
        just_broken = False
    return [_merged(line) for line in found]


def text(markup: str, *, without: Collection[str]) -> str:
    return "\n".join(map(joined, lines(markup, without=without))).strip()


def said(markup: str) -> str:
    """The plain text that is the writer's own."""
    return text(with_typed_tags(markup, NOT_SAID), without=NOT_SAID)


def joined(spans: Iterable[Span]) -> str:
    return "".join(span.text for span in spans)


def _spans(nodes: Iterable[Node], mark: Mark, without: Collection[str]) -> Iterator[Span | None]:
    """None stands for the edge of a block."""
    for node in nodes:
        if isinstance(node, str):
            yield Span(node, mark)
            continue
        edge = [None] if node.tag in BLOCK_TAGS else []
        yield from edge
        if node.tag == "vote":
            inside = _spans(node.children, "plain", without)
            yield Span("".join(map(_within_vote_tag, inside)).lstrip("\n"), "vote")
        elif node.tag not in without:
            yield from _spans(node.children, "bold" if node.tag in ("b", "h") else mark, without)
        elif edge:
            yield Span("\n\n")
        yield from edge


def _within_vote_tag(span: Span | None) -> str:
    if span is None:
        return "\n"
    return f" {span.text} " if span.mark == "vote" else span.text


def _merged(line: list[Span]) -> list[Span]:
    """Bold that is broken only by spaces is one span. Each vote tag stays a span of its own."""
    line = [span for span in line if span.text or span.mark == "vote"]
    for at in range(1, len(line) - 1):
        if line[at].text.isspace() and line[at - 1].mark == line[at + 1].mark == "bold":
            line[at] = Span(line[at].text, "bold")
    merged: list[Span] = []
    for mark, spans in groupby(line, lambda span: span.mark):
        alike = list(spans)
        merged += alike if mark == "vote" else [Span(joined(alike), mark)]
    return merged
