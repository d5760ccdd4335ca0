"""Type for maps, fitted to the room that it has."""

import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

import font_source_sans_pro
import font_source_serif_pro
from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

# These packages' upright faces have Cyrillic; their italics do not.
SANS: str = font_source_sans_pro.font_files_ttf["SourceSansProSemibold"]
BOLD: str = font_source_sans_pro.font_files_ttf["SourceSansProBold"]
SERIF: str = font_source_serif_pro.font_files_ttf["SourceSerifProBold"]

_SMALLEST = 8
_COARSE, _FINE = (
    [round(value * steps / 255) * 255 // steps for value in range(256)] for steps in (2, 4)
)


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
    printed = [(c, _printed(c, face)) for c in unicodedata.normalize("NFC", text)]
    # Emoji round a name are ornament, and are spelt out only if there is nothing else.
    plain = "".join(new for old, new in printed if not (new != old and new.startswith(":")))
    return plain.strip() or "".join(new for _, new in printed).strip()


@lru_cache(maxsize=4096)
def _printed(letter: str, face: str) -> str:
    if letter.isspace():
        return " "
    if unicodedata.category(letter) in ("Cc", "Cf", "Mn", "Me"):
        return ""
    mask = font(face, 20).getmask
    return anyascii(letter) if bytes(mask(letter)) == bytes(mask("\uffff")) else letter


def shortened(face: str, size: int, text: str, room: float, *, keep_end: bool = False) -> str:
    """With an ellipsis if it is too long."""
    short, kept = text, len(text)
    while kept > 1 and (taken := length(short, font(face, size))) > max(0, room):
        kept = max(1, min(kept - 1, int(kept * room / taken) + 1))
        tail = kept // 3 if keep_end else 0
        short = f"{text[: kept - tail].rstrip()}…{text[len(text) - tail :].lstrip()}"
    return short


def length(text: str, face: ImageFont.FreeTypeFont) -> int:
    """As `write` sets it."""
    return sum(_glyph(letter, face).advance for letter in text)


def write(
    image: Image.Image,
    place: tuple[float, float],
    text: str,
    ink: str,
    face: ImageFont.FreeTypeFont,
    *,
    centred: bool = False,
) -> None:
    """From a point of the baseline. Letters are kept for reuse, and have few shades at their edges,
    so this is faster than Pillow's `text` and packs into fewer bytes.
    """
    x, y = round(place[0] - centred * length(text, face) / 2), round(place[1])
    for letter in text:
        glyph = _glyph(letter, face)
        image.paste(ink, (x + glyph.left, y + glyph.top), glyph.mask)
        x += glyph.advance


class _Glyph(NamedTuple):
    mask: Image.Image
    left: int
    top: int
    advance: int


@lru_cache(maxsize=4096)
def _glyph(letter: str, face: ImageFont.FreeTypeFont) -> _Glyph:
    left, top, right, bottom = map(round, face.getbbox(letter, anchor="ls"))
    mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(mask).text((-left, -top), letter, 255, face, "ls")
    shades = _COARSE if face.size >= 20 else _FINE
    return _Glyph(mask.point(shades), left, top, round(face.getlength(letter)))


@lru_cache(maxsize=512)
def plate(text: str, size: int, ink: str, ground: str, rim: str, face: str = BOLD) -> Image.Image:
    """A few words on a rounded plate, no larger than they need."""
    tall, wide = (0.96, 0.26) if text.isdigit() else (1.12, 0.42)  # figures have no tails
    height, smooth = round(size * tall), 3
    width = max(height, round(length(text, font(face, size)) + size * wide))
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
    write(image, place, text, ink, font(face, size), centred=True)
    return image
