"""Small maps for the tests of the grid."""

import os

from hypothesis import strategies as st

from moderator.grid.board import Square
from moderator.grid.geometry import Geometry, Metric
from moderator.grid.plans import read_plan
from moderator.grid.regions import read_region
from moderator.grid.terrain import Terrain, Terrains

DEPTH = int(os.environ.get("MOD_TEST_DEPTH", "1"))

TERRAINS = Terrains(
    [
        Terrain("grass", "."),
        Terrain("floor", "_"),
        Terrain("forest", "f", cost=2),
        Terrain("swamp", "~", cost=2, damage=2),
        Terrain("counter", "=", stop=False),
        Terrain("rubble", "%"),
        Terrain("glass", "g", enter=False, stop=False, shoot=False),
        Terrain("pit", "O", enter=False, fly=True),
        Terrain.solid("wall", "#"),
        Terrain.solid("door", "+", durability=10, broken="rubble"),
    ]
)
FOUR, EIGHT = Metric.MANHATTAN, Metric.CHEBYSHEV
TOWN = Geometry(steps=FOUR, range=FOUR, adjacency=EIGHT, area=EIGHT)

at = Square.parse
squares = read_region


def ground(rows):
    """Rows are parted by spaces."""
    return read_plan(rows.replace(" ", "\n"), TERRAINS).ground


def names(some):
    return " ".join(map(str, some))


@st.composite
def grounds(draw, tiles, most):
    width, height = draw(st.integers(1, most)), draw(st.integers(1, most))
    lots = draw(st.binary(min_size=width * height, max_size=width * height))
    flat = "".join(tiles[lot % len(tiles)] for lot in lots)
    return ground(" ".join(flat[n : n + width] for n in range(0, len(flat), width)))
