"""Neutral markup as blocks, lines and runs, so that every forum shows the same page.

Blank lines part paragraphs, however many there are. Lines lose the spaces at their ends.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby
from urllib.parse import quote

from scrapers.markup import Element, Node, parse, plain_text

_LINE_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")


@dataclass(frozen=True)
class Run:
    """Text in one style, or a picture."""

    text: str = ""
    styles: frozenset[str] = frozenset()
    link: str = ""
    image: str = ""


Line = list[Run]


@dataclass
class Block:
    tag: str  # "p" and "list" join the neutral markup's own
    lines: list[Line] = field(default_factory=list)  # of "p", "h" and "li"
    blocks: list["Block"] = field(default_factory=list)  # of "list", "quote" and "spoiler"
    text: str = ""  # of "code"


def lay_out(markup: str) -> list[Block]:
    return _Page().set(parse(_CONTROL.sub("", markup)), Run())


def web_address(address: str) -> str:
    """The address with nothing in it that any markup minds, or "" if it is not of the web."""
    if not re.match(r"https?://\S", address, re.IGNORECASE):
        return ""
    return quote(address, safe="%/:?#&=+,;~!$", errors="replace")


class _Page:
    def __init__(self) -> None:
        self._blocks: list[Block] = []
        self._lines: list[Line] = [[]]
        self._tag = "p"

    def set(self, nodes: Iterable[Node], style: Run) -> list[Block]:
        self._add(nodes, style)
        self._end_block()
        return self._blocks

    def _add(self, nodes: Iterable[Node], style: Run) -> None:
        for node in nodes:
            if isinstance(node, Element):
                self._add_element(node, style)
                continue
            first, *others = _LINE_BREAK.split(node.replace("\t", " "))
            self._lines[-1].append(replace(style, text=first))
            self._lines += [[replace(style, text=text)] for text in others]

    def _add_element(self, element: Element, style: Run) -> None:
        match element.tag:
            case "img":
                self._lines[-1].append(Run(link=style.link, image=element.address))
            case "a":
                self._add(element.children, replace(style, link=element.address))
            case "h" | "li":
                self._end_block()
                outer, self._tag = self._tag, element.tag
                self._add(element.children, style)
                self._end_block()
                self._tag = outer
            case "hr":
                self._put(Block("hr"))
            case "code":
                text = _LINE_BREAK.sub("\n", plain_text(element.children)).strip("\n")
                if text.strip():
                    self._put(Block("code", text=text))
            case "quote" | "spoiler":
                if blocks := _Page().set(element.children, style):
                    self._put(Block(element.tag, blocks=blocks))
            case _:
                tag = "b" if element.tag == "vote" else element.tag
                self._add(element.children, replace(style, styles=style.styles | {tag}))

    def _put(self, block: Block) -> None:
        self._end_block()
        self._blocks.append(block)

    def _end_block(self) -> None:
        lines = [_tidy(line) for line in self._lines]
        self._lines = [[]]
        if self._tag == "p":
            self._blocks += [Block("p", list(some)) for full, some in groupby(lines, bool) if full]
        elif self._tag == "h":
            self._blocks += [Block("h", [line]) for line in lines if line]
        elif any(lines):
            if not self._blocks or self._blocks[-1].tag != "list":
                self._blocks.append(Block("list"))
            self._blocks[-1].blocks.append(Block("li", [line for line in lines if line]))


def _tidy(line: Line) -> Line:
    """Neighbours in one style become one run, and the spaces at the ends go."""
    runs: Line = []
    filled = (run for run in line if run.text or run.image)
    for style, alike in groupby(filled, lambda run: replace(run, text="")):
        texts = [run.text for run in alike]
        runs += [style] * len(texts) if style.image else [replace(style, text="".join(texts))]
    inked = [at for at, run in enumerate(runs) if run.image or run.text.strip()]
    if not inked:
        return []
    runs = runs[inked[0] : inked[-1] + 1]
    runs[0] = replace(runs[0], text=runs[0].text.lstrip())
    runs[-1] = replace(runs[-1], text=runs[-1].text.rstrip())
    return runs
