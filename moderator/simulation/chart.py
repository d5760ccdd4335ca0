"""The figures as a PNG, in the dress of the maps and as wide as a forum's column."""

from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw

from moderator.press.lettering import SANS, SERIF, fitted
from moderator.press.maps import WIDTH
from moderator.simulation.figures import Figures, Lengths, Share
from moderator.simulation.terminal import length_summary

_FINE = 3  # it is drawn this much larger and then shrunk, for smooth edges
_LEFT, _RIGHT = 32, WIDTH - 32
_HEADER, _HEADING, _ROW, _SCALE, _COLUMNS, _FOOTER = 112, 70, 38, 44, 170, 76
_BARS_FROM, _BARS_TO = 236, _RIGHT - 84

_NIGHT = "#110f17"
_GRID = "#2c2838"
_FAINT = "#a39db2"
_CREAM = "#fff6e0"
_GOLD = "#d2a552"
_BRONZE = "#a87a2c"
_SLATE = "#57516a"
_BLUE = "#4f82bb"


def render(figures: Figures, title: str, subtitle: str) -> bytes:
    lengths_at = _HEADER + _HEADING + _ROW * len(figures.sides) + _SCALE
    sheet = _Sheet(lengths_at + _HEADING + _COLUMNS + _FOOTER)
    sheet.text(WIDTH / 2, 42, title, _GOLD, 38, "mm", face=SERIF)
    sheet.text(WIDTH / 2, 80, subtitle, _CREAM, 19, "mm")
    _heading(sheet, _HEADER, "Who wins", "Whiskers show the 95% confidence interval.")
    _wins(sheet, _HEADER + _HEADING, figures.sides)
    _heading(sheet, lengths_at, "How long it takes", length_summary(figures.lengths))
    _lengths(sheet, lengths_at + _HEADING, figures.lengths)
    caveat = "Random players neither talk nor plan, and people do."
    sheet.text(WIDTH / 2, sheet.height - 24, caveat, _FAINT, 15, "mm")
    return sheet.png()


def _heading(sheet: "_Sheet", top: float, heading: str, note: str) -> None:
    sheet.box(_LEFT, top, _RIGHT, top + 1, _BRONZE)
    sheet.text(_LEFT, top + 40, heading, _GOLD, 25, "ls", face=SERIF)
    sheet.text(_RIGHT, top + 40, note, _FAINT, 15, "rs", room=480)


def _wins(sheet: "_Sheet", top: float, shares: list[Share]) -> None:
    tenths, bottom = ceil(max(share.high for share in shares) * 10), top + _ROW * len(shares)

    def across(rate: float) -> float:
        return _BARS_FROM + (_BARS_TO - _BARS_FROM) * rate * 10 / tenths

    for tenth in range(tenths + 1):
        x = across(tenth / 10)
        sheet.box(x - 0.5, top - 4, x + 0.5, bottom + 2, _GRID)
        sheet.text(x, bottom + 16, f"{tenth * 10}%", _FAINT, 14, "mm")
    for place, share in enumerate(shares):
        y, ink = top + _ROW * (place + 0.5), _CREAM if share.side else _FAINT
        name = f"{share.name} ×{share.seats}" if share.seats > 1 else share.name
        sheet.text(_BARS_FROM - 14, y, name, ink, 20, "rm", room=_BARS_FROM - 14 - _LEFT)
        sheet.box(_BARS_FROM, y - 12, across(share.rate), y + 12, _BRONZE if share.side else _SLATE)
        low, high = across(share.low), across(share.high)
        sheet.box(low, y - 0.75, high, y + 0.75, _CREAM)
        for x in (low, high):
            sheet.box(x - 0.75, y - 5, x + 0.75, y + 5, _CREAM)
        sheet.text(_RIGHT, y, f"{share.rate:.1%}", ink, 20, "rm")


def _lengths(sheet: "_Sheet", top: float, lengths: Lengths) -> None:
    bars, floor = lengths.bars(), top + _COLUMNS
    step = min((_RIGHT - _LEFT) / len(bars), 72)
    left = (WIDTH - step * len(bars)) / 2
    for place, (turns, games) in enumerate(bars.items()):
        x, height = left + step * (place + 0.5), (_COLUMNS - 16) * games / max(bars.values())
        if games:
            sheet.box(x - step * 0.42, floor - max(height, 1), x + step * 0.42, floor, _BLUE)
            sheet.text(x, floor - height - 6, f"{games:,}", _FAINT, 14, "ms", room=step - 2)
        sheet.text(x, floor + 16, turns, _CREAM, 16, "mm", room=step - 2)
    sheet.box(_LEFT, floor, _RIGHT, floor + 1, _SLATE)


class _Sheet:
    def __init__(self, height: int) -> None:
        self.height = height
        self._image = Image.new("RGB", (WIDTH * _FINE, height * _FINE), _NIGHT)
        self._pen = ImageDraw.Draw(self._image)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        if right > left:
            self._pen.rectangle([edge * _FINE for edge in (left, top, right, bottom)], colour)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        colour: str,
        size: int,
        anchor: str,
        *,
        face: str = SANS,
        room: float = _RIGHT - _LEFT,
    ) -> None:
        font = fitted(face, size * _FINE, [text], room * _FINE)
        self._pen.text((x * _FINE, y * _FINE), text, colour, font, anchor)

    def png(self) -> bytes:
        file = BytesIO()
        self._image.reduce(_FINE).save(file, "PNG")
        return file.getvalue()
