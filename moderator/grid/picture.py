"""What a map shows, without how it is drawn.

Terrains, scenery, emblems and badges go by name; moderator/press/art/ holds their drawings. A
picture with a `Chart` is a battle map, on which every square counts; one without is a scene.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from moderator.grid.board import Board, Square
from moderator.grid.icons import Icon

DARKNESS = "darkness"  # stands on a picture's board for every square that is unexplored

AreaKind = Literal["struck", "floor", "cloud", "falling"]


class Health(NamedTuple):
    left: int
    full: int


@dataclass(frozen=True)
class Side:
    name: str
    colour: str  # "#rrggbb"
    badge: str  # the outline of its tokens, for readers who cannot tell the colours apart


@dataclass(frozen=True)
class Token:
    square: Square  # its top left
    name: str
    side: Side
    emblem: str
    size: int = 1  # squares across
    fallen: bool = False
    health: Health | None = None
    number: int | None = None  # written on the token
    named: bool = True  # its name stands beside it; otherwise the legend gives it, once for a kind
    height: int = 0  # above the ground
    icon: Icon | None = None  # in place of the emblem
    state: str = ""  # a word for the legend, such as "idle"

    @property
    def squares(self) -> list[Square]:
        column, row = self.square
        return [Square(column + x, row + y) for y in range(self.size) for x in range(self.size)]


@dataclass(frozen=True)
class Scenery:
    """Something that stands on the board and takes no part in the game."""

    square: Square  # its top left
    drawing: str
    colour: str = "#6b6670"  # for a drawing that bears its owner's
    emblem: str | None = None


@dataclass(frozen=True)
class Label:
    """A plaque, centred on a run of squares."""

    square: Square  # the leftmost
    width: int
    text: str


@dataclass(frozen=True)
class Ground:
    """A terrain of a battle map."""

    key: str  # as on the board
    name: str  # for the legend
    symbol: str = ""  # for the text map
    look: str = ""  # the tile to draw, if that is not named by `key`
    solid: bool = False  # a terrain with no tile of its own is then drawn as a block


@dataclass(frozen=True)
class Move:
    path: tuple[Square, ...]  # every square of it, with the first and the last
    side: Side
    size: int = 1  # of the unit, whose top left the path follows


@dataclass(frozen=True)
class Blow:
    """An attack on one square."""

    origin: Square
    target: Square


@dataclass(frozen=True)
class Area:
    """Squares that were struck last round, that bear a lasting effect, or that await one."""

    squares: frozenset[Square]
    name: str
    kind: AreaKind = "struck"
    element: str = ""  # gives its colour and pattern; if there is no such, `name` picks one
    rounds: int | None = None  # until it falls or fades


@dataclass(frozen=True)
class Barrier:
    """A door, wall or the like. What is left of it is written on it, with cracks if it is hurt."""

    square: Square
    health: Health


@dataclass(frozen=True)
class Mark:
    """Something small on a square. The legend lists the squares of each name."""

    square: Square
    name: str
    drawing: str
    colour: str = "#ffd76a"  # for a drawing that takes one


@dataclass(frozen=True)
class Captions:
    """The legend's own words."""

    move: str = "Last move"
    blow: str = "Attack"
    barrier: str = "Durability"
    lasts: str = "Rounds left"
    falls: str = "Rounds to impact"
    flying: str = "Flying"
    fallen: str = "Fallen"
    darkness: str = "Unexplored"
    unseen: str = "Out of sight"


@dataclass(frozen=True)
class Chart:
    grounds: tuple[Ground, ...] = ()
    unseen: frozenset[Square] = frozenset()  # drawn as remembered
    moves: tuple[Move, ...] = ()
    blows: tuple[Blow, ...] = ()
    areas: tuple[Area, ...] = ()
    barriers: tuple[Barrier, ...] = ()
    captions: Captions = Captions()
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class Picture:
    title: str
    subtitle: str
    board: Board
    tokens: tuple[Token, ...] = ()
    scenery: tuple[Scenery, ...] = ()
    labels: tuple[Label, ...] = ()
    legend: tuple[Side, ...] = ()
    chart: Chart | None = None
