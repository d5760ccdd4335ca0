"""Puts a battle map together: title, board, coordinates and legend."""

from collections.abc import Mapping
from math import sqrt

from PIL import Image

from moderator.grid.board import Board, Square
from moderator.grid.picture import Chart, Picture
from moderator.press import roll
from moderator.press.battle import areas, legend, pieces, rulers, tags, tiles, trails
from moderator.press.frame import HEADER, NIGHT, header

_ACROSS = 1110  # pixels of board, which with its margins fills a phone at three to the point
_LARGEST_CELL = 74
_NUMBERED_CELL = 18  # the smallest on which a monster's number can be read
_MOST_PIXELS = 1_500_000
_NARROWEST = 720
_TYPE = 1 / 40  # of the page's width: 10 points on a phone


def best_cell(board: Board) -> int:
    """The side of a square in pixels, before its bytes are counted."""
    fits_a_phone = min(_LARGEST_CELL, max(_NUMBERED_CELL, _ACROSS // board.width))
    return min(fits_a_phone, int(sqrt(_MOST_PIXELS / (board.width * board.height))))


def is_roomy(board: Board) -> bool:
    """Whether it is likely to have bytes to spare."""
    return board.width * board.height <= 1000


def draw(picture: Picture, chart: Chart, cell: int, *, varied: bool) -> Image.Image:
    board = picture.board
    size = round(min(1400, max(_NARROWEST, board.width * cell * 1.08)) * _TYPE)
    looks = tiles.looks(roll.grounds(picture, chart))
    field = _field(picture, chart, looks, cell, size, varied)

    margin, scale = rulers.margin(board, size), size / 26
    width = max(_NARROWEST, field.width + 2 * margin)
    small = round(size * (0.92 if is_roomy(board) else 0.8))
    key = legend.drawn(legend.sections(picture, chart, looks, small), width, small)
    left, top = (width - field.width) // 2, round(HEADER * scale) + margin
    foot = top + field.height + margin + size // 4
    page = Image.new("RGB", (width, foot + key.height), NIGHT)
    header(page, picture.title, picture.subtitle, scale)
    page.paste(field, (left, top))
    rulers.edges(page, board, (left, top), cell, size)
    page.paste(key, (0, foot))
    return page


def _field(
    picture: Picture,
    chart: Chart,
    looks: Mapping[str, tiles.Look],
    cell: int,
    size: int,
    varied: bool,
) -> Image.Image:
    board, tokens = picture.board, picture.tokens
    occupied = {square for token in tokens for square in token.squares}
    worth = _worth(board, chart, looks)

    image = tiles.terrain(board, looks, chart.unseen, cell, varied)
    rulers.lines(image, board, cell)
    areas.spread(image, chart.areas, cell)
    pieces.barriers(image, chart.barriers, cell)
    trails.moves(image, chart.moves, cell)
    trails.shots(image, chart.blows, cell)
    worth |= dict.fromkeys(areas.count_down(image, chart.areas, occupied, cell), 9)
    taken = occupied | {square for square, loss in worth.items() if loss >= 1}
    worth |= dict.fromkeys(rulers.waymarks(image, board, taken, cell), 0.5)
    names = tags.placed(tokens, worth, image.size, cell, min(size, max(16, round(cell * 0.85))))
    tags.pointers(image, names, cell)
    pieces.units(image, tokens, cell)
    trails.sparks(image, chart.blows, cell)
    pieces.details(image, tokens, cell)
    tags.write(image, names)
    return image


def _worth(board: Board, chart: Chart, looks: Mapping[str, tiles.Look]) -> dict[Square, float]:
    """How much is lost if a square is written over. From 1 up, it cannot be guessed."""
    things = {key for key, look in looks.items() if look.drawing["form"] == "thing"}
    worth = {square: 0.15 for area in chart.areas for square in area.squares}
    worth |= {square: 0.4 for move in chart.moves for square in move.path}
    for y, row in enumerate(board.rows):
        worth |= {Square(x, y): 1.5 for x, key in enumerate(row) if key in things}
    return worth | {barrier.square: 3 for barrier in chart.barriers}
