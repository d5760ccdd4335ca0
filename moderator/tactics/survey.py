"""A host's look at a map or a position: its picture, and questions about its squares."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle
from typing import Any

from moderator.engine.datafiles import suggestion
from moderator.engine.ruleset import Roster
from moderator.grid import areas
from moderator.grid.board import Square, reading_order
from moderator.grid.picture import Area, Picture, Side, Token
from moderator.grid.plans import Place, Plan
from moderator.grid.sight import in_sight
from moderator.grid.walking import Route, Walker
from moderator.tactics.field import Field
from moderator.tactics.pictures import LIVERIES, draw
from moderator.tactics.ruleset import GridRuleset
from moderator.tactics.units import Unit


class BadQuestion(ValueError):
    """The text says what to ask instead."""


@dataclass(frozen=True)
class Survey:
    rules: GridRuleset[Any, Any]
    title: str
    field: Field[Any]
    state: Any = None  # a bare map has none
    roster: Roster = field(default_factory=dict)
    plan: Plan | None = None  # of a bare map
    fogged: bool = False  # the field is only what the players know

    @classmethod
    def of_map(cls, rules: GridRuleset[Any, Any], title: str, plan: Plan) -> "Survey":
        return cls(rules, title, Field(plan.ground, rules.geometry), plan=plan)

    @classmethod
    def of_state(
        cls, rules: GridRuleset[Any, Any], title: str, state: Any, roster: Roster
    ) -> "Survey":
        return cls(rules, title, rules.field_of(state), state, roster)

    def as_players_know_it(self) -> "Survey":
        side = self.rules.public_side
        return self if side is None else replace(self, field=self.field.known_to(side), fogged=True)

    def locate(self, word: str) -> Square:
        """A square by its name, or by that of a unit on it."""
        living = self.field.living()
        named = {self.roster.get(unit.id, unit.name or unit.id): unit.square for unit in living}
        try:
            square = Square.parse(word)
        except ValueError as error:
            folded = {name.casefold(): square for name, square in named.items()}
            if word.casefold() in folded:
                return folded[word.casefold()]
            hint = f"; or name a unit: {suggestion(word, named)}" if named else ""
            raise BadQuestion(f"{error}{hint}") from None
        if square in self.field.ground:
            return square
        if word in named:
            return named[word]
        raise BadQuestion(f"{square} is off the map, which ends at {self.field.ground.last}")

    def sight(self, origin: Square, radius: int | None) -> list[Square]:
        unit = self.field.unit_at(origin)
        eyes = unit.squares if unit else (origin,)
        seen = in_sight(self.field.ground, eyes, radius, self.field.geometry.range)
        return sorted(seen, key=reading_order)

    def reach(self, origin: Square, points: int | None) -> dict[Square, int]:
        """With no `points`, those of the unit on the square."""
        unit, walker = self._walker(origin)
        if points is None:
            if unit is None:
                raise BadQuestion(f"nobody is on {origin}, so say how far: --reach --points 5")
            points = self.rules.allowance(self.state, unit)
        costs = walker.reach(unit.square if unit else origin, points)
        return {square: costs[square] for square in sorted(costs, key=reading_order)}

    def route(self, origin: Square, to: Sequence[Square]) -> Route:
        if len(to) != 1:
            raise BadQuestion("a route needs one square to go to: --to F4")
        unit, walker = self._walker(origin)
        route = walker.route(unit.square if unit else origin, to)
        if route is None:
            raise BadQuestion(f"there is no way from {origin} to {to[0]}")
        return route

    def area(
        self, notation: str, origin: Square, to: Sequence[Square], potency: int | None, cycles: int
    ) -> list[Square]:
        """Raises `BadArea` or `BadAim`."""
        area, ground = areas.parse(notation), self.field.ground
        aimed = areas.aim(area, ground, origin, to)
        return areas.cover(
            area, ground, origin, aimed, wear=self.field.wear, potency=potency, cycles=cycles
        ).squares

    def picture(self, language: str) -> Picture:
        rules, ground = self.rules, self.field.ground
        if self.state is not None and (self.fogged or rules.public_side not in self.field.fogs):
            return replace(rules.picture(self.state, self.roster, language), title=self.title)
        style = rules.style(self.roster, language)
        picture = draw(self.field, None, style, self.title, f"{ground.width}×{ground.height}")
        return _with_places(picture, self.plan, rules.places) if self.plan else picture

    def _walker(self, origin: Square) -> tuple[Unit | None, Walker]:
        if unit := self.field.unit_at(origin):
            return unit, self.field.walker(unit)
        terrain = self.field.ground[origin]
        if not terrain.enter:
            raise BadQuestion(f"nobody can stand on {origin}, which is {terrain.name}")
        taken = {square for one in self.field.living() for square in one.squares}
        return None, Walker(self.field.ground, self.field.geometry.steps, allies=taken)


def highlighted(picture: Picture, squares: Collection[Square], caption: str) -> Picture:
    assert picture.chart
    area = Area(frozenset(squares), caption, "struck", "water")
    drawn = (*picture.chart.areas, area) if squares else picture.chart.areas
    return replace(picture, chart=replace(picture.chart, areas=drawn))


def _with_places(picture: Picture, plan: Plan, places: Sequence[Place]) -> Picture:
    """Tokens show where units will stand, while their numbers last. Areas show the rest."""
    assert picture.chart
    tokens: list[Token] = []
    shaded, liveries = [], cycle(("blue", "gold", "red", "green", "violet"))
    for place, livery in zip(places, liveries, strict=False):
        side = Side(place.name, *LIVERIES.get(place.name, LIVERIES[livery]))
        for label, squares in plan.labelled(place.name).items():
            name = f"{place.name} {label}".strip()
            if place.stood_on and len(tokens) + len(squares) < 100:
                numbered = enumerate(squares, len(tokens) + 1)
                tokens += [Token(at, name, side, place.emblem, number=n) for n, at in numbered]
            elif squares:
                shaded.append(Area(frozenset(squares), name, "cloud", "shadow"))
    chart = replace(picture.chart, areas=tuple(shaded))
    legend = tuple(dict.fromkeys(token.side for token in tokens))
    return replace(picture, tokens=tuple(tokens), legend=legend, chart=chart)
