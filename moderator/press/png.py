"""Packs a map into a PNG with a palette."""

from heapq import heappop, heapreplace, nlargest
from io import BytesIO
from itertools import repeat
from math import dist, inf
from typing import cast

from PIL import Image

_Counts = list[tuple[int, tuple[int, int, int]]]

_SQUEEZE = 1.07
_CANDIDATES = 800
_COMMONNESS = 0.5  # at 0 the palette would be an even spread, and at 1 all ground


def packed(page: Image.Image, colours: int, limit: int) -> bytes:
    """Squeezes harder, which is slow, only if that may bring it within the limit."""
    image = page.quantize(palette=_palette(page, colours), dither=Image.Dither.NONE)
    png = _saved(image, 6)
    return _saved(image, 8) if limit < len(png) < limit * _SQUEEZE else png


def _saved(image: Image.Image, effort: int) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=effort)
    return file.getvalue()


def _palette(page: Image.Image, colours: int) -> Image.Image:
    """Takes, again and again, the colour that is most missed: common, and unlike any taken.

    Pillow's own methods either blotch flat ground or dull a small flame.
    """
    sample = page.resize((page.width // 3, page.height // 3), Image.Resampling.NEAREST)
    counts = nlargest(_CANDIDATES, cast(_Counts, sample.getcolors(sample.width * sample.height)))
    # A colour is only ever missed less, so it is weighed again only when it comes to the top.
    ranked = enumerate(counts)
    missed = [(-inf, rank, 0, count**_COMMONNESS, colour) for rank, (count, colour) in ranked]
    chosen: list[tuple[int, int, int]] = []
    while missed and len(chosen) < colours:
        loss, rank, weighed_against, weight, colour = missed[0]
        if weighed_against == len(chosen):
            chosen.append(heappop(missed)[-1])
        else:
            gap = weight * min(map(dist, repeat(colour), chosen[weighed_against:]))
            heapreplace(missed, (max(loss, -gap), rank, len(chosen), weight, colour))
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in chosen for part in colour])
    return palette
