"""Turns a map made in Tiled into a text map. docs/maps.md says how a host labels its tiles."""

import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from pytiled_parser import (
    Layer,
    LayerGroup,
    ObjectLayer,
    OrderedPair,
    TiledMap,
    TileLayer,
    Tileset,
    tiled_object,
)

from moderator.engine.datafiles import suggestion
from moderator.grid.board import BadMap, Square
from moderator.grid.plans import Place, check_size
from moderator.grid.regions import spell_region
from moderator.grid.terrain import UNKNOWN, Terrains
from moderator.hosting.maps import tiled_files

_TILE = 0x0FFFFFFF  # the other bits say how a tile is turned
_PROPERTIES = ("class", "type", "tile", "symbol", "name")  # besides "terrain", if they name one
_PLAIN = ("open", "ground", "floor", "empty")  # what a host may call any game's plain ground


def as_text(file: Path, terrains: Terrains, places: Sequence[Place]) -> str:
    """Raises `BadMap`."""
    tiled = tiled_files.parse(file)
    if tiled.orientation != "orthogonal":
        raise BadMap(f"the map is {tiled.orientation}; only an orthogonal one has squares")
    with tiled_files.damage_explained():
        return _Reading(tiled, terrains, places).text()


class _Reading:
    def __init__(self, tiled: TiledMap, terrains: Terrains, places: Sequence[Place]) -> None:
        self._tiled, self._terrains = tiled, terrains
        self._places = {place.name: place for place in places}
        self._names = {
            _folded(word): one.name
            for one in terrains.values()
            for word in (one.symbol, one.name)
            if one is not UNKNOWN
        }
        self._layers = list(_shown(tiled.layers))
        painted = [at for layer in self._layers for at, _ in _tiles(layer, tiled)]
        if not painted:
            raise BadMap("the map is empty: no visible layer has a tile")
        self._corner, (self._width, self._height) = Square(0, 0), map(int, tiled.map_size)
        if tiled.infinite:
            columns, rows = zip(*painted, strict=True)
            self._corner = Square(min(columns), min(rows))
            self._width, self._height = max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
            check_size(self._width, self._height)
        self._ground: dict[Square, str] = {}
        self._marked: dict[str, list[Square]] = {}

    def text(self) -> str:
        for layer in self._layers:
            if isinstance(layer, TileLayer):
                self._paint(layer)
            elif isinstance(layer, ObjectLayer):
                for thing in layer.tiled_objects:
                    if thing.visible and not isinstance(thing, tiled_object.Text):
                        self._mark(thing, layer)
        terrains, plain = self._terrains, self._terrains.plain.name
        rows = [
            "".join(
                terrains[self._ground.get(Square(column, row), plain)].symbol
                for column in range(self._width)
            )
            for row in range(self._height)
        ]
        for name, squares in self._marked.items():
            for square in squares if self._places[name.split()[0]].stood_on else ():
                if not (terrain := terrains[self._ground.get(square, plain)]).bears():
                    problem = f"nobody can stand on this {name}, which is {terrain.name}"
                    raise BadMap(f"{_where(square)}: {problem}")
        listed = [f"{name}: {self._spelt(name)}" for name in self._marked]
        return "\n".join([*rows, *listed, ""])

    def _spelt(self, name: str) -> str:
        """Where units stand, the order of the squares may matter."""
        squares = self._marked[name]
        stood_on = self._places[name.split()[0]].stood_on
        return " ".join(map(str, squares)) if stood_on else spell_region(squares)

    def _paint(self, layer: TileLayer) -> None:
        self._check_shape(layer)
        meanings: dict[int, str] = {}
        for at, gid in _tiles(layer, self._tiled):
            square = at.offset(-self._corner.column, -self._corner.row)
            if not (0 <= square.column < self._width and 0 <= square.row < self._height):
                raise BadMap(f"layer {layer.name!r}: its offset moves tiles off the map")
            if gid not in meanings:
                meanings[gid] = self._meaning(self._words_of(gid), layer, square, "tile")
            self._put(meanings[gid], [square])

    def _check_shape(self, layer: TileLayer) -> None:
        rows = layer.data or []
        for number, row in enumerate(rows if len(rows) == self._height else [*rows, []]):
            if rows and (len(row) != self._width or number >= self._height):
                square = Square(min(len(row), self._width - 1), number)
                problem = f"its tiles do not fill the map's {self._width}×{self._height} squares"
                raise BadMap(f"layer {layer.name!r}, {_where(square)}: {problem}")

    def _mark(self, thing: tiled_object.TiledObject, layer: Layer) -> None:
        squares = self._covered(thing, layer)
        gid = getattr(thing, "gid", 0) & _TILE
        words = [thing.class_ or "", *self._words_of(gid), thing.name or ""]
        meaning = self._meaning(words, layer, squares[0], "object")
        if meaning in self._places and thing.name and _folded(thing.name) != meaning:
            meaning += " " + "".join(c for c in thing.name if c.isalnum() or c in " -")
        self._put(meaning.strip(), squares)

    def _covered(self, thing: tiled_object.TiledObject, layer: Layer) -> list[Square]:
        """The squares whose centres it covers, or else the one under its middle."""
        (x, y), (wide, high) = thing.coordinates, thing.size
        if isinstance(thing, tiled_object.Tile):
            tileset = self._tileset(thing.gid & _TILE)
            east, south = _anchor(tileset.alignment if tileset else None)
            x, y = x - east * wide, y - south * high
        shift, (across, down) = layer.offset, self._tiled.tile_size
        columns = _span((x + shift.x) / across - self._corner.column, wide / across)
        rows = _span((y + shift.y) / down - self._corner.row, high / down)
        what = f"layer {layer.name!r}, object {thing.id}"
        if thing.rotation or isinstance(thing, tiled_object.Polygon | tiled_object.Polyline):
            raise BadMap(f"{what}: use a point, a tile or an upright rectangle")
        squares = [
            Square(column, row)
            for row in range(max(rows.start, 0), min(rows.stop, self._height))
            for column in range(max(columns.start, 0), min(columns.stop, self._width))
        ]
        if not squares:
            raise BadMap(f"{what}: it is off the map")
        return squares

    def _put(self, meaning: str, squares: list[Square]) -> None:
        if meaning in self._terrains:
            self._ground |= dict.fromkeys(squares, meaning)
        else:
            self._marked.setdefault(meaning, []).extend(squares)

    def _tileset(self, gid: int) -> Tileset | None:
        tilesets = self._tiled.tilesets
        return tilesets.get(max((first for first in tilesets if first <= gid), default=0))

    def _words_of(self, gid: int) -> list[str]:
        """What a tile is called: by its property, by its class, and by its own image's name."""
        if (tileset := self._tileset(gid)) is None:
            return []
        number = gid - tileset.firstgid
        if (tile := (tileset.tiles or {}).get(number)) is None:
            return [f"tile {gid}"] if 0 < tileset.tile_count <= number else []
        given = {key.casefold(): str(value) for key, value in (tile.properties or {}).items()}
        hints = (given[key] for key in _PROPERTIES if self._known(given.get(key, "")))
        called = given.get("terrain") or tile.class_ or next(hints, "")
        if not called and tile.image and self._known(tile.image.stem):
            called = tile.image.stem
        return [called or ""]

    def _meaning(self, words: list[str], layer: Layer, square: Square, what: str) -> str:
        """The first word given decides, and for want of one the layer's class or name."""
        own = next(filter(None, words), "")
        if meaning := self._known(own or layer.class_ or layer.name):
            return meaning
        if _folded(own) in _PLAIN:
            return self._terrains.plain.name
        choices = [*dict.fromkeys(self._names.values()), *self._places]
        problem = (
            f"there is no terrain or place {own!r}; {suggestion(own, choices)}"
            if own
            else f"this {what} has no class; give it, or name its layer, one of: "
            f"{', '.join(choices)}; or hide the layer"
        )
        raise BadMap(f"layer {layer.name!r}, {_where(square)}: {problem}")

    def _known(self, word: str) -> str | None:
        folded = _folded(word)
        for name in (folded, folded.removesuffix("s")):
            if name in self._names:
                return self._names[name]
            if name.partition(" ")[0] in self._places:
                return name
        return None


