"""A host's questions about the squares of a map."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from moderator.engine.datafiles import suggestion
from moderator.engine.events import Json
from moderator.grid import areas
from moderator.grid.board import Square, reading_order
from moderator.grid.picture import Area, Picture
from moderator.grid.sight import in_sight
from moderator.grid.walking import Walker
from moderator.tactics.survey import Survey


class BadQuestion(ValueError):
    """The text says what to ask instead."""


class NoWay(ValueError):
    """The question is sound, and no route answers it."""


@dataclass(frozen=True)
class Answer:
    caption: str
    squares: Sequence[Square]
    facts: Json = field(default_factory=dict)

    def drawn_on(self, picture: Picture) -> Picture:
        assert picture.chart
        area = Area(frozenset(self.squares), self.caption, "struck", "arcane")
        shown = (*picture.chart.areas, area) if self.squares else picture.chart.areas
        return replace(picture, chart=replace(picture.chart, areas=shown))


class Inquiry:
    """From one square. Wherever a square is named, a unit's name will do."""

    def __init__(self, survey: Survey, origin: str) -> None:
        self._survey, self._field = survey, survey.field
        self._origin = self._locate(origin)
        self._unit = self._field.unit_at(self._origin)

    def sight(self, radius: int | None = None) -> Answer:
        eyes = self._unit.squares if self._unit else (self._origin,)
        seen = in_sight(self._field.ground, eyes, radius, self._field.geometry.range)
        return Answer(f"In sight from {self._origin}", sorted(seen, key=reading_order))

    def reach(self, points: int | None = None) -> Answer:
        walker, start = self._walker()
        if points is None:
            if self._unit is None:
                raise BadQuestion(f"nobody is on {start}, so say how far: --reach --points 5")
            points = self._survey.rules.allowance(self._survey.state, self._unit)
        costs = walker.reach(start, points)
        squares = sorted(costs, key=reading_order)
        facts = {"costs": {str(square): costs[square] for square in squares}}
        return Answer(f"In reach of {start} for {points} points", squares, facts)

    def route(self, to: Sequence[str] = ()) -> Answer:
        if len(to) != 1:
            raise BadQuestion("a route needs one square to go to: --to F4")
        (walker, start), goal = self._walker(), self._locate(to[0])
        route = walker.route(start, [goal])
        if route is None:
            raise NoWay(f"there is no way from {start} to {goal}")
        caption = f"The way from {start}, for {route.cost} points and {route.damage} damage"
        return Answer(caption, route.squares[1:], {"cost": route.cost, "damage": route.damage})

    def area(
        self, notation: str, to: Sequence[str] = (), potency: int | None = None, cycles: int = 0
    ) -> Answer:
        """Raises `BadArea` or `BadAim`."""
        area, ground, origin = areas.parse(notation), self._field.ground, self._origin
        aimed = areas.aim(area, ground, origin, [self._locate(word) for word in to])
        covered = areas.cover(
            area, ground, origin, aimed, wear=self._field.wear, potency=potency, cycles=cycles
        )
        return Answer(f"{notation} from {origin}", covered.squares)

    def _locate(self, word: str) -> Square:
        ground, roster = self._field.ground, self._survey.roster
        named = {roster.get(u.id, u.name or u.id): u.square for u in self._field.living()}
        folded: dict[str, Square] = {name.casefold(): square for name, square in named.items()}
        try:
            square = Square.parse(word)
        except ValueError as error:
            hint = f". For a unit, {suggestion(word, named)}" if named else ""
            problem = f"{error}{hint}"
        else:
            if square in ground:
                return square
            problem = f"{square} is off the map, which ends at {ground.last}"
        if word.strip().casefold() not in folded:
            raise BadQuestion(problem)
        return folded[word.strip().casefold()]

    def _walker(self) -> tuple[Walker, Square]:
        if self._unit:
            return self._field.walker(self._unit), self._unit.square
        terrain = self._field.ground[self._origin]
        if not terrain.enter:
            raise BadQuestion(f"nobody can stand on {self._origin}, which is {terrain.name}")
        taken = {square for one in self._field.living() for square in one.squares}
        return Walker(self._field.ground, self._field.geometry.steps, allies=taken), self._origin
