"""The board itself: its terrain, its scenery and the light that falls on them."""

from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random

from PIL import Image, ImageChops, ImageFilter

from moderator.grid.board import Board
from moderator.grid.picture import Scenery
from moderator.press.drawings import art, paint
from moderator.press.tokens import emblem

_UNITS = 10  # across a square, in the art
_EDGE = 2  # pixels
_LIGHT_RINGS = 4  # light falls off in steps, which take far fewer bytes than a gradient


@lru_cache(maxsize=2)
def ground(board: Board, scenery: Sequence[Scenery], cell: int) -> Image.Image:
    """`cell` is the side of a square in pixels. The image is shared: copy it to draw on it."""
    image = _terrain(board, cell).copy()
    for thing in scenery:
        _light(image, thing, cell)
    for thing in scenery:
        _stand(image, thing, cell)
    return image


@lru_cache(maxsize=8)  # games differ in their scenery more often than in their boards
def _terrain(board: Board, cell: int) -> Image.Image:
    image = Image.new("RGB", (board.width * cell, board.height * cell))
    present = sorted({board[square] for square in board}, key=list(art("terrain")).index)
    for level, name in enumerate(present):
        _lay(image, board, name, present[level + 1 :], cell)
    return image


def _lay(image: Image.Image, board: Board, name: str, higher: list[str], cell: int) -> None:
    terrain = art("terrain")[name]
    flags = bytes(255 * (square == name) for row in board.rows for square in row)
    squares = Image.frombytes("L", (board.width, board.height), flags)
    # A rough terrain leaves parts of its own squares bare, so its lower neighbours run under it.
    rough = {other for other in higher if art("terrain")[other].get("rough")}
    under = bytes(255 * (square in rough) for row in board.rows for square in row)
    near = squares.filter(ImageFilter.MaxFilter(3))
    beneath = ImageChops.darker(near, Image.frombytes("L", squares.size, under))
    squares = ImageChops.lighter(squares, beneath)
    # Most terrains lie in a band, and the rest of the image need not be gone over.
    _, first, _, last = squares.getbbox() or (0, 0, 0, 0)
    rows = range(max(0, first - 1), min(board.height, last + 1))
    top, size = rows.start * cell, (image.width, len(rows) * cell)
    if terrain.get("rough"):
        mask = _roughened(squares, rows, size)
    else:
        band = (0, rows.start, board.width, rows.stop)
        mask = squares.resize(size, Image.Resampling.NEAREST, band)
    if terrain.get("raised"):
        image.paste("black", (0, top + cell // 4), mask.point(lambda value: value // 3))
    if "edge" in terrain:
        image.paste(terrain["edge"], (0, top), mask)
        mask = mask.filter(ImageFilter.BoxBlur(_EDGE)).point(lambda v: max(0, v - 204) * 5)
    image.paste(_tiled(_pattern(name, cell), size, top), (0, top), mask)


def _roughened(squares: Image.Image, rows: range, size: tuple[int, int]) -> Image.Image:
    grain = (squares.width * 2, squares.height * 2)
    noise = Image.frombytes("L", grain, Random(0).randbytes(grain[0] * grain[1]))
    blend = Image.blend(squares.resize(grain, Image.Resampling.BILINEAR), noise, 0.3)
    band = (0, rows.start * 2, grain[0], rows.stop * 2)
    smooth = blend.resize(size, Image.Resampling.BICUBIC, band)
    return smooth.point(lambda value: min(255, max(0, (value - 125) * 42)))


@cache
def _pattern(name: str, cell: int) -> Image.Image:
    terrain = art("terrain")[name]
    side, colour = terrain["size"] * _UNITS, terrain["colour"]
    return paint(terrain["shapes"], (side, side), cell / _UNITS, colour, ground=colour)


def _tiled(pattern: Image.Image, size: tuple[int, int], top: int) -> Image.Image:
    image = Image.new("RGB", size)
    for y in range(-(top % pattern.height), image.height, pattern.height):
        for x in range(0, image.width, pattern.width):
            image.paste(pattern, (x, y))
    return image


def _light(image: Image.Image, thing: Scenery, cell: int) -> None:
    if glow := art("scenery")[thing.drawing].get("glow"):
        radius = glow["radius"] * cell // _UNITS
        x, y = (
            square * cell + offset * cell // _UNITS - radius
            for square, offset in zip(thing.square, glow["at"], strict=True)
        )
        image.paste(glow["colour"], (x, y), _halo(radius))


@cache
def _halo(radius: int) -> Image.Image:
    rings = []
    for ring in range(_LIGHT_RINGS):
        reach = 1 - ring / (_LIGHT_RINGS + 0.5)
        rings.append({"oval": [1, 1, reach, reach], "colour": f"#ffffff{14 * (ring + 1):02x}"})
    return paint(rings, (2, 2), radius, "white").getchannel("A")


def _stand(image: Image.Image, thing: Scenery, cell: int) -> None:
    x, y = thing.square.column * cell, thing.square.row * cell
    sprite = _sprite(thing.drawing, thing.colour, cell)
    image.paste(sprite, (x - cell, y - cell), sprite)
    if thing.emblem:
        place = art("scenery")[thing.drawing]["emblem"]
        across, down, width = (round(length * cell / _UNITS) for length in place)
        mark = emblem(thing.emblem, width)
        image.paste(mark, (x + across - mark.width // 2, y + down - mark.height // 2), mark)


@cache
def _sprite(name: str, tint: str, cell: int) -> Image.Image:
    drawing = art("scenery")[name]
    across, down = drawing["size"]
    field = (across * _UNITS, down * _UNITS)
    return paint(drawing["shapes"], field, cell / _UNITS, tint, bleed=cell)
