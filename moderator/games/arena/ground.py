"""What an arena is made of, and how distance is counted in it."""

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
