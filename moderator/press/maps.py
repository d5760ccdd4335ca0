"""Renders a Picture as a PNG that reads on a phone and fits any forum's limit on attachments."""

from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from itertools import chain

from PIL import Image, ImageDraw

from moderator.grid.picture import Label, Picture, Side, Token
from moderator.press import tokens
from moderator.press.drawings import paint
from moderator.press.ground import ground
from moderator.press.lettering import SANS, SERIF, fitted, wrapped

WIDTH = 800  # a forum's column
MAX_BYTES = 120_000  # the tightest stock limit is 128 kB

_MARGIN = 10
_HEADER = 104
_FOOTER = 58
_NIGHT = "#110f17"
_GOLD = "#d2a552"
_BRIGHT_GOLD = "#e8c477"
_CREAM = "#fff6e0"
_NAME_SIZE = 23  # about 10 px on a phone


def render(picture: Picture) -> bytes:
    cell = (WIDTH - 2 * _MARGIN) // picture.board.width
    board = ground(picture.board, picture.scenery, cell).copy()
    for label in picture.labels:
        _plaque(board, label, cell)
    for token in picture.tokens:
        _token(board, token, cell)

    footer = _FOOTER if picture.legend else _MARGIN
    page = Image.new("RGB", (WIDTH, _HEADER + board.height + footer), _NIGHT)
    left = (WIDTH - board.width) // 2
    page.paste(board, (left, _HEADER))
    frame = (left - 2, _HEADER - 2, left + board.width + 1, _HEADER + board.height + 1)
    ImageDraw.Draw(page).rectangle(frame, outline=_GOLD, width=2)
    _header(page, picture.title, picture.subtitle)
    _legend(page, picture.legend)
    return _png(page)


def _header(page: Image.Image, title: str, subtitle: str) -> None:
    pen, middle, room = ImageDraw.Draw(page), WIDTH // 2, WIDTH - 4 * _MARGIN
    face = fitted(SERIF, 46, [title], room)
    pen.text((middle, 52), title, _BRIGHT_GOLD, face, "ms")
    pen.text((middle, 87), subtitle, _CREAM, fitted(SANS, 26, [subtitle], room), "ms")
    inner, outer = face.getlength(title) / 2 + 28, room / 2
    if inner < outer:
        for way in (-1, 1):
            pen.line((middle + way * inner, 37, middle + way * outer, 37), _GOLD, 2)
            pen.regular_polygon((middle + way * inner, 37.5, 7), 4, 45, _GOLD)


def _legend(page: Image.Image, sides: Sequence[Side]) -> None:
    pen, y = ImageDraw.Draw(page), page.height - _FOOTER // 2
    mark, gap = 34, 16
    room = WIDTH - 2 * _MARGIN - len(sides) * (mark + gap)
    face = fitted(SANS, _NAME_SIZE, ["".join(side.name for side in sides)], room)
    lengths = [mark + round(face.getlength(side.name)) for side in sides]
    space = (WIDTH - sum(lengths)) // (len(sides) + 1)
    x = space
    for side, length in zip(sides, lengths, strict=True):
        _stamp(page, tokens.badge(side, 26), x + 13, y)
        pen.text((x + mark, y), side.name, _CREAM, face, "lm")
        x += length + space


def _plaque(board: Image.Image, label: Label, cell: int) -> None:
    x = label.square.column * cell + label.width * cell // 2
    y = label.square.row * cell + cell // 2
    face = fitted(SERIF, _NAME_SIZE, [label.text], label.width * cell - 48)
    half = round(face.getlength(label.text) / 2) + 24
    shapes = [
        {"mirror": True, "colour": _GOLD, "path": f"M{half} 0 L12 0 L0 16 L12 32 L{half} 32"},
        {"mirror": True, "colour": _NIGHT, "path": f"M{half} 2 L13 2 L2.5 16 L13 30 L{half} 30"},
    ]
    _stamp(board, paint(shapes, (2 * half, 32), 1, _GOLD), x, y)
    ImageDraw.Draw(board).text((x, y + face.size / 3), label.text, _BRIGHT_GOLD, face, "ms")


def _token(board: Image.Image, token: Token, cell: int) -> None:
    span = token.size * cell
    x, y = token.square.column * cell + span // 2, token.square.row * cell + span // 2
    draw = tokens.fallen if token.fallen else tokens.standing
    _stamp(board, draw(token.side, token.emblem, round(span * 1.1)), x, y)

    room = 2 * span - 12  # neighbours stand at least a token apart
    lines = wrapped(SANS, _NAME_SIZE, token.name, room)
    face = fitted(SANS, _NAME_SIZE, lines, room)
    pen, ink = ImageDraw.Draw(board), "#ccd3cc" if token.fallen else _CREAM
    for number, line in enumerate(lines):
        place = (x, y + span * 0.55 + _NAME_SIZE * 0.9 * (number + 1))
        pen.text(place, line, ink, face, "ms", stroke_width=3, stroke_fill=_NIGHT)


def _stamp(image: Image.Image, mark: Image.Image, x: int, y: int) -> None:
    image.paste(mark, (x - mark.width // 2, y - mark.height // 2), mark)


def _png(page: Image.Image) -> bytes:
    """In as many colours as fit."""
    for colours in (256, 128, 64, 32, 16):
        file = BytesIO()
        palette = _palette(page, colours)
        page.quantize(palette=palette, dither=Image.Dither.NONE).save(file, "PNG")
        if file.tell() <= MAX_BYTES:
            break
    return file.getvalue()


def _palette(page: Image.Image, colours: int) -> Image.Image:
    """The commonest colours exactly, and a spread of the rest for edges and small things.

    Pillow's own methods do one or the other: they blotch flat ground, or dull a flame.
    """
    sample = page.resize((page.width // 3, page.height // 3), Image.Resampling.NEAREST)
    spread = sample.quantize(colours // 2, Image.Quantize.MAXCOVERAGE).getpalette() or []
    pixels = sample.tobytes()
    counts = Counter(zip(pixels[::3], pixels[1::3], pixels[2::3], strict=True))
    commonest = chain.from_iterable(colour for colour, _ in counts.most_common(colours // 2))
    palette = Image.new("P", (1, 1))
    palette.putpalette([*commonest, *spread])
    return palette
