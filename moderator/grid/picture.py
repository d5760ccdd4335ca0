"""What a map shows, without how it is drawn.

Terrains, scenery, emblems and badges go by name; moderator/press/art/ holds their drawings.
"""

from dataclasses import dataclass

from moderator.grid.board import Board, Square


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
class Picture:
    title: str
    subtitle: str
    board: Board
    tokens: tuple[Token, ...] = ()
    scenery: tuple[Scenery, ...] = ()
    labels: tuple[Label, ...] = ()
    legend: tuple[Side, ...] = ()
