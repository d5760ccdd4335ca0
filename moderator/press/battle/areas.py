"""Areas on a battle map. Each kind has its own outline and pattern, and each element its colour."""

from collections.abc import Container, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from PIL import Image, ImageChops, ImageDraw

from moderator.grid.board import Square
from moderator.grid.picture import Area, AreaKind
from moderator.press import tokens
from moderator.press.battle.tiles import UNITS, joins_within, outline
from moderator.press.drawings import Shape, art, known_as, paint, shade, stamp
from moderator.press.frame import CREAM, NIGHT
from moderator.press.lettering import plate

_LAYERS: tuple[AreaKind, ...] = ("floor", "struck", "cloud", "falling")
_OPACITY = {"struck": 104, "floor": 120, "cloud": 125, "falling": 44}
_ROUNDING = {"struck": 0, "floor": 0.18, "cloud": 0.5, "falling": 0}
_PATTERNED = 14  # pixels
_PATTERNS: dict[str, list[Shape]] = {
    "struck": [{"line": 0.3, "colour": "dark", "path": "M-1 4 L6 11 M4 -1 L11 6"}],
    "cloud": [
        {
            "line": 0.45,
            "colour": "#ffffffc0",
            "path": "M3 6.4 C1.4 6.2 1.8 4.2 3.4 4.5 C3.6 2.4 6.6 2.4 6.7 4.6 "
            "C8.4 4.4 8.6 6.3 7 6.4 Z",
        }
    ],
    "falling": [{"line": 0.55, "colour": "dark", "path": "M5 3.2 L5 6.6 M3.6 5.2 L5 6.6 L6.4 5.2"}],
}

_HOURGLASS = {"mirror": True, "path": "M5 0 L1 0 Q1 3.6 4.4 5 Q1 6.4 1 10 L5 10"}


class _Style(NamedTuple):
    kind: AreaKind
    colour: str
    emblem: str


def spread(image: Image.Image, areas: Sequence[Area], cell: int) -> None:
    for area in sorted(areas, key=lambda area: _LAYERS.index(area.kind)):
        style = _style(area)
        for x, y in area.squares:
            piece = _piece(style, joins_within(area.squares, x, y), cell)
            image.paste(piece, (x * cell, y * cell), piece)


def count_down(
    image: Image.Image, areas: Sequence[Area], taken: Container[Square], cell: int
) -> list[Square]:
    """Write each area's rounds as near to its middle as there is room, and say where."""
    used: list[Square] = []
    for area in areas:
        if area.rounds is not None and area.squares:
            x, y = _middle(area.squares)
            _, _, square = min(
                (s in taken or s in used, (s.column - x) ** 2 + (s.row - y) ** 2, s)
                for s in area.squares
            )
            mark = _timer(_style(area), area.rounds, max(cell, 28))
            stamp(image, mark, square.column * cell + cell // 2, square.row * cell + cell // 2)
            used.append(square)
    return used


def sample(area: Area, cell: int) -> Image.Image:
    piece = _piece(_style(area), (False,) * 8, cell)
    image = Image.new("RGBA", piece.size, "#ddd0ae")
    image.putalpha(piece.getchannel("A").point(lambda value: min(255, value * 6)))
    return Image.alpha_composite(image, piece)


def timer_sample(area: Area, cell: int) -> Image.Image:
    return _timer(_style(area), area.rounds or 0, round(cell * 1.1))


def _middle(squares: frozenset[Square]) -> tuple[float, float]:
    columns, rows = zip(*squares, strict=True)
    return sum(columns) / len(squares), sum(rows) / len(squares)


def _style(area: Area) -> _Style:
    if name := known_as("elements", area.element):
        element = art("elements")[name]
        return _Style(area.kind, element["colour"], element["emblem"])
    elements = list(art("elements").values())
    lot = crc32((area.element or area.name).encode())
    return _Style(area.kind, elements[lot % len(elements)]["colour"], "star")


@lru_cache(maxsize=1024)
def _piece(style: _Style, joins: tuple[bool, ...], cell: int) -> Image.Image:
    radius, line = cell * _ROUNDING[style.kind], max(1, round(cell / 13))
    whole = outline(joins, cell, radius, 0)
    rim = ImageChops.subtract(whole, outline(joins, cell, radius, line))
    image = Image.new("RGBA", (cell, cell))
    image.paste(_filling(style, cell), mask=whole)
    image.paste(shade("dark", style.colour), mask=rim)
    if style.kind != "floor" and line > 2:
        image.paste(style.colour, mask=ImageChops.darker(rim, outline(joins, cell, radius, 1)))
    if style.kind == "falling":
        image.paste(NIGHT, mask=ImageChops.darker(rim, _dashes(cell)))
    return image


@lru_cache(maxsize=128)
def _filling(style: _Style, cell: int) -> Image.Image:
    wash = f"{style.colour}{_OPACITY[style.kind]:02x}"
    shapes = _PATTERNS.get(style.kind, []) if cell >= _PATTERNED else []
    image = paint(shapes, (UNITS, UNITS), cell / UNITS, style.colour, ground=wash)
    if style.kind == "floor" and cell >= _PATTERNED:
        mark = tokens.emblem(style.emblem, round(cell * 0.5), shade("dark", style.colour))
        image.alpha_composite(mark, ((cell - mark.width) // 2,) * 2)
    return image


@lru_cache(maxsize=16)
def _dashes(cell: int) -> Image.Image:
    mask = Image.new("L", (cell, cell))
    pen = ImageDraw.Draw(mask)
    for start in (cell // 8, cell * 5 // 8):
        pen.rectangle((start, 0, start + cell // 4, cell), 255)
        pen.rectangle((0, start, cell, start + cell // 4), 255)
    return mask


@lru_cache(maxsize=64)
def _timer(style: _Style, rounds: int, cell: int) -> Image.Image:
    """What is to fall gets a gunsight, and what lasts an hourglass: neither looks like a unit."""
    if style.kind != "falling":
        size = round(cell * 0.46)
        image = plate(f"   {rounds}", size, CREAM, NIGHT, style.colour).copy()
        glass = paint([_HOURGLASS], (UNITS, UNITS), size * 0.066, CREAM)
        image.alpha_composite(glass, (round(size * 0.16), (image.height - glass.height) // 2))
        return image
    sight: list[Shape] = [
        {"line": 0.9, "colour": NIGHT, "path": "M5 0.4 L5 9.6 M0.4 5 L9.6 5"},
        {"colour": NIGHT, "oval": [5, 5, 4, 4]},
        {"colour": "tint", "oval": [5, 5, 3.6, 3.6]},
    ]
    image = paint(sight, (UNITS, UNITS), cell / UNITS, style.colour, bleed=cell // 2)
    number = plate(str(rounds), round(cell * 0.56), NIGHT, f"{NIGHT}00", f"{NIGHT}00")
    corner = ((image.width - number.width) // 2, (image.height - number.height) // 2)
    image.alpha_composite(number, corner)
    return image
