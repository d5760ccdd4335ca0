"""A host's look at a map or a position."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any, Self

from moderator.engine.ruleset import Roster
from moderator.grid.picture import Area, Mark, Picture, Side, Token
from moderator.grid.plans import Place, Plan
from moderator.tactics.field import Field
from moderator.tactics.pictures import LIVERIES, draw
from moderator.tactics.ruleset import GridRuleset

_MOST_TOKENS = 99  # a token has room for two digits


@dataclass(frozen=True)
class Survey:
    rules: GridRuleset[Any, Any]
    title: str
    field: Field[Any]
    roster: Roster
    state: Any = None  # a bare map has none
    plan: Plan | None = None  # only a bare map has one
    fogged: bool = False  # the field is only what the players know

    @classmethod
    def of_map(cls, rules: GridRuleset[Any, Any], title: str, plan: Plan) -> Self:
        return cls(rules, title, Field(plan.ground, rules.geometry), {}, plan=plan)

    @classmethod
    def of_state(cls, rules: GridRuleset[Any, Any], title: str, state: Any, roster: Roster) -> Self:
        return cls(rules, title, rules.field_of(state), roster, state)

    def as_players_know_it(self) -> Self:
        side = self.rules.public_side
        return self if side is None else replace(self, field=self.field.known_to(side), fogged=True)

    def picture(self, language: str) -> Picture:
        rules, ground = self.rules, self.field.ground
        if self.state is not None and (self.fogged or rules.public_side not in self.field.fogs):
            return replace(rules.picture(self.state, self.roster, language), title=self.title)
        style = rules.style(self.roster, language)
        picture = draw(self.field, None, style, self.title, f"{ground.width}×{ground.height}")
        return _with_places(picture, self.plan, rules.places) if self.plan else picture


def _with_places(picture: Picture, plan: Plan, places: Sequence[Place]) -> Picture:
    """Tokens show where units will stand, and areas show the rest."""
    assert picture.chart
    tokens: list[Token] = []
    marks: list[Mark] = []
    shaded, liveries = [], cycle(("blue", "gold", "red", "green", "violet"))
    for place, livery in zip(places, liveries, strict=False):
        side = Side(place.name, *LIVERIES.get(place.livery or place.name, LIVERIES[livery]))
        for label, squares in plan.labelled(place.name).items():
            name = f"{place.name} {label}".strip()
            if place.drawing:
                marks += (Mark(at, name, place.drawing) for at in squares)
            elif place.stood_on and len(tokens) + len(squares) <= _MOST_TOKENS:
                numbered = enumerate(squares, len(tokens) + 1)
                tokens += [
                    Token(at, name, side, place.emblem, number=n, named=False) for n, at in numbered
                ]
            elif squares:
                shaded.append(Area(frozenset(squares), name, "struck", "shadow"))
    chart = replace(picture.chart, areas=tuple(shaded), marks=tuple(marks))
    legend = tuple(dict.fromkeys(token.side for token in tokens))
    return replace(picture, tokens=tuple(tokens), legend=legend, chart=chart)
