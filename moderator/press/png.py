"""Packs a map into a PNG with a palette."""

from heapq import nlargest
from io import BytesIO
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
    import numpy  # which most commands can do without

    sample = page.resize((page.width // 3, page.height // 3), Image.Resampling.NEAREST)
    counts = nlargest(_CANDIDATES, cast(_Counts, sample.getcolors(sample.width * sample.height)))
    weights = numpy.array([count for count, _ in counts], float) ** _COMMONNESS
    candidates = numpy.array([colour for _, colour in counts], float)
    squares = (candidates**2).sum(axis=1)
    missed, place, chosen = numpy.full(len(counts), numpy.inf), 0, []
    for _ in range(min(colours, len(counts))):
        chosen.append(counts[place][1])
        gaps = numpy.sqrt(squares + squares[place] - 2 * (candidates @ candidates[place]))
        place = int(numpy.minimum(missed, weights * gaps, out=missed).argmax())
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in chosen for part in colour])
    return palette
