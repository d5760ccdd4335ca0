"""Renders a Picture as a PNG that reads on a phone and fits any forum's limit on attachments."""

from moderator.grid.picture import Chart, Picture
from moderator.press import scene
from moderator.press.battle import page
from moderator.press.png import packed
from moderator.press.scene import WIDTH
from moderator.press.text_map import as_text

__all__ = ["MAX_BYTES", "WIDTH", "as_text", "render"]

MAX_BYTES = 120_000  # the tightest stock limit is 128 kB

_SMALLEST_CELL = 3  # pixels
_HOPELESS = 1.25  # times the limit: fewer colours alone will not do


def render(picture: Picture) -> bytes:
    return _battle(picture, picture.chart) if picture.chart else _scene(picture)


def _scene(picture: Picture) -> bytes:
    """In as many colours as fit."""
    image = scene.draw(picture)
    for colours in (256, 128, 64, 32, 16):
        if len(png := packed(image, colours)) <= MAX_BYTES:
            break
    return png


def _battle(picture: Picture, chart: Chart) -> bytes:
    """Gives up colours first, then the variety of its tiles, and then size."""
    cell = page.best_cell(picture.board)
    image = page.draw(picture, chart, cell, varied=page.is_roomy(picture.board))
    png = packed(image, 128)
    if MAX_BYTES < len(png) < MAX_BYTES * _HOPELESS:
        png = packed(image, 64)
    while len(png) > MAX_BYTES and cell > _SMALLEST_CELL:
        shrink = (MAX_BYTES / len(png)) ** 0.7
        cell = max(_SMALLEST_CELL, min(cell - 1, int(cell * shrink)))
        png = packed(page.draw(picture, chart, cell, varied=False), 64)
    return png
