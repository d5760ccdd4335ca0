"""Packs a map into a PNG with a palette."""

from io import BytesIO
from itertools import chain
from typing import cast

from PIL import Image

_Counts = list[tuple[int, tuple[int, int, int]]]


def packed(page: Image.Image, colours: int) -> bytes:
    file = BytesIO()
    page.quantize(palette=_palette(page, colours), dither=Image.Dither.NONE).save(file, "PNG")
    return file.getvalue()


def _palette(page: Image.Image, colours: int) -> Image.Image:
    """The commonest colours exactly, and a spread of the rest for edges and small things.

    Pillow's own methods do one or the other: they blotch flat ground, or dull a flame.
    """
    sample = page.resize((page.width // 3, page.height // 3), Image.Resampling.NEAREST)
    counts = sorted(cast(_Counts, sample.getcolors(sample.width * sample.height)), reverse=True)
    each_once = bytes(chain.from_iterable(colour for _, colour in counts))
    swatches = Image.frombytes("RGB", (len(counts), 1), each_once)
    spread = swatches.quantize(colours // 2, Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette([*each_once[: colours // 2 * 3], *spread])
    return palette
