"""Areas of effect: their notation, and the squares that they cover. See docs/areas.md."""

from moderator.grid.areas.aiming import BadAim, aim, in_range
from moderator.grid.areas.area import Anchor, Area, Shape, Type
from moderator.grid.areas.notation import parse
from moderator.grid.areas.shapes import Cover, cover
from moderator.grid.areas.tokens import BadArea

__all__ = [
    "Anchor",
    "Area",
    "BadAim",
    "BadArea",
    "Cover",
    "Shape",
    "Type",
    "aim",
    "cover",
    "in_range",
    "parse",
]
