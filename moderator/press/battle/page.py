"""Puts a battle map together: title, board, coordinates and legend."""

from dataclasses import replace
from math import sqrt

from PIL import Image

from moderator.grid.board import Square
from moderator.grid.picture import Chart, Picture
from moderator.press import roll
from moderator.press.battle import areas, legend, marks, pieces, rulers, tags, tiles, trails
from moderator.press.battle.looks import looks_of
from moderator.press.frame import HEADER, NIGHT, header
from moderator.press.window import cropped, window

_ACROSS = 1010  # pixels of board, which with its margins fill the screen of most phones
_LARGEST_CELL = 72
_NUMBERED_CELL = 18  # the smallest on which a monster's number is easily read
_MOST_PIXELS = 1_500_000
_NARROWEST, _WIDEST = 720, 1200  # the page's width, as far as its type goes by it
_TYPE = 1 / 40  # of the page's width: 10 points on a phone
_ROOMY = 1000  # squares; a board of more has no bytes to spare
_LOSSES = {"thing": 3, "patch": 0.9}  # in hiding a tile of that form; see tags.py


class Page:
    def __init__(self, picture: Picture, chart: Chart) -> None:
        self._whole = picture, chart
        self._window = window(picture)
        self._picture, self._chart = cropped(picture, chart, self._window)
        self._board = board = self._picture.board
        self._looks = looks_of(roll.grounds(picture, chart))
        self._roomy = board.width * board.height <= _ROOMY
        self.colours = 128 if self._roomy else 64
        fits_a_phone = min(_LARGEST_CELL, max(_NUMBERED_CELL, _ACROSS // board.width))
        self.best_cell = min(fits_a_phone, int(sqrt(_MOST_PIXELS / (board.width * board.height))))

    def drawn(self, cell: int) -> Image.Image:
        """`cell` is the side of a square in pixels, `best_cell` at most."""
        size = round(min(_WIDEST, max(_NARROWEST, self._board.width * cell * 1.08)) * _TYPE)
        field = self._field(cell, size)
        margin, scale = rulers.margin(self._window, size), size / 26
        width = max(_NARROWEST, field.width + 2 * margin)
        small = round(size * (0.92 if self._roomy else 0.72))
        picture, chart = self._whole
        parts = legend.sections(picture, _legible(chart, cell), self._looks, small)
        key = legend.drawn(parts, width, small)

        left, top = (width - field.width) // 2, round(HEADER * scale) + margin
        foot = top + field.height + margin + size // 4
        page = Image.new("RGB", (width, foot + key.height), NIGHT)
        header(page, self._picture.title, self._picture.subtitle, scale)
        page.paste(field, (left, top))
        rulers.edges(page, self._window, (left, top), cell, size)
        page.paste(key, (0, foot))
        return page

    def _field(self, cell: int, size: int) -> Image.Image:
        board, tokens, chart = self._board, self._picture.tokens, _legible(self._chart, cell)
        occupied = {square for token in tokens for square in token.squares}
        worth = self._worth()

        image = tiles.terrain(board, self._looks, chart.unseen, cell, varied=self._roomy)
        rulers.lines(image, cell)
        areas.spread(image, chart.areas, cell)
        marks.strew(image, chart.marks, cell)
        trails.moves(image, chart.moves, cell)
        trails.shots(image, chart.blows, cell)
        pieces.barriers(image, chart.barriers, cell)
        worth |= dict.fromkeys(areas.count_down(image, chart.areas, occupied, cell), 9)
        taken = occupied | {square for square, loss in worth.items() if loss > _LOSSES["patch"]}
        taken.update(square for move in chart.moves for square in move.path)
        worth |= dict.fromkeys(rulers.waymarks(image, board, self._window, taken, cell), 0.5)
        names = tags.placed(tokens, worth, image.size, cell, min(size - 2, max(16, cell * 6 // 7)))
        tags.wedges(image, names, cell)
        pieces.units(image, tokens, cell)
        trails.sparks(image, chart.blows, cell)
        tags.leaders(image, names, cell)
        pieces.details(image, tokens, cell)
        tags.write(image, names)
        return image

    def _worth(self) -> dict[Square, float]:
        """How much is lost if a square is written over."""
        chart = self._chart
        worth = {square: 0.4 for move in chart.moves for square in move.path}
        for area in chart.areas:
            loss = 0.1 if area.kind == "struck" else 0.3 + 3 / max(1, len(area.squares))
            worth |= {square: worth.get(square, 0) + loss for square in area.squares}
        losses = {
            key: _LOSSES[look.drawing["form"]]
            for key, look in self._looks.items()
            if look.drawing["form"] in _LOSSES and "bed" not in look.drawing
        }
        notable = (key for key, look in self._looks.items() if "notable" in look.drawing)
        losses |= dict.fromkeys(notable, _LOSSES["thing"])
        for y, row in enumerate(self._board.rows):
            for square, key in ((Square(x, y), key) for x, key in enumerate(row) if key in losses):
                worth[square] = worth.get(square, 0) + losses[key]
        worth |= {mark.square: 4 for mark in chart.marks}
        return worth | {barrier.square: 4 for barrier in chart.barriers}


def _legible(chart: Chart, cell: int) -> Chart:
    """Without the marks that would be specks."""
    return chart if cell >= pieces.SMALLEST else replace(chart, moves=(), blows=(), barriers=())
