"""Areas on a battle map. Each kind has its own outline and pattern, and each element its colour."""

from collections import Counter
from collections.abc import Container, Sequence
from functools import lru_cache
from math import hypot
from statistics import fmean
from typing import NamedTuple
from zlib import crc32

from PIL import Image, ImageChops, ImageDraw

from moderator.grid.board import Square
from moderator.grid.picture import Area, AreaKind
from moderator.press import tokens
from moderator.press.battle.outlines import ALONE, joins_within, outline
from moderator.press.battle.tiles import UNITS
from moderator.press.drawings import Shape, art, known_as, paint, shade, stamp
from moderator.press.frame import CREAM, NIGHT
from moderator.press.lettering import BOLD, font, plate, write

# What is past lies lowest and is faintest, since it can no longer hurt.
_LAYERS: tuple[AreaKind, ...] = ("struck", "cloud", "floor", "falling")
_OPACITY = {"struck": 58, "floor": 175, "cloud": 110, "falling": 44}
_ROUNDING = {"struck": 0, "floor": 0.18, "cloud": 0.5, "falling": 0}
_PATTERNED = 14  # pixels
_PATTERNS: dict[str, list[Shape]] = {
    "floor": [],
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

_HATCHINGS = (
    "M-1 4 L6 11 M4 -1 L11 6",
    "M11 4 L4 11 M6 -1 L-1 6",
    "M-1 2.5 L11 2.5 M-1 7.5 L11 7.5",
    "M2.5 -1 L2.5 11 M7.5 -1 L7.5 11",
)
_WARNING: list[Shape] = [
    {"line": 2.1, "colour": NIGHT, "path": "M5 0.8 L9.8 9 L0.2 9 Z"},
    {"colour": CREAM, "path": "M5 0.8 L9.8 9 L0.2 9 Z"},
    {"line": 1.1, "path": "M5 0.8 L9.8 9 L0.2 9 Z"},
]
_HOURGLASS = {"mirror": True, "path": "M5 0 L1 0 Q1 3.6 4.4 5 Q1 6.4 1 10 L5 10"}


class Style(NamedTuple):
    kind: AreaKind
    colour: str
    emblem: str
    hatching: int = 0


def styles(areas: Sequence[Area]) -> dict[tuple[str, AreaKind], Style]:
    """By name and kind. Those that would look alike get other hatching or another shade."""
    found: dict[tuple[str, AreaKind], Style] = {}
    alike = Counter[Style]()
    for area in areas:
        if area.squares and (area.name, area.kind) not in found:
            usual = _usual(area)
            colour = shade(("tint", "dark", "light")[alike[usual] % 3], usual.colour)
            found[area.name, area.kind] = (
                usual._replace(hatching=alike[usual] % len(_HATCHINGS))
                if area.kind == "struck"
                else usual._replace(colour=colour)
            )
            alike[usual] += 1
    return found


def spread(image: Image.Image, areas: Sequence[Area], cell: int) -> None:
    """Where areas of a kind overlap, only the smallest is filled, so the ground still shows."""
    looks = styles(areas)
    ordered = sorted(areas, key=lambda area: (_LAYERS.index(area.kind), -len(area.squares)))
    topmost = {(area.kind, square): area for area in ordered for square in area.squares}
    for area in ordered:
        for square in area.squares:
            joins, filled = joins_within(area.squares, *square), topmost[area.kind, square] is area
            piece = _piece(looks[area.name, area.kind], joins, filled, cell)
            image.paste(piece, (square.column * cell, square.row * cell), piece)


def count_down(
    image: Image.Image, areas: Sequence[Area], taken: Container[Square], cell: int
) -> list[Square]:
    """Write each area's rounds on a free square of its own, near its middle, and say where."""
    looks, used = styles(areas), list[Square]()
    timed = [area for area in areas if area.rounds is not None and area.squares]
    shared = Counter(square for area in timed for square in area.squares)
    for area in sorted(timed, key=lambda area: len(area.squares)):
        x, y = (fmean(axis) for axis in zip(*area.squares, strict=True))
        *_, square = min(
            (s in taken or s in used, shared[s], hypot(s.column - x, s.row - y), s)
            for s in area.squares
        )
        mark = timer(looks[area.name, area.kind], area.rounds or 0, min(max(cell, 28), 60))
        stamp(image, mark, square.column * cell + cell // 2, square.row * cell + cell // 2)
        used.append(square)
    return used


def sample(style: Style, cell: int) -> Image.Image:
    piece = _piece(style, ALONE, True, cell)
    image = Image.new("RGBA", piece.size, "#ddd0ae")
    image.putalpha(piece.getchannel("A").point(lambda value: min(255, value * 6)))
    return Image.alpha_composite(image, piece)


def _usual(area: Area) -> Style:
    if name := known_as("elements", area.element):
        element = art("elements")[name]
        return Style(area.kind, element["colour"], element["emblem"])
    elements = list(art("elements").values())
    lot = crc32((area.element or area.name).encode())
    return Style(area.kind, elements[lot % len(elements)]["colour"], "star")


@lru_cache(maxsize=1024)
def _piece(style: Style, joins: tuple[bool, ...], filled: bool, cell: int) -> Image.Image:
    radius, line = (
        cell * _ROUNDING[style.kind],
        max(1, round(cell / (20 if style.kind == "struck" else 13))),
    )
    whole = outline(joins, cell, radius, 0)
    rim = ImageChops.subtract(whole, outline(joins, cell, radius, line))
    image = Image.new("RGBA", (cell, cell))
    if filled:
        image.paste(_filling(style, cell), mask=whole)
    image.paste(shade("dark", style.colour), mask=rim)
    if style.kind != "floor" and line > 2:
        image.paste(style.colour, mask=ImageChops.darker(rim, outline(joins, cell, radius, 1)))
    if style.kind == "falling":
        image.paste(NIGHT, mask=ImageChops.darker(rim, _dashes(cell)))
    return image


@lru_cache(maxsize=128)
def _filling(style: Style, cell: int) -> Image.Image:
    wash = f"{style.colour}{_OPACITY[style.kind]:02x}"
    hatching = [{"line": 0.28, "colour": f"{style.colour}d0", "path": _HATCHINGS[style.hatching]}]
    shapes = _PATTERNS.get(style.kind, hatching) if cell >= _PATTERNED else []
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
def timer(style: Style, rounds: int, cell: int) -> Image.Image:
    """A warning sign for what is to fall, and an hourglass for what lasts."""
    if style.kind != "falling":
        size = round(cell * 0.46)
        image = plate(f"   {rounds}", size, CREAM, shade("dark", style.colour), CREAM).copy()
        glass = paint([_HOURGLASS], (UNITS, UNITS), size * 0.066, CREAM)
        image.alpha_composite(glass, (round(size * 0.16), (image.height - glass.height) // 2))
        return image
    image = paint(_WARNING, (UNITS, UNITS), cell / UNITS, style.colour, bleed=cell // 8)
    size = round(cell * (0.56 if rounds < 10 else 0.4))
    foot = (image.width / 2, image.height / 2 + cell * 0.3)
    write(image, foot, str(rounds), NIGHT, font(BOLD, size), centred=True)
    return image
