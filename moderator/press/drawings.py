"""The drawings in art/, as images of any size.

A drawing is a list of shapes: a `path` (SVG's M, L, Q, C and Z), an `oval` (centre and radii) or a
`box` (corner and size). A shape is filled unless it gives the width of its `line`, and `mirror`
repeats it across the middle. Its colour may be "tint", "light" or "dark", which follow its owner's.
"""

import math
import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Any

from PIL import Image, ImageColor, ImageDraw

Point = tuple[float, float]
Shape = dict[str, Any]

_OVERSAMPLING = 4  # Pillow does not smooth the edges of shapes
_CURVE_STEPS = 12


@cache
def art(sheet: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "art" / f"{sheet}.toml").read_text("utf-8"))


def known_as(sheet: str, name: str) -> str | None:
    """The sheet's own name for a drawing, if it has one."""
    name = re.sub(r"[_ ]", "-", name.lower())
    name = art("synonyms").get(sheet, {}).get(name, name)
    return name if name in art(sheet) else None


def stamp(image: Image.Image, mark: Image.Image, x: int, y: int) -> None:
    """Centred on the point."""
    image.paste(mark, (x - mark.width // 2, y - mark.height // 2), mark)


def paint(
    shapes: Sequence[Shape],
    field: Point,
    scale: float,
    tint: str,
    *,
    bleed: int = 0,
    ground: str = "#00000000",
) -> Image.Image:
    """Draw at `scale` pixels to the unit, with `bleed` pixels all round for what sticks out."""
    width, height = (round(side * scale) + 2 * bleed for side in field)
    image = Image.new("RGBA", (width * _OVERSAMPLING, height * _OVERSAMPLING), ground)
    pen = ImageDraw.Draw(image)
    zoom, shift = scale * _OVERSAMPLING, bleed * _OVERSAMPLING
    for shape in shapes:
        colour = shade(shape.get("colour", "tint"), tint)
        outlines = list(_outlines(shape))
        if shape.get("mirror"):
            outlines += [[(field[0] - x, y) for x, y in outline] for outline in outlines]
        for outline in outlines:
            points = [(x * zoom + shift, y * zoom + shift) for x, y in outline]
            if "line" in shape:
                thickness = shape["line"] * zoom
                pen.line(points, colour, round(thickness))
                for point in points:
                    pen.circle(point, max(0, thickness / 2 - 0.5), colour)
            else:
                pen.polygon(points, colour)
    return image.reduce(_OVERSAMPLING)


def shade(name: str, tint: str) -> str:
    """What a shape's colour comes to for an owner of this tint."""
    match name:
        case "tint":
            return tint
        case "light":
            return _mix(tint, 255, 0.55)
        case "dark":
            return _mix(tint, 0, 0.35)
        case "clear":
            return "#00000000"
    return name


def _mix(colour: str, grey: int, share: float) -> str:
    channels = (round(value + (grey - value) * share) for value in ImageColor.getrgb(colour))
    return f"#{bytes(channels).hex()}"


def _outlines(shape: Shape) -> Iterator[list[Point]]:
    if "box" in shape:
        x, y, width, height = shape["box"]
        yield [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    elif "oval" in shape:
        x, y, across, down = shape["oval"]
        angles = (math.tau * step / 48 for step in range(48))
        yield [(x + across * math.cos(angle), y + down * math.sin(angle)) for angle in angles]
    else:
        yield from map(_trace, shape["path"].split("M")[1:])


def _trace(path: str) -> list[Point]:
    points: list[Point] = []
    for command, arguments in re.findall(r"([LQCZ])([^LQCZ]*)", f"L{path}"):
        numbers = [float(number) for number in arguments.split()]
        given = list(zip(numbers[::2], numbers[1::2], strict=True))
        if command == "Z":
            points.append(points[0])
        elif command == "L":
            points += given
        else:
            controls = [points[-1], *given]
            points += [_along(controls, n / _CURVE_STEPS) for n in range(1, _CURVE_STEPS + 1)]
    return points


def _along(controls: list[Point], share: float) -> Point:
    """A point of a Bézier curve."""
    while len(controls) > 1:
        controls = [
            (ax + (bx - ax) * share, ay + (by - ay) * share)
            for (ax, ay), (bx, by) in pairwise(controls)
        ]
    return controls[0]
