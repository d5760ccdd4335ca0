"""What each kind of square allows, and a board that knows it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import compress

from moderator.grid.board import Board, Square


@dataclass(frozen=True)
class Terrain:
    name: str  # a key, for titles and drawings
    symbol: str  # its character in a text map
    enter: bool = True
    stop: bool = True
    see: bool = True  # through it; the square itself can always be seen
    shoot: bool = True  # through it
    spread: bool = True  # an area, through it
    fly: bool = False  # flyers may enter and stop, even if walkers may not
    cost: int = 1  # in movement points, to enter
    damage: int = 0  # on each entry
    durability: int = 0  # with any, it can be broken
    broken: str | None = None  # the terrain that it then becomes
    sturdy: bool = False  # a game may break it, but to an area it is a wall

    @classmethod
    def solid(
        cls, name: str, symbol: str, durability: int = 0, broken: str | None = None
    ) -> "Terrain":
        """A wall, or with durability a barrier, that lets nothing through."""
        return cls(
            name,
            symbol,
            enter=False,
            stop=False,
            see=False,
            shoot=False,
            spread=False,
            durability=durability,
            broken=broken,
        )

    @property
    def is_barrier(self) -> bool:
        """To an area: it is in the way, but a Blast may break it."""
        return bool(self.durability) and not (self.spread or self.sturdy)

    def bears(self, flying: bool = False) -> bool:
        """Whether a move may end on it."""
        return (self.enter and self.stop) or (flying and self.fly)


UNKNOWN = Terrain.solid("unknown", "?")
"""What a side knows of a square that it has never seen."""

EDGE = Terrain.solid("edge", " ")
"""What lies beyond the board."""

_RIM = Square(-1, -1)


class Terrains(Mapping[str, Terrain]):
    """A game's terrains, by name. The first is its plain open ground."""

    def __init__(self, terrains: Iterable[Terrain]) -> None:
        listed = [*terrains, UNKNOWN]
        self._named = {terrain.name: terrain for terrain in listed}
        self.symbols = {terrain.symbol: terrain.name for terrain in listed}
        self.plain = listed[0]
        for terrain in listed:
            self._check(terrain)

    def _check(self, terrain: Terrain) -> None:
        name, symbol = terrain.name, terrain.symbol
        if len(symbol) != 1 or symbol.isspace():
            raise ValueError(f"the symbol of {name!r} must be one character, not {symbol!r}")
        if self.symbols[symbol] != name:
            raise ValueError(f"{name!r} and {self.symbols[symbol]!r} share the symbol {symbol!r}")
        if not (1 <= terrain.cost <= 50 and 0 <= terrain.damage <= 250):
            raise ValueError(f"{name!r} needs a cost of 1 to 50, and a damage of 0 to 250")
        if terrain.broken is not None and terrain.broken not in self._named:
            raise ValueError(f"{name!r} breaks into {terrain.broken!r}, which is no terrain")

    def __getitem__(self, name: str) -> Terrain:
        return self._named[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._named)

    def __len__(self) -> int:
        return len(self._named)


class Ground:
    """A board with the meaning of its terrains. It never changes; `changed` makes another.

    For searches it is also laid out flat, a byte for each square, inside a rim of `EDGE`.
    """

    def __init__(self, board: Board, terrains: Terrains) -> None:
        self.board, self.terrains = board, terrains
        self.width, self.height = board.width, board.height
        self.last = Square(self.width - 1, self.height - 1)
        self.stride = self.width + 2
        self._kinds = (EDGE, *terrains.values())
        self._codes = {name: code for code, name in enumerate(terrains, 1)}
        self._layers: dict[bytes, bytes] = {}
        self._widened: dict[tuple[bytes, int, bool], bytes] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ground) and self.board == other.board

    def __hash__(self) -> int:
        return hash(self._tiles)

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def __getitem__(self, square: Square) -> Terrain:
        return self._kinds[self._tiles[self.index(square)]] if square in self else EDGE

    def stops_sight(self, square: Square) -> bool:
        return not self[square].see

    def stops_shots(self, square: Square) -> bool:
        return not self[square].shoot

    def stops_spread(self, square: Square) -> bool:
        return not self[square].spread

    def changed(self, terrains: Mapping[Square, str]) -> "Ground":
        ground, tiles = Ground(self.board.changed(terrains), self.terrains), bytearray(self._tiles)
        for square, name in terrains.items():
            tiles[self.index(square)] = self._codes[name]
        ground._tiles = bytes(tiles)
        return ground

    @cached_property
    def hopeful(self) -> "Ground":
        """As it would be if all that is `UNKNOWN` proved to be plain ground."""
        unknown, plain = UNKNOWN.name, self.terrains.plain.name
        if self._codes[unknown] not in self._tiles:
            return self
        rows = (
            tuple(plain if name == unknown else name for name in row) for row in self.board.rows
        )
        return Ground(Board(tuple(rows)), self.terrains)

    def text(self) -> list[str]:
        """The rows, as a text map has them."""
        flat = "".join([self._kinds[code].symbol for code in self._tiles])
        starts = (self.index(Square(0, row)) for row in range(self.height))
        return [flat[start : start + self.width] for start in starts]

    def index(self, square: Square) -> int:
        """The place of a square of the board in a `layer`."""
        return (square[1] + 1) * self.stride + square[0] + 1

    def square(self, index: int) -> Square:
        row, column = divmod(index, self.stride)
        return Square(column - 1, row - 1)

    def squares(self, layer: bytes) -> set[Square]:
        """Those whose answer is not 0."""
        found = set(compress(_squares(self.width, self.height), layer))
        found.discard(_RIM)
        return found

    def layer(self, question: Callable[[Terrain], int]) -> bytes:
        """Every square's answer, from 0 to 255."""
        answers = bytes(map(question, self._kinds))
        if answers not in self._layers:
            self._layers[answers] = self._tiles.translate(answers.ljust(256, b"\0"))
        return self._layers[answers]

    def widened(self, layer: bytes, size: int, all_of: bool) -> bytes:
        """A layer for a body `size` across, by its top left: the greatest answer under it.

        With `all_of`, one 0 under the body makes the answer 0.
        """
        key = (layer, size, all_of)
        if key not in self._widened:
            shifts = [south * self.stride + east for south in range(size) for east in range(size)]
            under = zip(*(layer[shift:] + bytes(shift) for shift in shifts), strict=False)
            answers = bytes([0 if all_of and 0 in body else max(body) for body in under])
            self._widened[key] = answers
        return self._widened[key]

    @cached_property
    def _tiles(self) -> bytes:
        rim = bytes(self.stride + 1)
        rows = (bytes(map(self._codes.__getitem__, row)) for row in self.board.rows)
        return rim + b"\0\0".join(rows) + rim


@lru_cache(maxsize=4)
def _squares(width: int, height: int) -> list[Square]:
    """As a layer has them."""
    return [
        Square(column, row) if 0 <= column < width and 0 <= row < height else _RIM
        for row in range(-1, height + 1)
        for column in range(-1, width + 1)
    ]
