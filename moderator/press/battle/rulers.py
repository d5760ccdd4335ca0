"""Coordinates: on all four edges, and at waymarks, so that nobody need count from an edge."""

from collections.abc import Container
from functools import lru_cache

from PIL import Image, ImageDraw

from moderator.grid.board import Board, Square
from moderator.grid.picture import DARKNESS
from moderator.press.drawings import stamp
from moderator.press.frame import BRIGHT_GOLD, CREAM, GOLD, NIGHT
from moderator.press.lettering import BOLD, SANS, font, length, write
from moderator.press.roll import letters

_BLOCK = 5  # squares between the heavier lines
_WAYMARKED = 12  # squares; a map no larger either way needs no waymarks
_EACH_NAMED = 14  # pixels; of smaller squares only the last of each block is named
_BAND = "#272335"


def edges(page: Image.Image, board: Board, corner: tuple[int, int], cell: int, size: int) -> None:
    """`size` is the largest type to use. Blocks of five are banded, to match the heavier lines."""
    (left, top), pen = corner, ImageDraw.Draw(page)
    right, bottom, depth = left + board.width * cell, top + board.height * cell, margin(board, size)
    every = 1 if cell >= _EACH_NAMED else _block(cell)
    for start in range(_block(cell), board.width, 2 * _block(cell)):
        end = min(right, left + (start + _block(cell)) * cell)
        for y in (top - depth, bottom):
            pen.rectangle((left + start * cell, y, end - 1, y + depth - 1), _BAND)
    for start in range(_block(cell), board.height, 2 * _block(cell)):
        end = min(bottom, top + (start + _block(cell)) * cell)
        for x in (left - depth, right):
            pen.rectangle((x, top + start * cell, x + depth - 1, end - 1), _BAND)
    type_ = size if every > 1 else min(size, round(cell * 0.98))
    stacked = every == 1 and length("AM", font(BOLD, type_)) > cell - 4
    for column in range(every - 1, board.width, every):
        x, name = left + column * cell + cell // 2, letters(column)
        for y in (top - depth // 2 - 1, bottom + depth // 2 + 1):
            if stacked and len(name) == 2:
                small = min(type_, round(depth * 0.56))
                _coordinate(page, name[0], column, (x, y - depth * 0.23), small)
                _coordinate(page, name[1], column, (x, y + depth * 0.23), small)
            else:
                _coordinate(page, name, column, (x, y), type_)
    for row in range(every - 1, board.height, every):
        for x in (left - depth // 2 - 1, right + depth // 2 + 1):
            _coordinate(page, str(row + 1), row, (x, top + (row + 0.5) * cell), type_)
    pen.rectangle((left - 2, top - 2, right + 1, bottom + 1), outline=GOLD, width=2)


def margin(board: Board, size: int) -> int:
    return round(size * (1.5 if board.height < 100 else 1.9))


def lines(image: Image.Image, board: Board, cell: int) -> None:
    step, width = _block(cell) * cell, 2 if cell >= 20 else 1
    down, across = (Image.new("L", s, 84) for s in ((width, image.height), (image.width, width)))
    for x in range(step, image.width, step):
        image.paste(NIGHT, (x - width // 2, 0), down)
    for y in range(step, image.height, step):
        image.paste(NIGHT, (0, y - width // 2), across)


def waymarks(image: Image.Image, board: Board, taken: Container[Square], cell: int) -> list[Square]:
    """Name the last square of each block, unless something stands on it, and say which."""
    if max(board.width, board.height) <= _WAYMARKED:
        return []
    step = _block(cell) * (1 if cell >= 26 else 2)
    squares = [
        Square(column, row)
        for row in range(step - 1, board.height - 1, step)
        for column in range(step - 1, board.width - 1, step)
        if Square(column, row) not in taken
    ]
    for square in squares:
        mark = _waymark(
            str(square), min(22, max(15, round(cell * 0.42))), board[square] == DARKNESS
        )
        stamp(image, mark, square.column * cell + cell // 2, square.row * cell + cell // 2)
    return squares


def _block(cell: int) -> int:
    return _BLOCK if cell >= 10 else 2 * _BLOCK


def _coordinate(
    page: Image.Image, text: str, index: int, middle: tuple[float, float], size: int
) -> None:
    face, ink = (BOLD, BRIGHT_GOLD) if (index + 1) % _BLOCK == 0 else (SANS, CREAM)
    write(page, (middle[0], middle[1] + size / 3), text, ink, font(face, size), centred=True)


@lru_cache(maxsize=512)
def _waymark(text: str, size: int, faint: bool) -> Image.Image:
    face = font(BOLD, size)
    image = Image.new("RGBA", (length(text, face) + 6, size), "#191724" if faint else "#110f1788")
    place = (image.width // 2, round(size * 0.83))
    write(image, place, text, "#8580a3" if faint else CREAM, face, centred=True)
    return image
