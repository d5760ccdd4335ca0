"""Small things that lie on a square: loot, a trap that has been found."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from moderator.grid.picture import Mark
from moderator.press.battle.tiles import UNITS
from moderator.press.drawings import art, paint


def strew(image: Image.Image, marks: Sequence[Mark], cell: int) -> None:
    for mark in marks:
        drawn = sample(mark.drawing, mark.colour, cell)
        image.paste(drawn, (mark.square.column * cell, mark.square.row * cell), drawn)


@lru_cache(maxsize=64)
def sample(drawing: str, colour: str, cell: int) -> Image.Image:
    return paint(art("marks")[drawing]["shapes"], (UNITS, UNITS), cell / UNITS, colour)
