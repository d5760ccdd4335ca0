"""Tokens: an emblem on its side's badge, or on a gravestone. Each is centred in its image."""

from functools import cache, lru_cache

from PIL import Image, ImageColor

from moderator.grid.icons import Icon
from moderator.grid.picture import Side
from moderator.press.drawings import art, paint

_FIELD = (100, 100)
_INK = "#fff6e0"
_CHISELLED = "#2f3536"


@cache
def badge(side: Side, width: int) -> Image.Image:
    return _drawn("badges", side.badge, side.colour, width)


@cache
def emblem(name: str, width: int, ink: str = _INK) -> Image.Image:
    return _drawn("emblems", name, ink, width)


@cache
def standing(side: Side, device: str, width: int) -> Image.Image:
    image = badge(side, width).copy()
    _centre(image, emblem(device, round(width * 0.62)), 0, 0)
    return image


@cache
def standing_aside(side: Side, device: str, width: int) -> Image.Image:
    """With room at the top right for a number."""
    image = badge(side, width).copy()
    _centre(image, emblem(device, round(width * 0.54)), -width // 14, width // 14)
    return image


@lru_cache(maxsize=64)
def portrait(side: Side, icon: Icon, width: int) -> Image.Image:
    """A player's own icon, on the badge that tells its side."""
    figure = Image.new("RGBA", icon.size)
    for x, y, colour in icon.pixels():
        figure.putpixel((x, y), ImageColor.getrgb(colour))
    scale = width / max(icon.size)
    # Whole multiples keep its pixels square and sharp.
    scale, smoothing = (int(scale), "NEAREST") if scale >= 1 else (scale, "BOX")
    across, down = (max(1, round(length * scale)) for length in icon.size)
    image = badge(side, width).copy()
    _centre(image, figure.resize((across, down), Image.Resampling[smoothing]), 0, 0)
    return image


@cache
def fallen(side: Side, device: str, width: int) -> Image.Image:
    image = _drawn("badges", "gravestone", side.colour, width)
    _centre(image, emblem(device, round(width * 0.54), _CHISELLED), 0, -width // 20)
    _centre(image, badge(side, round(width * 0.38)), round(width * 0.4), round(width * 0.32))
    return image


def _drawn(sheet: str, name: str, tint: str, width: int) -> Image.Image:
    return paint(art(sheet)[name], _FIELD, width / _FIELD[0], tint, bleed=width // 6)


def _centre(image: Image.Image, mark: Image.Image, across: int, down: int) -> None:
    left, top = (image.width - mark.width) // 2, (image.height - mark.height) // 2
    image.alpha_composite(mark, (left + across, top + down))
