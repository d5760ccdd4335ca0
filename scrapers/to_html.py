"""Neutral markup as HTML for our own pages. Nothing in it can run or fetch from elsewhere."""

from collections.abc import Mapping
from html import escape
from itertools import groupby

from scrapers.layout import Block, Line, Run, lay_out, web_address

_STYLES = {"i": "em", "b": "strong", "u": "u", "s": "s", "small": "small"}
_BLOCKS = {"p": "p", "h": "h3", "li": "li", "list": "ul", "quote": "blockquote"}


def to_html(markup: str, images: Mapping[str, str]) -> str:
    """`images` holds the address of each picture to show. Any other on the web becomes a link."""
    return _blocks(lay_out(markup), images)


def _blocks(blocks: list[Block], images: Mapping[str, str]) -> str:
    return "\n".join(_block(block, images) for block in blocks)


def _block(block: Block, images: Mapping[str, str]) -> str:
    inside = "<br>\n".join(_line(line, images) for line in block.lines)
    inside += _blocks(block.blocks, images)
    match block.tag:
        case "hr":
            return "<hr>"
        case "code":
            return f"<pre><code>{escape(block.text)}</code></pre>"
        case "spoiler":
            return f"<details><summary>…</summary>{inside}</details>"
    return f"<{_BLOCKS[block.tag]}>{inside}</{_BLOCKS[block.tag]}>"


def _line(line: Line, images: Mapping[str, str]) -> str:
    def link(run: Run) -> str:
        return web_address(run.link or ("" if run.image in images else run.image))

    parts = []
    for address, runs in groupby(line, link):
        text = "".join(_run(run, images) for run in runs)
        start = f'<a href="{escape(address)}" rel="nofollow noreferrer">'
        parts.append(f"{start}{text}</a>" if address else text)
    return "".join(parts)


def _run(run: Run, images: Mapping[str, str]) -> str:
    if run.image and run.image in images:
        return f'<img src="{escape(images[run.image])}" alt="{escape(run.image)}">'
    text = escape(run.text or web_address(run.image))
    for style, tag in _STYLES.items():
        if style in run.styles:
            text = f"<{tag}>{text}</{tag}>"
    return text
