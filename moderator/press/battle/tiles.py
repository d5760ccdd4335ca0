"""The terrain of a battle map: a tile for each square, fitted to its neighbours."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from moderator.grid.board import Board
from moderator.grid.picture import DARKNESS
from moderator.press.battle.looks import Look, own
from moderator.press.battle.outlines import ALONE, AROUND, SURROUNDED, outline
from moderator.press.drawings import art, paint, shade

UNITS = 10  # across a square, in the art

_FIELD = (UNITS, UNITS)
_PATTERNED = 10  # pixels; a smaller square is one colour
_FITTED = 16  # pixels; a smaller square ignores its neighbours
_DUSK = "#1f2148"


class _Tile(NamedTuple):
    look: Look
    under: Look | None = None
    joins: tuple[bool, ...] = ALONE
    variants: int = 1
    turned: bool = False
    shadowed: bool = False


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
            tile = survey.tile(x, y) if cell >= _FITTED else _Tile(look_of[key], None, SURROUNDED)
            # Any scramble of the coordinates will do, so long as it is the same every round.
            variant = (x * 73_856_093 ^ y * 19_349_663) // 64 % tile.variants if varied else 0
            hidden = key != DARKNESS and (x, y) in unseen
            image.paste(_drawn(tile, variant, hidden, cell), (x * cell, y * cell))
    return image


def sample(look: Look, cell: int, *, unseen: bool = False) -> Image.Image:
    joins = ALONE if look.drawing["form"] == "block" else SURROUNDED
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
            around = [self._look_of[nine[4 + 3 * down + across]] for across, down in AROUND]
            self._met[nine] = self._fitted(self._look_of[nine[4]], around)
        return self._met[nine]

    def _fitted(self, look: Look, around: Sequence[Look]) -> _Tile:
        drawing = look.drawing
        if look.name == DARKNESS:
            return _Tile(look)
        joins, under = ALONE, None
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
        north, east, south, west = (
            other.name in look.drawing.get("spans", ()) for other in around[:4]
        )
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
        under = tile.under or own(drawing.get("on", "road"))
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
