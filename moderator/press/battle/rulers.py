"""Coordinates: on all four edges, and at waymarks, so that nobody need count from an edge."""

from collections.abc import Container
from math import ceil

from PIL import Image, ImageDraw

from moderator.grid.board import Board, Square
from moderator.grid.picture import DARKNESS
from moderator.press.drawings import stamp
from moderator.press.frame import BRIGHT_GOLD, CREAM, GOLD, NIGHT
from moderator.press.lettering import BOLD, SANS, font, length, plate, write
from moderator.press.roll import letters
from moderator.press.window import Window

_BLOCK = 5  # squares between the heavier lines
_WAYMARK_WIDTH = 30  # pixels
_WAYMARKED = 15  # squares; a map no larger either way needs no waymarks
_WAYMARKS_APART = 170  # pixels, at least
_EACH_NAMED = 14  # pixels; of smaller squares only the last of each block is named
_BAND = "#272335"


def edges(page: Image.Image, shown: Window, corner: tuple[int, int], cell: int, size: int) -> None:
    """`size` is the largest type to use. Blocks are banded, to match the heavier lines."""
    (left, top), pen, depth = corner, ImageDraw.Draw(page), margin(shown, size)
    right, bottom = left + len(shown.columns) * cell, top + len(shown.rows) * cell
    block = _block(cell) * cell
    for x in range(left + block, right, 2 * block):
        for y in (top - depth, bottom):
            page.paste(_BAND, (x, y, min(right, x + block), y + depth))
    for y in range(top + block, bottom, 2 * block):
        for x in (left - depth, right):
            page.paste(_BAND, (x, y, x + depth, min(bottom, y + block)))
    pen.rectangle((left - 2, top - 2, right + 1, bottom + 1), outline=GOLD, width=2)

    every, size = (1, min(size, cell)) if cell >= _EACH_NAMED else (_block(cell), size)
    stacked = every == 1 and length("AM", font(BOLD, size)) > cell - 4
    for place, column in list(enumerate(shown.columns))[every - 1 :: every]:
        middle, name = left + (place + 0.5) * cell, letters(column)
        for y in (top - depth // 2 - 1, bottom + depth // 2 + 1):
            if stacked and len(name) == 2:
                small = min(size, round(depth * 0.56))
                _coordinate(page, name[0], column, (middle, y - depth * 0.23), small)
                _coordinate(page, name[1], column, (middle, y + depth * 0.23), small)
            else:
                _coordinate(page, name, column, (middle, y), size)
    for place, row in list(enumerate(shown.rows))[every - 1 :: every]:
        for x in (left - depth // 2 - 1, right + depth // 2 + 1):
            _coordinate(page, str(row + 1), row, (x, top + (place + 0.5) * cell), size)


def margin(shown: Window, size: int) -> int:
    return round(size * (1.5 if shown.rows.stop < 100 else 1.9))


def lines(image: Image.Image, cell: int) -> None:
    step, width = _block(cell) * cell, 2 if cell >= 20 else 1
    down, across = (Image.new("L", s, 84) for s in ((width, image.height), (image.width, width)))
    for x in range(step, image.width, step):
        image.paste(NIGHT, (x - width // 2, 0), down)
    for y in range(step, image.height, step):
        image.paste(NIGHT, (0, y - width // 2), across)


def waymarks(
    image: Image.Image, board: Board, shown: Window, taken: Container[Square], cell: int
) -> list[Square]:
    """Name the last square of a block, unless something stands on it, and say which were named."""
    if max(board.width, board.height) <= _WAYMARKED:
        return []
    step = _block(cell) * ceil(_WAYMARKS_APART / (_block(cell) * cell))
    overhang = (0,) if cell >= _WAYMARK_WIDTH else (-1, 0, 1)
    squares = [
        Square(column, row)
        for row in range(step - 1, board.height - 1, step)
        for column in range(step - 1, board.width - 1, step)
        if not any(Square(column + aside, row) in taken for aside in overhang)
    ]
    size = min(22, max(15, round(cell * 0.42)))
    for square in squares:
        ink, ground = ("#8580a3", "#191724") if board[square] == DARKNESS else (CREAM, f"{NIGHT}80")
        mark = plate(str(shown.square(*square)), size, ink, ground, ground)
        stamp(image, mark, square.column * cell + cell // 2, square.row * cell + cell // 2)
    return squares


def _block(cell: int) -> int:
    return _BLOCK if cell >= 10 else 2 * _BLOCK


def _coordinate(
    page: Image.Image, text: str, index: int, middle: tuple[float, float], size: int
) -> None:
    face, ink = (BOLD, BRIGHT_GOLD) if (index + 1) % _BLOCK == 0 else (SANS, CREAM)
    write(page, (middle[0], middle[1] + size / 3), text, ink, font(face, size), centred=True)
