"""Type for maps, fitted to the room that it has."""

import unicodedata
from functools import cache, lru_cache

import font_source_sans_pro
import font_source_serif_pro
from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

# These packages' upright faces have Cyrillic; their italics do not.
SANS: str = font_source_sans_pro.font_files_ttf["SourceSansProSemibold"]
BOLD: str = font_source_sans_pro.font_files_ttf["SourceSansProBold"]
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


def legible(text: str, face: str = SANS) -> str:
    """On one line, with what the face lacks spelt in Latin letters rather than shown as boxes."""
    letters = (_printed(letter, face) for letter in unicodedata.normalize("NFC", text))
    return " ".join("".join(letters).split())


@lru_cache(maxsize=4096)
def _printed(letter: str, face: str) -> str:
    if letter.isspace():
        return " "
    if unicodedata.category(letter) in ("Cc", "Cf", "Mn", "Me"):
        return ""
    mask = font(face, 20).getmask
    return anyascii(letter) if bytes(mask(letter)) == bytes(mask("\uffff")) else letter


def shortened(face: str, size: int, text: str, room: float) -> str:
    """Cut in the middle if it is too long, since like names often differ only at the end."""
    measure, short = font(face, size).getlength, text
    kept = min(len(text), round(room))
    while kept > 1 and measure(short) > room:
        kept = min(kept - 1, int(kept * room / measure(short)) + 1)
        tail = kept // 4
        short = f"{text[: kept - tail].rstrip()}…{text[len(text) - tail :].lstrip()}"
    return short


@lru_cache(maxsize=512)
def plate(text: str, size: int, ink: str, ground: str, rim: str, face: str = BOLD) -> Image.Image:
    """A few words on a rounded plate, no larger than they need."""
    height, smooth = round(size * 1.12), 3
    width = max(height, round(font(face, size).getlength(text) + size * 0.42))
    image = Image.new("RGBA", (width * smooth, height * smooth))
    ImageDraw.Draw(image).rounded_rectangle(
        (0, 0, image.width - 1, image.height - 1),
        height * smooth * 0.36,
        ground,
        rim,
        max(1, round(size / 15)) * smooth,
    )
    image = image.reduce(smooth)
    place = (width / 2, round(height / 2 + size * 0.31))
    ImageDraw.Draw(image).text(place, text, ink, font(face, size), "ms")
    return image
