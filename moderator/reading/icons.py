"""An icon, drawn in letters in a message."""

import re
from dataclasses import dataclass
from itertools import takewhile

from moderator.engine.orders import Illegal, Unreadable
from moderator.grid.icons import CLEAR, HEIGHT, WIDTH, Icon

PALETTE = {
    "k": "#1a1a1a",
    "w": "#ffffff",
    "s": "#9aa0a6",
    "r": "#d03030",
    "o": "#f08020",
    "y": "#f2d030",
    "g": "#38a048",
    "c": "#40c0d0",
    "b": "#3060d0",
    "p": "#9040c0",
    "n": "#805030",
    "f": "#f0c090",
}

_HEADING = re.compile(r"(?im)^[ *]*(?:icon|иконка|значок)(?P<off> off| убрать)?[ *:.]*$")
_ROW = re.compile(r"[\w.…]+")
_COLOUR = re.compile(r"(\w) ?[=:] ?(#?\w+)")


@dataclass(frozen=True)
class Drawing:
    lines: tuple[str, ...]  # none, if the icon is to be taken off
    rest: str  # of the text

    def without_heading(self, text: str) -> str:
        return _HEADING.sub("", text).strip()

    def icon(self) -> Icon | None:
        """Raises an `OrderError`. Short rows are filled up with clear pixels."""
        if not self.lines:
            return None
        rows = [line for line in self.lines if _ROW.fullmatch(line)]
        colours = dict(PALETTE)
        for own in filter(None, map(_COLOUR.fullmatch, self.lines)):
            if not re.fullmatch("#?[0-9a-fA-F]{6}", own[2]):
                raise Unreadable("colour", line=own[0][:30])
            colours[own[1]] = f"#{own[2].lstrip('#').lower()}"
        used = set("".join(rows)) - {CLEAR}
        if "…" in used:
            raise Unreadable("ellipsis")
        width = checked_width(max(map(len, rows), default=0), len(rows))
        if unknown := used - colours.keys():
            raise Unreadable("letter", letter=min(unknown), letters=" ".join(PALETTE))
        if not used:
            raise Illegal("blank")
        filled = tuple(row.ljust(width, CLEAR) for row in rows)
        return Icon(filled, tuple((mark, colours[mark]) for mark in sorted(used)))


def find(text: str) -> Drawing | None:
    """The word "icon" on a line of its own, and below it the rows and any colours."""
    heading = _HEADING.search(text)
    if heading is None:
        return None
    below = text[heading.end() :].strip().splitlines()
    drawn = [] if heading["off"] else list(takewhile(_is_drawn, map(str.strip, below)))
    if not (drawn or heading["off"]):
        return None
    rest = "\n".join([text[: heading.start()].rstrip(), *below[len(drawn) :]])
    return Drawing(tuple(drawn), rest.strip())


def _is_drawn(line: str) -> bool:
    return bool(_ROW.fullmatch(line) or _COLOUR.fullmatch(line))


def checked_width(width: int, height: int) -> int:
    if width > WIDTH or height > HEIGHT:
        raise Illegal("size", size=(width, height), most=(WIDTH, HEIGHT))
    return width
