"""Units and barriers on a battle map, with their health and numbers."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from PIL import Image

from moderator.grid.picture import Barrier, Health, Side, Token
from moderator.press import tokens
from moderator.press.battle.tiles import UNITS
from moderator.press.drawings import Shape, known_as, paint, stamp
from moderator.press.frame import CREAM, NIGHT
from moderator.press.lettering import BOLD, font, legible, plate, write

SMALLEST = 12  # pixels; on smaller squares a monster is a dot, and a player overlaps their square

ROOMY = 36  # pixels; a smaller token shows its number alone
_HEALTHY, _HURT, _DYING = "#6fe06a", "#ffd23e", "#ff8570"
_CRACKS = (
    "M6.2 0.4 L4.8 2.6 L6 4 L4.4 6",
    "M0.5 3.4 L2.8 4.2 L4.4 6 L3.4 8 M6 4 L8 4.6 L9.5 3.4",
)


def units(image: Image.Image, standing: Sequence[Token], cell: int) -> None:
    for token in standing:
        x, y, span = _place(token, cell)
        if token.height and not token.fallen and span >= SMALLEST:
            stamp(image, wings(round(span * 1.5)), x, y - span // 8)
    for token in sorted(standing, key=lambda token: (not token.fallen, token.named, token.height)):
        x, y, span = _place(token, cell)
        if token.fallen:
            stamp(image, grave(token.side, max(6, round(span * 0.68))), x, y)
        elif span < SMALLEST:
            stamp(image, _dot(token.side, span + 2), x, y)
        else:
            stamp(image, face(token, span, token.number), x, y)


def details(image: Image.Image, standing: Sequence[Token], cell: int) -> None:
    """Health and numbers, which nothing may cover."""
    for token in standing:
        x, y, span = _place(token, cell)
        if token.fallen or span < SMALLEST:
            continue
        roomy = span >= ROOMY
        if token.health and (roomy or token.named or token.health.left < token.health.full):
            bar = _bar(token.health, round(span * 0.8), max(4, round(min(span, cell * 1.3) / 6)))
            stamp(image, bar, x, y + span // 2 - (bar.height // 2 if roomy else 0))
        size = round(min(span, cell * 1.2, 64) * 0.44)
        jut, top = cell // 12, y - span // 2  # any higher would hide a neighbour's health
        if token.number is not None and roomy:
            mark = plate(str(token.number), size, NIGHT, CREAM, NIGHT)
            image.paste(mark, (min(image.width, x + span // 2 + jut) - mark.width, top), mark)
        if token.height > 1 and roomy and token.number is None:
            mark = plate(f"↑{token.height}", round(size * 0.8), NIGHT, "#bfe9f5", NIGHT)
            image.paste(mark, (max(0, x - span // 2 - jut), top), mark)


def face(token: Token, span: int, number: int | None = None) -> Image.Image:
    """A token whose emblem is not in the art bears the first letter of its name."""
    width = round(span * 0.96)
    if token.icon:
        return tokens.portrait(token.side, token.icon, width)
    if number is not None and span < ROOMY:
        return _inscribed(token.side, str(number), span)
    if emblem := known_as("emblems", token.emblem):
        draw = tokens.standing if number is None or token.size > 1 else tokens.standing_aside
        return draw(token.side, emblem, width)
    return _inscribed(token.side, legible(token.name)[:1].upper(), width)


def grave(side: Side, width: int) -> Image.Image:
    return tokens.fallen(side, "skeleton", width)


@lru_cache(maxsize=16)
def wings(width: int) -> Image.Image:
    image = Image.new("RGBA", tokens.emblem("wings", width).size)
    edge = max(1, width // 40)
    for offset in ((-edge, 0), (edge, 0), (0, -edge), (0, edge)):
        image.alpha_composite(tokens.emblem("wings", width, NIGHT), offset)
    image.alpha_composite(tokens.emblem("wings", width))
    return image


def barriers(image: Image.Image, worn: Sequence[Barrier], cell: int) -> None:
    for barrier in worn:
        x, y = barrier.square
        mark = wear(barrier.health, cell)
        image.paste(mark, (x * cell, y * cell), mark)


@lru_cache(maxsize=256)
def wear(health: Health, cell: int) -> Image.Image:
    """Cracks, more of them below half, and what is left: as a number where that can be read."""
    hurt = health.left < health.full
    cracks = " ".join(_CRACKS[: hurt + (health.left * 2 <= health.full)])
    shapes: list[Shape] = [
        {"line": 0.95, "colour": CREAM, "path": cracks},
        {"line": 0.5, "colour": NIGHT, "path": cracks},
    ]
    image = paint(shapes, (UNITS, UNITS), cell / UNITS, NIGHT)
    if cell >= ROOMY:
        ink = _colour(health) if hurt else CREAM
        mark = plate(str(health.left), round(cell * 0.38), ink, NIGHT, NIGHT)
        image.alpha_composite(mark, (cell - mark.width, cell - mark.height))
    elif hurt:
        mark = _bar(health, round(cell * 0.8), max(3, cell // 6))
        image.alpha_composite(mark, ((cell - mark.width) // 2, cell - mark.height))
    return image


def _place(token: Token, cell: int) -> tuple[int, int, int]:
    span = token.size * cell
    x, y = token.square.column * cell + span // 2, token.square.row * cell + span // 2
    return x, y, max(span, SMALLEST if token.named else 0)


@lru_cache(maxsize=512)
def _inscribed(side: Side, text: str, width: int) -> Image.Image:
    image = tokens.badge(side, width).copy()
    type_ = font(BOLD, round(width * min(0.74, 1.5 / max(1, len(text)))))
    place = (image.width / 2, round(image.height / 2 + type_.size * 0.32))
    write(image, place, text, "white", type_, centred=True)
    return image


@lru_cache(maxsize=32)
def _dot(side: Side, width: int) -> Image.Image:
    image = Image.new("RGBA", (width, width), NIGHT)
    image.paste(side.colour, (1, 1, width - 1, width - 1))
    return image


def _colour(health: Health) -> str:
    if health.left * 2 > health.full:
        return _HEALTHY
    return _HURT if health.left * 4 > health.full else _DYING


def _bar(health: Health, width: int, height: int) -> Image.Image:
    """Full only at full health, and empty only at none."""
    rim = max(1, height // 5)
    room = width - 2 * rim
    filled = room if health.left >= health.full else ceil((room - 1) * health.left / health.full)
    image = Image.new("RGBA", (width, height), NIGHT)
    if filled > 0:
        image.paste(_colour(health), (rim, rim, rim + filled, height - rim))
    return image
