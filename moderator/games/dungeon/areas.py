"""The templates that effects cover."""

from typing import Literal

from pydantic import Field

from moderator.engine.datafiles import Model
from moderator.games.dungeon.amounts import Figure
from moderator.games.dungeon.vocabulary import Cause
from moderator.grid.board import Square, reading_order
from moderator.grid.geometry import COMPASS, Metric
from moderator.grid.lines import clear
from moderator.grid.sight import in_sight
from moderator.grid.terrain import Ground


class Area(Model):
    """`aoe` is a square and `within` a diamond, about a centre; `sight` is all that it sees.

    `beside` rings the actor. `vee` and `line` start next to the actor, and go as it is heading.
    """

    shape: Literal["aoe", "within", "sight", "beside", "vee", "line"]
    size: Figure = Field(1, validate_default=True)
    around: Literal["aim", "self"] = "aim"
    stopped_by: Literal["cover", "walls", "nothing"] = "cover"  # which is all that stops sight

    def squares(self, cause: Cause) -> list[Square]:
        field, actor = cause.delve.field, cause.actor
        ground = field.ground
        size = min(cause.figure(self.size), ground.width + ground.height)
        centre = cause.square if self.around == "aim" and cause.square else actor.square
        if self.shape == "beside":
            return field.beside(actor)
        if self.shape == "sight":
            return sorted(in_sight(ground, [centre]), key=reading_order)
        if self.shape in ("aoe", "within"):
            metric = Metric.CHEBYSHEV if self.shape == "aoe" else Metric.MANHATTAN
            body = actor.squares if centre == actor.square else (centre,)
            found = (
                at for part in body for at in self._lit(ground, part, metric.within(part, size))
            )
            return list(dict.fromkeys(found))
        heading = (cause.act and cause.act.heading) or facing(actor.square, cause.square)
        origin = max(actor.squares, key=lambda at: _along(at, heading))
        return self._lit(ground, origin, wedge(origin, heading, size, self.shape == "vee"))

    def _lit(self, ground: Ground, origin: Square, squares: list[Square]) -> list[Square]:
        squares = [at for at in squares if at in ground]
        if self.stopped_by == "nothing":
            return squares
        stops = ground.stops_sight if self.stopped_by == "cover" else ground.stops_spread
        return [at for at in squares if clear(origin, at, stops)]


def wedge(origin: Square, heading: str, length: int, widens: bool) -> list[Square]:
    """Rank by rank, the nearest first."""
    east, south = COMPASS[heading]
    return [
        origin.offset(east * rank + south * aside, south * rank + east * aside)
        for rank in range(1, length + 1)
        for aside in (range(1 - rank, rank) if widens else (0,))
    ]


def flank(origin: Square, heading: str) -> list[Square]:
    """The three adjacent squares on one side."""
    east, south = COMPASS[heading]
    return [origin.offset(east + south * aside, south + east * aside) for aside in (-1, 0, 1)]


def facing(origin: Square, square: Square | None) -> str:
    """The cardinal heading in which a square most nearly lies."""
    return max("NESW", key=lambda way: _along(square or origin, way) - _along(origin, way))


def _along(square: Square, heading: str) -> int:
    east, south = COMPASS[heading]
    return square.column * east + square.row * south
