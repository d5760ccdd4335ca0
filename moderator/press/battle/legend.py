"""The legend of a battle map: each side's units, then the marks and terrains that are shown."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw

from moderator.grid.picture import DARKNESS, Chart, Picture, Token
from moderator.press import roll
from moderator.press.battle import areas, marks, pieces, tiles, trails
from moderator.press.battle.looks import Look
from moderator.press.drawings import shade, stamp
from moderator.press.frame import BRIGHT_GOLD, CREAM, NIGHT
from moderator.press.lettering import SANS, SERIF, font, legible, length, shortened, write

_MOST = 90  # entries in all; beyond that the longest sections are cut, and the rest counted
_MOST_SIDES = 12
_MOST_SQUARES = 4
_LONGEST_NUMBERS = 40  # characters
_RAGGED = 0.4  # of a line, which is what an entry that spans columns is thought to cost
_RULE = "#4a3f33"
_NOTE = "#b9b2c9"


class Entry(NamedTuple):
    icon: Image.Image | None
    name: str
    note: str = ""


class Section(NamedTuple):
    entries: list[Entry]
    heading: str = ""
    colour: str = BRIGHT_GOLD


def sections(picture: Picture, chart: Chart, looks: Mapping[str, Look], size: int) -> list[Section]:
    """`size` is that of the type."""
    icon = _icon(size)
    found = [
        Section(list(_units(tokens, icon)), side.name, shade("light", side.colour))
        for side, tokens in list(roll.sides(picture).items())[:_MOST_SIDES]
    ]
    terrains = [
        Entry(tiles.sample(looks[ground.key], icon), ground.name)
        for ground in roll.grounds(picture, chart)
    ]
    remembered = Counter(picture.board[square] for square in chart.unseen)
    del remembered[DARKNESS]
    if remembered:
        look = looks[max(sorted(remembered), key=remembered.__getitem__)]
        terrains.append(Entry(tiles.sample(look, icon, unseen=True), chart.captions.unseen))
    found += [Section(list(_marks(picture, chart, icon))), Section(terrains)]
    most = max(len(section.entries) for section in found)
    while sum(min(most, len(section.entries)) for section in found) > _MOST:
        most -= 1
    return [_cut(section, most) for section in found if section.entries]


def _cut(section: Section, most: int) -> Section:
    if len(section.entries) <= most:
        return section
    rest = Entry(None, "", f"+{len(section.entries) - most + 1}")
    return section._replace(entries=[*section.entries[: most - 1], rest])


def drawn(parts: Sequence[Section], width: int, size: int) -> Image.Image:
    pitch, edge = round(size * 1.62), round(size * 0.7)
    laid = [(part, list(_laid_out(part.entries, width - 2 * edge, size))) for part in parts]
    height = sum(_lead(part, size) + (cells[-1][1] + 1) * pitch for part, cells in laid)
    image = Image.new("RGB", (width, height + edge), NIGHT)
    y = 0
    for part, cells in laid:
        _rule(image, part, edge, y + _lead(part, size) // 2, size)
        y += _lead(part, size)
        for x, line, room, entry in cells:
            _entry(image, entry, edge + x, y + line * pitch + pitch // 2, room, size)
        y += (cells[-1][1] + 1) * pitch
    return image


def _units(tokens: Sequence[Token], icon: int) -> Iterator[Entry]:
    for token in tokens:
        if token.named and token.fallen:
            yield Entry(pieces.grave(token.side, round(icon * 0.8)), token.name, str(token.square))
        elif token.named:
            health = f" · {token.health.left}/{token.health.full}" if token.health else ""
            height = f" ↑{token.height}" if token.height else ""
            state = f" · {token.state}" if token.state else ""
            note = f"{token.square}{height}{health}{state}"
            yield Entry(pieces.face(token, icon), token.name, note)
    for kind in roll.kinds(token for token in tokens if not token.named and not token.fallen):
        numbers = roll.spans(token.number for token in kind if token.number is not None)
        note = numbers if 0 < len(numbers) <= _LONGEST_NUMBERS else f"×{len(kind)}"
        note += f" · {kind[0].state}" if kind[0].state else ""
        yield Entry(pieces.face(kind[0], icon), kind[0].name, note)


def _marks(picture: Picture, chart: Chart, icon: int) -> Iterator[Entry]:
    words = chart.captions
    for kind, squares in roll.marked(chart):
        note = ", ".join(squares) if len(squares) <= _MOST_SQUARES else f"×{len(squares)}"
        yield Entry(marks.sample(kind.drawing, kind.colour, icon), kind.name, note)
    styles = areas.styles(chart.areas)
    for (name, _), style in styles.items():
        yield Entry(areas.sample(style, icon), name)
    timed = {a.kind == "falling": a for a in chart.areas if a.rounds is not None and a.squares}
    for falling, area in timed.items():
        mark = areas.timer(styles[area.name, area.kind], area.rounds or 0, round(icon * 1.1))
        yield Entry(mark, words.falls if falling else words.lasts)
    if chart.moves:
        yield Entry(trails.arrow(chart.moves[0].side.colour, round(icon * 1.45)), words.move)
    if chart.blows:
        yield Entry(trails.spark(round(icon * 0.8)), words.blow)
    if chart.barriers:
        worst = min((b.health for b in chart.barriers), key=lambda h: h.left - h.full)
        mark = pieces.wear(worst, max(icon, pieces.ROOMY))
        swatch = Image.new("RGBA", mark.size, "#85889c")
        yield Entry(Image.alpha_composite(swatch, mark).resize((icon, icon)), words.barrier)
    if any(token.height and not token.fallen for token in picture.tokens):
        yield Entry(pieces.wings(icon), words.flying)
    if fallen := [token for token in picture.tokens if token.fallen and not token.named]:
        yield Entry(pieces.grave(fallen[0].side, round(icon * 0.8)), words.fallen)


def _icon(size: int) -> int:
    return round(size * 1.4)


def _indent(size: int) -> int:
    return _icon(size) + round(size * 0.35)


def _lead(part: Section, size: int) -> int:
    return round(size * (1.5 if part.heading else 0.7))


def _laid_out(entries: list[Entry], width: int, size: int) -> Iterator[tuple[int, int, int, Entry]]:
    """Each entry's left, line and room, in the columns that are shortest and tidiest."""
    face = font(SANS, size)
    entries = [
        Entry(icon, shortened(SANS, size, legible(name), size * 11, keep_end=True), note)
        for icon, name, note in entries
    ]
    needs = [
        _indent(size) + length(f"{e.name}  {e.note}".strip(), face) + size / 2 for e in entries
    ]

    def flowed(columns: int) -> list[tuple[int, int, int]]:
        column, cells, at = width // columns, [], 0
        for need in needs:
            span = min(columns, ceil(need / column))
            if at % columns + span > columns:
                at += -at % columns
            cells.append((at % columns * column, at // columns, span * column))
            at += span
        return cells

    def untidiness(cells: list[tuple[int, int, int]]) -> float:
        return cells[-1][1] + _RAGGED * sum(room > min(c[2] for c in cells) for _, _, room in cells)

    best = min(map(flowed, (3, 4, 2, 5)), key=untidiness)
    return ((*cell, entry) for cell, entry in zip(best, entries, strict=True))


def _rule(image: Image.Image, part: Section, edge: int, y: int, size: int) -> None:
    pen, face, start = ImageDraw.Draw(image), font(SERIF, size), edge
    if heading := shortened(SERIF, size, legible(part.heading, SERIF), image.width * 0.8):
        write(image, (edge, y + size // 3), heading, part.colour, face)
        start += length(heading, face) + size // 2
    pen.line((start, y, image.width - edge, y), _RULE, 2)


def _entry(image: Image.Image, entry: Entry, x: int, y: int, room: int, size: int) -> None:
    face, base = font(SANS, size), y + size // 3
    if entry.icon:
        stamp(image, entry.icon.convert("RGBA"), x + _icon(size) // 2, y)
    write(image, (x + _indent(size), base), entry.name, CREAM, face)
    used = _indent(size) + length(f"{entry.name}  ", face)
    write(image, (x + used, base), shortened(SANS, size, entry.note, room - used), _NOTE, face)
