"""The edge of a region, square by square."""

from functools import lru_cache

from PIL import Image, ImageDraw

# North, east, south and west, and then the corner that follows each of them clockwise.
AROUND = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
ALONE: tuple[bool, ...] = (False,) * 8
SURROUNDED: tuple[bool, ...] = (True,) * 8


@lru_cache(maxsize=1024)
def outline(joins: tuple[bool, ...], cell: int, radius: float, inset: int) -> Image.Image:
    """The mask of one square of a region, drawn in by `inset` wherever the region ends.

    `joins` tells which neighbours are of the region, in the order of `AROUND`.
    """
    smooth = 3 if radius else 1
    side, gap = cell * smooth, inset * smooth
    north, east, south, west = (-side if joined else gap for joined in joins[:4])
    mask = Image.new("L", (side, side))
    pen = ImageDraw.Draw(mask)
    box = (west, north, side - 1 - east, side - 1 - south)
    pen.rounded_rectangle(box, max(0, round(radius * smooth - gap)), 255)
    for (across, down), joined in zip(AROUND[4:], joins[4:], strict=True):
        if gap and not joined:
            x, y = (side - gap) * (across > 0), (side - gap) * (down > 0)
            pen.rectangle((x, y, x + gap - 1, y + gap - 1), 0)
    return mask.reduce(smooth)


def joins_within(region: frozenset[tuple[int, int]], x: int, y: int) -> tuple[bool, ...]:
    return tuple((x + across, y + down) in region for across, down in AROUND)
