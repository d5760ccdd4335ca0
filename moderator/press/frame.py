"""What every map has round it: the night, the gold and the title."""

from PIL import Image, ImageDraw

from moderator.press.lettering import SANS, SERIF, fitted, legible, shortened

NIGHT = "#110f17"
GOLD = "#d2a552"
BRIGHT_GOLD = "#e8c477"
CREAM = "#fff6e0"

HEADER = 104  # pixels, at a scale of 1


def header(page: Image.Image, title: str, subtitle: str, scale: float = 1) -> None:
    pen, middle, room = ImageDraw.Draw(page), page.width // 2, page.width - 40 * scale
    title = shortened(SERIF, round(28 * scale), legible(title, SERIF), room)
    subtitle = shortened(SANS, round(19 * scale), legible(subtitle), room)
    face = fitted(SERIF, round(46 * scale), [title], room)
    pen.text((middle, round(52 * scale)), title, BRIGHT_GOLD, face, "ms")
    small = fitted(SANS, round(26 * scale), [subtitle], room)
    pen.text((middle, round(87 * scale)), subtitle, CREAM, small, "ms")
    inner, outer, y = face.getlength(title) / 2 + 28 * scale, room / 2, round(37 * scale)
    if inner < outer:
        for way in (-1, 1):
            pen.line((middle + way * inner, y, middle + way * outer, y), GOLD, 2)
            pen.regular_polygon((middle + way * inner, y + 0.5, 7 * scale), 4, 45, GOLD)
