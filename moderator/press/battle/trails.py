"""Last round's moves, as arrows, and its attacks, as sparks."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from PIL import Image

from moderator.grid.board import Square
from moderator.grid.picture import Blow, Move
from moderator.press.battle.tiles import UNITS
from moderator.press.drawings import Shape, paint, stamp
from moderator.press.frame import CREAM, NIGHT

_SPARK = "#ffd23e"
_LINE = 0.85  # in the units of the art
_CASING = 0.55  # a pale line under the coloured one, which shows on dark ground


def moves(image: Image.Image, made: Sequence[Move], cell: int) -> None:
    for move in made:
        steps = [(a, b) for a, b in pairwise(move.path) if a != b]
        shift = move.size * cell // 2
        for colour, extra in ((CREAM, _CASING), (move.side.colour, 0)):
            for number, (here, there) in enumerate(steps):
                x, y = here.column * cell + shift, here.row * cell + shift
                across, down = there.column - here.column, there.row - here.row
                if max(abs(across), abs(down)) > 1:  # a leap
                    for place in _dotted(here, there, cell, shift):
                        stamp(image, _dot(colour, _LINE + extra, cell), *place)
                    continue
                first, last = number == 0, number == len(steps) - 1
                stamp(image, _step(across, down, first, last, colour, extra, cell), x, y)


def shots(image: Image.Image, blows: Sequence[Blow], cell: int) -> None:
    """The flight of each attack from afar. It goes under the tokens."""
    for blow in blows:
        for x, y in _dotted(blow.origin, blow.target, cell, cell // 2):
            stamp(image, _dot(NIGHT, 1.5, cell), x, y)
            stamp(image, _dot(_SPARK, 0.9, cell), x, y)


def sparks(image: Image.Image, blows: Sequence[Blow], cell: int) -> None:
    """On the side of the target from which it was struck."""
    for blow in blows:
        across, down = blow.origin.column - blow.target.column, blow.origin.row - blow.target.row
        reach = 0.5 / (math.hypot(across, down) or 1)
        x, y = blow.target.column + 0.5 + across * reach, blow.target.row + 0.5 + down * reach
        stamp(image, spark(round(cell * 0.42)), round(x * cell), round(y * cell))


@lru_cache(maxsize=16)
def spark(width: int) -> Image.Image:
    def star(outer: float, inner: float) -> str:
        points = ((math.tau * n / 14, inner if n % 2 else outer) for n in range(14))
        return "M" + " L".join(f"{5 + r * math.sin(a)} {5 - r * math.cos(a)}" for a, r in points)

    shapes = [{"colour": NIGHT, "path": star(6.2, 3.3)}, {"path": star(4.6, 2.3)}]
    return paint(shapes, (UNITS, UNITS), width / UNITS, _SPARK, bleed=width // 6 + 1)


def arrow(colour: str, cell: int) -> Image.Image:
    """For the legend."""
    image = Image.new("RGBA", (cell * 3, cell * 3))
    for ink, extra in ((CREAM, _CASING), (colour, 0)):
        image.alpha_composite(_step(1, 0, True, True, ink, extra, cell))
    return image.crop(image.getbbox())


def _dotted(start: Square, end: Square, cell: int, shift: int) -> list[tuple[int, int]]:
    across, down = end.column - start.column, end.row - start.row
    count = round(math.hypot(across, down) * 3.5)
    return [
        (
            round((start.column + across * n / count) * cell) + shift,
            round((start.row + down * n / count) * cell) + shift,
        )
        for n in range(1, count)
    ]


@lru_cache(maxsize=64)
def _dot(colour: str, width: float, cell: int) -> Image.Image:
    return paint([{"oval": [1, 1, width / 2, width / 2]}], (2, 2), max(1, cell / UNITS), colour)


@lru_cache(maxsize=512)
def _step(
    across: int, down: int, first: bool, last: bool, colour: str, extra: float, cell: int
) -> Image.Image:
    """From the middle square of nine. The last step stops short, at the edge of the token."""
    length = math.hypot(across, down)

    def point(along: float, aside: float = 0) -> str:
        x, y = along * across - aside * down, along * down + aside * across
        return f"{15 + x / length} {15 + y / length}"

    end = length * UNITS - (5 if last else 0)
    shaft = f"M{point(0)} L{point(end - 2 * last)}"
    shapes: list[Shape] = [{"line": _LINE + extra, "path": shaft}]
    if first:
        shapes.append({"oval": [15, 15, 1.15 + extra / 2, 1.15 + extra / 2]})
    if last:
        head = f"M{point(end)} L{point(end - 2.5, 1.6)} L{point(end - 2.5, -1.6)} Z"
        shapes += [{"path": head}, {"line": 0.2 + extra, "path": head}]
    return paint(shapes, (3 * UNITS, 3 * UNITS), cell / UNITS, colour)
