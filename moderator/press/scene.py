"""Draws a picture that is a scene, such as Mythrill Hall: large tokens, and no coordinates."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from moderator.grid.picture import Label, Picture, Side, Token
from moderator.press import tokens
from moderator.press.drawings import paint, stamp
from moderator.press.frame import BRIGHT_GOLD, CREAM, GOLD, HEADER, NIGHT, header
from moderator.press.ground import ground
from moderator.press.lettering import SANS, SERIF, fitted, wrapped

WIDTH = 800  # a forum's column

_MARGIN = 10
_FOOTER = 58
_NAME_SIZE = 23  # about 10 px on a phone


def draw(picture: Picture) -> Image.Image:
    cell = (WIDTH - 2 * _MARGIN) // picture.board.width
    board = ground(picture.board, picture.scenery, cell).copy()
    for label in picture.labels:
        _plaque(board, label, cell)
    for token in picture.tokens:
        _token(board, token, cell)

    footer = _FOOTER if picture.legend else _MARGIN
    page = Image.new("RGB", (WIDTH, HEADER + board.height + footer), NIGHT)
    left = (WIDTH - board.width) // 2
    page.paste(board, (left, HEADER))
    frame = (left - 2, HEADER - 2, left + board.width + 1, HEADER + board.height + 1)
    ImageDraw.Draw(page).rectangle(frame, outline=GOLD, width=2)
    header(page, picture.title, picture.subtitle)
    _legend(page, picture.legend)
    return page


def _legend(page: Image.Image, sides: Sequence[Side]) -> None:
    pen, y = ImageDraw.Draw(page), page.height - _FOOTER // 2
    mark, gap = 34, 16
    room = WIDTH - 2 * _MARGIN - len(sides) * (mark + gap)
    face = fitted(SANS, _NAME_SIZE, ["".join(side.name for side in sides)], room)
    lengths = [mark + round(face.getlength(side.name)) for side in sides]
    space = (WIDTH - sum(lengths)) // (len(sides) + 1)
    x = space
    for side, length in zip(sides, lengths, strict=True):
        stamp(page, tokens.badge(side, 26), x + 13, y)
        pen.text((x + mark, y), side.name, CREAM, face, "lm")
        x += length + space


def _plaque(board: Image.Image, label: Label, cell: int) -> None:
    x = label.square.column * cell + label.width * cell // 2
    y = label.square.row * cell + cell // 2
    face = fitted(SERIF, _NAME_SIZE, [label.text], label.width * cell - 48)
    stamp(board, _ribbon(round(face.getlength(label.text) / 2) + 24), x, y)
    ImageDraw.Draw(board).text((x, y + face.size / 3), label.text, BRIGHT_GOLD, face, "ms")


@lru_cache(maxsize=32)
def _ribbon(half: int) -> Image.Image:
    shapes = [
        {"mirror": True, "colour": GOLD, "path": f"M{half} 0 L12 0 L0 16 L12 32 L{half} 32"},
        {"mirror": True, "colour": NIGHT, "path": f"M{half} 2 L13 2 L2.5 16 L13 30 L{half} 30"},
    ]
    return paint(shapes, (2 * half, 32), 1, GOLD)


def _token(board: Image.Image, token: Token, cell: int) -> None:
    span = token.size * cell
    x, y = token.square.column * cell + span // 2, token.square.row * cell + span // 2
    draw = tokens.fallen if token.fallen else tokens.standing
    stamp(board, draw(token.side, token.emblem, round(span * 1.1)), x, y)

    room = 2 * span - 12  # neighbours stand at least a token apart
    lines = wrapped(SANS, _NAME_SIZE, token.name, room)
    face = fitted(SANS, _NAME_SIZE, lines, room)
    ink = "#ccd3cc" if token.fallen else CREAM
    for number, line in enumerate(lines):
        baseline, drop = divmod(y + span * 0.55 + _NAME_SIZE * 0.9 * (number + 1), 1)
        for colour, stroke in ((NIGHT, 3), (ink, 0)):
            mask = _lettered(line, face, stroke, round(drop, 2))
            board.paste(colour, (x - mask.width // 2, int(baseline) - mask.height // 2), mask)


@lru_cache(maxsize=512)
def _lettered(line: str, face: ImageFont.FreeTypeFont, stroke: int, drop: float) -> Image.Image:
    """Centred on the middle of its baseline. The same names stand on every game's map."""
    across, down = round(face.getlength(line) / 2) + _NAME_SIZE, _NAME_SIZE + 10
    mask = Image.new("L", (2 * across, 2 * down))
    ImageDraw.Draw(mask).text((across, down + drop), line, 255, face, "ms", stroke_width=stroke)
    return mask
