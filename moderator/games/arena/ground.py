"""What an arena is made of, and how distance is counted in it."""

from moderator.grid.board import Board, Square, reading_order
from moderator.grid.geometry import Geometry, Metric
from moderator.grid.plans import Place
from moderator.grid.terrain import Terrain, Terrains

DAIS, GATE = "dais", "gate"
BARE = ("sand", "rubble")  # where a barrier may be raised

TERRAINS = Terrains(
    [
        Terrain("sand", "."),
        Terrain(DAIS, "*"),
        Terrain(GATE, "="),
        Terrain("rubble", ","),
        Terrain("lava", "^", damage=5),
        Terrain.solid("wall", "#"),
        Terrain.solid("barrier", "|", 8, "rubble"),
        Terrain.solid("crate", "x", 4, "rubble"),
        Terrain.solid("door", "+", 10, "rubble"),
    ]
)

GEOMETRY = Geometry(*[Metric.CHEBYSHEV] * 4)

TEAMS = ("red", "blue")
PLACES = tuple(Place(team, team[0], needed=1) for team in TEAMS)


def daises(board: Board) -> list[list[Square]]:
    """Squares that touch make one dais. In reading order."""
    left, found = {square for square in board if board[square] == DAIS}, []
    while left:
        dais = [min(left, key=reading_order)]
        left.remove(dais[0])
        for square in dais:
            touching = left.intersection(GEOMETRY.adjacency.neighbours(square))
            dais += touching
            left -= touching
        found.append(sorted(dais, key=reading_order))
    return found


def remoteness(board: Board, square: Square) -> tuple[int, ...]:
    """A key that sorts squares from the middle outward."""
    across, down = 2 * square.column - board.width + 1, 2 * square.row - board.height + 1
    return across * across + down * down, *reading_order(square)
