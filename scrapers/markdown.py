"""Markdown for a forum on which one newline is a line break."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import groupby

from scrapers.layout import Block, Line, Run, lay_out, web_address
from scrapers.markup import WORD_JOINER, ZERO_WIDTH_SPACE

# A backslash leaves no trace on the page, so it goes wherever some dialect might want it.
_NEEDS_A_BACKSLASH = re.compile(r"[\\`*_\[\]<>~^=|&$!#{}]|^[-+:]|[.:](?=\S)|(?<=\d)[.)]")
# Mentions are found before the Markdown is read, in code too, and no backslash stops them.
_MENTION = re.compile(r"@(?=[\w-])")


@dataclass(frozen=True)
class _Setting:
    images: Mapping[str, str]
    guard: Callable[[str], str]


def to_markdown(markup: str, images: Mapping[str, str], guard: Callable[[str], str] = str) -> str:
    """`images` holds the address of each attachment; one that it lacks is left out.

    `guard` is given each stretch of escaped text, to keep it from whatever else a forum rewrites.
    """
    return _blocks(lay_out(markup), _Setting(images, guard))


def _blocks(blocks: list[Block], setting: _Setting) -> str:
    return "\n\n".join(filter(None, (_block(block, setting) for block in blocks)))


def _block(block: Block, setting: _Setting) -> str:
    text = "\n".join(filter(None, (_line(line, setting) for line in block.lines)))
    match block.tag:
        case "h":
            return f"### {text}"
        case "hr":
            return "---"
        case "code":
            fence = "`" * (max(map(len, ["``", *re.findall("`+", block.text)])) + 1)
            return f"{fence}\n{_without_mentions(block.text)}\n{fence}"
        case "list":
            items = (_block(item, setting).replace("\n", "\n  ") for item in block.blocks)
            return "\n".join(f"- {item}" for item in items)
        case "quote" | "spoiler":
            margin = ">" if block.tag == "quote" else ">!"
            lines = _blocks(block.blocks, setting).split("\n")
            return "\n".join(f"{margin} {line}" if line else margin for line in lines)
    return text


def _line(line: Line, setting: _Setting) -> str:
    pieces = []
    for link, runs in groupby(line, lambda run: web_address(run.link)):
        inside = _pieces(list(runs), setting)
        pieces += [_Piece("["), *inside, _Piece(f"]({link})")] if link else inside
    return _join([piece for piece in pieces if piece.text]).strip()


@dataclass(frozen=True)
class _Piece:
    text: str
    markers: tuple[str, ...] = ()  # innermost first


def _pieces(runs: Line, setting: _Setting) -> list[_Piece]:
    pieces = []
    shown = [run for run in runs if run.text or _picture(run, setting)]
    for (markers, is_image), alike in groupby(shown, lambda run: (_markers(run), bool(run.image))):
        if is_image:
            pieces += [_Piece(f"![]({_picture(run, setting)})") for run in alike]
            continue
        text = "".join(run.text for run in alike)
        # A marker with a space on its inner side is no marker.
        words = text.strip()
        before = text[: len(text) - len(text.lstrip())]
        literal = setting.guard(_without_mentions(_NEEDS_A_BACKSLASH.sub(r"\\\g<0>", words)))
        after = text[len(before) + len(words) :]
        pieces += [_Piece(before), _Piece(literal, markers), _Piece(after)]
    return pieces


def _picture(run: Run, setting: _Setting) -> str:
    return setting.images.get(run.image) or web_address(run.image)


def _markers(run: Run) -> tuple[str, ...]:
    """Markdown has no underline, so italics stand in; and no small print."""
    stars = "**" * ("b" in run.styles) + "*" * bool(run.styles & {"i", "u"})
    return tuple(filter(None, (stars, "~~" * ("s" in run.styles))))


def _join(pieces: list[_Piece]) -> str:
    parts = []
    edge = _Piece(" ")
    for left, piece, right in zip([edge, *pieces], pieces, [*pieces[1:], edge], strict=False):
        text = piece.text
        for marker in piece.markers:
            # A marker between a letter outside and punctuation inside is no marker either. A
            # joiner is a letter to CommonMark and punctuation to mistune, so one goes on each side.
            start = WORD_JOINER * (_crowds(left, -1) and not text[0].isalnum())
            end = WORD_JOINER * (_crowds(right, 0) and not text[-1].isalnum())
            text = f"{start}{marker}{start}{text}{end}{marker}{end}"
        parts.append(WORD_JOINER + text if left.markers and piece.markers else text)
    return "".join(parts)


def _crowds(neighbour: _Piece, side: int) -> bool:
    return bool(neighbour.markers) or neighbour.text[side] not in " .,:;?()[]'\"/\\"


def _without_mentions(text: str) -> str:
    return _MENTION.sub(f"@{ZERO_WIDTH_SPACE}", text)
