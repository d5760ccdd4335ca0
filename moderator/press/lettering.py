"""Type for maps, fitted to the room that it has."""

from functools import cache

import font_source_sans_pro
import font_source_serif_pro
from PIL import ImageFont

# These packages' upright faces have Cyrillic; their italics do not.
SANS: str = font_source_sans_pro.font_files_ttf["SourceSansProSemibold"]
SERIF: str = font_source_serif_pro.font_files_ttf["SourceSerifProBold"]

_SMALLEST = 8


@cache
def font(face: str, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so a map is the same on every machine.
    return ImageFont.truetype(face, size, layout_engine=ImageFont.Layout.BASIC)


def fitted(face: str, size: int, lines: list[str], room: float) -> ImageFont.FreeTypeFont:
    """The largest type, up to `size`, in which every line fits."""
    while size > _SMALLEST and any(font(face, size).getlength(line) > room for line in lines):
        size -= 1
    return font(face, size)


def wrapped(face: str, size: int, text: str, room: float) -> list[str]:
    """The text on one line if it fits, and otherwise on the two most even ones."""
    measure, words = font(face, size).getlength, text.split()
    if measure(text) <= room or len(words) < 2:
        return [text]
    breaks = ([" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words)))
    return min(breaks, key=lambda lines: max(map(measure, lines)))
