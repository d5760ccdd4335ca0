"""An icon from a file that a host gives."""

from io import BytesIO
from string import ascii_letters, digits

from PIL import Image, PngImagePlugin

from moderator.engine.orders import Illegal, Unreadable
from moderator.grid.icons import CLEAR, Icon
from moderator.reading.icons import checked_width, find

_MARKS = ascii_letters + digits
_PNG = b"\x89PNG"
_HALF_OPAQUE = 128


def from_file(content: bytes) -> Icon | None:
    """A PNG, or the same letters as in a message."""
    if content.startswith(_PNG):
        return _from_png(content)
    text = content.decode("utf-8-sig", errors="replace")
    drawing = find(text) or find(f"icon\n{text}")
    if drawing is None or drawing.rest:
        raise Unreadable("file")
    return drawing.icon()


def _from_png(content: bytes) -> Icon:
    try:
        opened = PngImagePlugin.PngImageFile(BytesIO(content))
        width = checked_width(*opened.size)  # before a pixel is unpacked
        image = opened.convert("RGBA")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise Unreadable("file") from None
    few = image.convert("RGB").quantize(len(_MARKS), dither=Image.Dither.NONE).convert("RGB")
    rgb, pixels = few.tobytes(), ""
    marks: dict[str, str] = {}
    for place, alpha in enumerate(image.getchannel("A").tobytes()):
        colour = f"#{rgb[3 * place : 3 * place + 3].hex()}"
        if alpha >= _HALF_OPAQUE and colour not in marks:
            marks[colour] = _MARKS[len(marks)]
        pixels += marks[colour] if alpha >= _HALF_OPAQUE else CLEAR
    if not marks:
        raise Illegal("blank")
    rows = tuple(pixels[start : start + width] for start in range(0, len(pixels), width))
    return Icon(rows, tuple(sorted((mark, colour) for colour, mark in marks.items())))
