"""Coordinates: on all four edges, and at waymarks, so that nobody need count from an edge."""

from collections.abc import Container
from functools import lru_cache

from PIL import Image, ImageDraw

from moderator.grid.board import Board, Square
from moderator.grid.picture import DARKNESS
from moderator.press.drawings import stamp
from moderator.press.frame import BRIGHT_GOLD, CREAM, GOLD, NIGHT
from moderator.press.lettering import BOLD, SANS, fitted, font
from moderator.press.roll import letters

_BLOCK = 5  # squares between the heavier lines
_WAYMARKED = 12  # squares; a map no larger either way needs no waymarks
_BAND = "#272335"


def edges(page: Image.Image, board: Board, corner: tuple[int, int], cell: int, size: int) -> None:
    """`size` is the largest type to use. Blocks of five are banded, to match the heavier lines."""
    (left, top), pen = corner, ImageDraw.Draw(page)
    right, bottom, depth = left + board.width * cell, top + board.height * cell, margin(board, size)
    every = 1 if cell >= size * 0.66 else _block(cell)
    for start in range(_block(cell), board.width, 2 * _block(cell)):
        end = min(right, left + (start + _block(cell)) * cell)
        for y in (top - depth, bottom):
            pen.rectangle((left + start * cell, y, end - 1, y + depth - 1), _BAND)
    for start in range(_block(cell), board.height, 2 * _block(cell)):
        end = min(bottom, top + (start + _block(cell)) * cell)
        for x in (left - depth, right):
            pen.rectangle((x, top + start * cell, x + depth - 1, end - 1), _BAND)
    for column in range(every - 1, board.width, every):
        mark = _coordinate(letters(column), column, size, cell * every - 2)
        for y in (top - depth // 2 - 1, bottom + depth // 2 + 1):
            stamp(page, mark, left + column * cell + cell // 2, y)
    for row in range(every - 1, board.height, every):
        mark = _coordinate(str(row + 1), row, min(size, cell * every), depth)
        for x in (left - depth // 2 - 1, right + depth // 2 + 1):
            stamp(page, mark, x, top + row * cell + cell // 2)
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


@lru_cache(maxsize=512)
def _coordinate(text: str, index: int, size: int, room: int) -> Image.Image:
    fifth = (index + 1) % _BLOCK == 0
    face = fitted(BOLD if fifth else SANS, size, [text], room)
    image = Image.new("RGBA", (size * 2, size * 2))
    place = (size, size + round(face.size / 3))
    ImageDraw.Draw(image).text(place, text, BRIGHT_GOLD if fifth else CREAM, face, "ms")
    return image


@lru_cache(maxsize=512)
def _waymark(text: str, size: int, faint: bool) -> Image.Image:
    face = font(BOLD, size)
    image = Image.new(
        "RGBA", (round(face.getlength(text)) + 6, size), "#191724" if faint else "#110f1788"
    )
    place = (image.width // 2, round(size * 0.83))
    ImageDraw.Draw(image).text(place, text, "#8580a3" if faint else CREAM, face, "ms")
    return image
