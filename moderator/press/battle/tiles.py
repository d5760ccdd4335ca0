"""The terrain of a battle map: a tile for each square, fitted to its neighbours."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from zlib import crc32

from PIL import Image, ImageDraw

from moderator.grid.board import Board
from moderator.grid.picture import DARKNESS, Ground
from moderator.press.drawings import art, known_as, paint, shade

UNITS = 10  # across a square, in the art

_FIELD = (UNITS, UNITS)
_PATTERNED = 10  # pixels; a smaller square is one colour
_FITTED = 16  # pixels; a smaller square ignores its neighbours
_DUSK = "#1f2148"
# North, east, south and west, and then the corner that follows each of them clockwise.
_AROUND = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
_ALONE, _SURROUNDED = (False,) * 8, (True,) * 8


class Look(NamedTuple):
    """A tile of the art, and the colour that it is in."""

    name: str
    colour: str

    @property
    def drawing(self) -> dict[str, Any]:
        drawing: dict[str, Any] = art("tiles").get(self.name) or art("spares")["tiles"][self.name]
        return drawing


class _Tile(NamedTuple):
    look: Look
    under: Look | None = None
    joins: tuple[bool, ...] = _ALONE
    variants: int = 1
    turned: bool = False
    shadowed: bool = False


def looks(grounds: Sequence[Ground]) -> dict[str, Look]:
    """A terrain with no tile, or whose tile is taken, gets a spare, chosen by its key.

    So it keeps its look from round to round, unless it must make way for another.
    """
    found: dict[str, Look] = {}
    for ground in grounds:
        name = known_as("tiles", ground.look or ground.key)
        if name and (ground.look or _own(name) not in found.values()):
            found[ground.key] = _own(name)
        else:
            taken = {look.name for look in found.values()}
            spares = _spares(ground)
            found[ground.key] = next((s for s in spares if s.name not in taken), spares[0])
    return found


def _own(name: str) -> Look:
    return Look(name, art("tiles")[name]["colour"])


def _spares(ground: Ground) -> list[Look]:
    form, lot = "block" if ground.solid else "patch", crc32(ground.key.encode())
    names = [name for name, tile in art("spares")["tiles"].items() if tile["form"] == form]
    spares = list(map(Look, names, art("spares")["colours"][form]))
    return spares[lot % len(spares) :] + spares[: lot % len(spares)]


def terrain(
    board: Board,
    look_of: Mapping[str, Look],
    unseen: frozenset[tuple[int, int]],
    cell: int,
    *,
    varied: bool,
) -> Image.Image:
    """Without `varied`, like squares are drawn alike, which packs into fewer bytes."""
    image = Image.new("RGB", (board.width * cell, board.height * cell))
    survey = _Survey(board, look_of)
    for y, row in enumerate(board.rows):
        for x, key in enumerate(row):
            tile = survey.tile(x, y) if cell >= _FITTED else _Tile(look_of[key], None, _SURROUNDED)
            # Any scramble of the coordinates will do, so long as it is the same every round.
            variant = (x * 73_856_093 ^ y * 19_349_663) // 64 % tile.variants if varied else 0
            hidden = key != DARKNESS and (x, y) in unseen
            image.paste(_drawn(tile, variant, hidden, cell), (x * cell, y * cell))
    return image


def sample(look: Look, cell: int, *, unseen: bool = False) -> Image.Image:
    joins = _ALONE if look.drawing["form"] == "block" else _SURROUNDED
    return _drawn(_Tile(look, joins=joins), 0, unseen, cell)


class _Survey:
    """Works out how each square meets its neighbours."""

    def __init__(self, board: Board, look_of: Mapping[str, Look]) -> None:
        rows = [(row[0], *row, row[-1]) for row in board.rows]
        self._rows = [rows[0], *rows, rows[-1]]  # the edge squares carry on beyond the edge
        self._look_of = look_of
        self._blocks = {look for look in look_of.values() if look.drawing["form"] == "block"}
        self._beds = {look for look in look_of.values() if "bed" in look.drawing}
        self._met: dict[tuple[str, ...], _Tile] = {}

    def tile(self, x: int, y: int) -> _Tile:
        above, level, below = self._rows[y : y + 3]
        nine = above[x : x + 3] + level[x : x + 3] + below[x : x + 3]
        if nine not in self._met:
            around = [self._look_of[nine[4 + 3 * down + across]] for across, down in _AROUND]
            self._met[nine] = self._fitted(self._look_of[nine[4]], around)
        return self._met[nine]

    def _fitted(self, look: Look, around: Sequence[Look]) -> _Tile:
        drawing = look.drawing
        if look.name == DARKNESS:
            return _Tile(look)
        joins, under = _ALONE, None
        if "edge" in drawing:
            joins = tuple(self._joins(look, other) for other in around)
            joins = (
                *joins[:4],
                *(joins[n + 4] and joins[n] and joins[(n + 1) % 4] for n in range(4)),
            )
        if drawing["form"] in ("patch", "thing") and not all(joins):
            beds = [other for other in around[:4] if other in self._beds and other != look]
            under = max(beds, key=beds.count, default=None)
        return _Tile(
            look,
            under,
            joins,
            len(drawing.get("variants", [()])),
            "turns" in drawing and self._runs_down(look, around),
            around[0] in self._blocks and look not in self._blocks and "walled" not in drawing,
        )

    def _joins(self, look: Look, other: Look) -> bool:
        if other == look or other.name == DARKNESS:
            return True
        if look in self._blocks:
            return False
        # Grass runs up to a wall or under a wood, and ends only at other open ground.
        return look in self._beds and other not in self._beds

    def _runs_down(self, look: Look, around: Sequence[Look]) -> bool:
        north, east, south, west = (other.name == look.drawing.get("spans") for other in around[:4])
        if north or east or south or west:
            return east + west > north + south
        pulls = [2 * (other == look) + (other in self._blocks) for other in around[:4]]
        return pulls[0] + pulls[2] > pulls[1] + pulls[3]


@lru_cache(maxsize=4096)
def _drawn(tile: _Tile, variant: int, unseen: bool, cell: int) -> Image.Image:
    look, drawing = tile.look, tile.look.drawing
    if cell < _PATTERNED:
        image = Image.new("RGB", (cell, cell), look.colour)
    else:
        top = _surface(look, variant, cell)
        top = top.transpose(Image.Transpose.TRANSPOSE) if tile.turned else top
        under = tile.under or _own(drawing.get("on", "road"))
        image = Image.new("RGB", (cell, cell), under.colour)
        if "edge" in drawing:
            _lay_edged(image, top, tile)
        else:
            image.paste(top, mask=top)
    if tile.shadowed:
        image.paste("black", (0, 0), Image.new("L", (cell, cell // 6), 56))
    if unseen:
        image.paste(_DUSK, mask=_veil(cell))
    if cell >= _PATTERNED:
        image.paste(
            "white" if look.name == DARKNESS else "black", mask=_ruling(cell, look.name == DARKNESS)
        )
    return image


def _lay_edged(image: Image.Image, top: Image.Image, tile: _Tile) -> None:
    cell, drawing = image.width, tile.look.drawing
    block = drawing["form"] == "block"
    if block and not tile.joins[2]:
        top = Image.alpha_composite(top, _face(tile.look, cell))
    radius, line = 0 if block else cell * 0.32, max(1, round(cell / 22))
    image.paste(shade(drawing["edge"], tile.look.colour), mask=outline(tile.joins, cell, radius, 0))
    image.paste(top, mask=outline(tile.joins, cell, radius, line))


@lru_cache(maxsize=1024)
def outline(joins: tuple[bool, ...], cell: int, radius: float, inset: int) -> Image.Image:
    """The mask of one square of a region, drawn in by `inset` wherever the region ends.

    `joins` tells which neighbours are of the region, in the order of `_AROUND`.
    """
    smooth = 3 if radius else 1
    side, gap = cell * smooth, inset * smooth
    north, east, south, west = (-side if joined else gap for joined in joins[:4])
    mask = Image.new("L", (side, side))
    pen = ImageDraw.Draw(mask)
    box = (west, north, side - 1 - east, side - 1 - south)
    pen.rounded_rectangle(box, max(0, round(radius * smooth - gap)), 255)
    for (across, down), joined in zip(_AROUND[4:], joins[4:], strict=True):
        if gap and not joined:
            x, y = (side - gap) * (across > 0), (side - gap) * (down > 0)
            pen.rectangle((x, y, x + gap - 1, y + gap - 1), 0)
    return mask.reduce(smooth)


def joins_within(region: frozenset[tuple[int, int]], x: int, y: int) -> tuple[bool, ...]:
    return tuple((x + across, y + down) in region for across, down in _AROUND)


@lru_cache(maxsize=512)
def _surface(look: Look, variant: int, cell: int) -> Image.Image:
    drawing = look.drawing
    shapes = [*drawing.get("shapes", ()), *drawing.get("variants", [()])[variant]]
    ground = "#00000000" if drawing["form"] == "thing" else look.colour
    return paint(shapes, _FIELD, cell / UNITS, look.colour, ground=ground)


@lru_cache(maxsize=32)
def _face(look: Look, cell: int) -> Image.Image:
    shapes = look.drawing.get("face") or art("spares")["face"]
    return paint(shapes, _FIELD, cell / UNITS, look.colour)


@lru_cache(maxsize=16)
def _veil(cell: int) -> Image.Image:
    """Dark, and hatched so that a dim road is not taken for bright grass."""
    mask = Image.new("L", (cell, cell), 128)
    if cell >= _FITTED:
        for start in range(0, 2 * cell, -(-cell // 3)):
            ImageDraw.Draw(mask).line((start, 0, 0, start), 156, max(1, cell // 24))
    return mask


@lru_cache(maxsize=32)
def _ruling(cell: int, faint: bool) -> Image.Image:
    mask = Image.new("L", (cell, cell), 16 if faint else 38)
    mask.paste(0, (1, 1, cell, cell))
    return mask