def _shown(layers: Iterable[Layer], east: float = 0, south: float = 0) -> Iterator[Layer]:
    """From the bottom up, each with the offsets of its groups added to its own."""
    for layer in layers:
        layer.offset = OrderedPair(layer.offset.x + east, layer.offset.y + south)
        if layer.visible and isinstance(layer, LayerGroup):
            yield from _shown(layer.layers or (), *layer.offset)
        elif layer.visible:
            yield layer


def _tiles(layer: Layer, tiled: TiledMap) -> Iterator[tuple[Square, int]]:
    if not isinstance(layer, TileLayer):
        return
    east, south = (round(a / b) for a, b in zip(layer.offset, tiled.tile_size, strict=True))
    pieces: list[tuple[Any, Any]] = [(c.coordinates, c.data) for c in layer.chunks or ()]
    for (left, top), rows in pieces or [((0, 0), layer.data or [])]:
        for row, gids in enumerate(rows, int(top) + south):
            for column, gid in enumerate(gids, int(left) + east):
                if gid:
                    yield Square(column, row), gid & _TILE


def _anchor(alignment: str | None) -> tuple[float, float]:
    """The point by which Tiled places a tile as an object, as shares of its width and height."""
    at = "bottomleft" if alignment in (None, "unspecified") else str(alignment)
    return (
        0 if "left" in at else 1 if "right" in at else 0.5,
        0 if "top" in at else 1 if "bottom" in at else 0.5,
    )


def _span(start: float, length: float) -> range:
    middle = math.floor(start + length / 2)
    centres = range(math.ceil(start - 0.5), math.ceil(start + length - 0.5))
    return centres or range(middle, middle + 1)


def _folded(word: str) -> str:
    if len(word) == 1:  # a symbol
        return word
    return " ".join(word.casefold().replace("_", " ").replace("-", " ").split())


def _where(square: Square) -> str:
    return f"row {square.row + 1}, column {square.column + 1} ({square})"
