"""Renders a Picture as a PNG that reads on a phone and fits any forum's limit on attachments."""

from moderator.grid.picture import Chart, Picture
from moderator.press import scene
from moderator.press.battle.page import Page
from moderator.press.png import packed
from moderator.press.scene import WIDTH
from moderator.press.text_map import as_text

__all__ = ["MAX_BYTES", "WIDTH", "as_text", "render"]

MAX_BYTES = 120_000  # the tightest stock limit is 128 kB

_SMALLEST_CELL = 3  # pixels


def render(picture: Picture) -> bytes:
    return _battle(picture, picture.chart) if picture.chart else _scene(picture)


def _scene(picture: Picture) -> bytes:
    """In as many colours as fit."""
    image = scene.draw(picture)
    for colours in (256, 128, 64, 32, 16):
        if len(png := packed(image, colours, MAX_BYTES)) <= MAX_BYTES:
            break
    return png


def _battle(picture: Picture, chart: Chart) -> bytes:
    """As large as fits."""
    page = Page(picture, chart)
    cell = page.best_cell
    while True:
        png = packed(page.drawn(cell), page.colours, MAX_BYTES)
        if len(png) <= MAX_BYTES or cell <= _SMALLEST_CELL:
            return png
        # Bytes grow with the side rather than the area, but fall sharply as details are dropped.
        shrink = max(0.8, MAX_BYTES / len(png))
        cell = max(_SMALLEST_CELL, int(cell * shrink))
