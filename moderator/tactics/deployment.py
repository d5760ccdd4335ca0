"""Sets out the field that a scenario file describes, and checks it."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic

from moderator.engine.datafiles import blaming, mistake, validate
from moderator.engine.events import Seat
from moderator.grid.board import BadMap, Board, Square
from moderator.grid.fog import Fog
from moderator.grid.plans import Plan
from moderator.grid.terrain import Ground
from moderator.grid.zones import Zone
from moderator.tactics.field import Field, U
from moderator.tactics.position import PLAYERS, FogTable, Placed, Position

if TYPE_CHECKING:
    from moderator.tactics.stage import GridStage


class Deployment(Generic[U]):
    def __init__(self, stage: "GridStage[Any, U]", plan: Plan, source: str) -> None:
        self._stage, self._plan, self._source = stage, plan, source
        self.field: Field[U] = Field(plan.ground, stage.rules.geometry)
        self.roster: dict[Seat, str] = {}
        self._names: dict[str, str] = {}  # by id
        self._unnumbered: list[U] = []

    def place(self, group: str, tables: object) -> None:
        stage, source = self._stage, self._source
        if not isinstance(tables, dict):
            raise mistake(source, [group], f"should be a table, not {tables!r}")
        for name, written in tables.items():
            table = validate(stage.groups[group], written, source, group, name)
            with blaming(source, group, name):
                unit = stage.make_unit(group, name, table)
            _adjust(unit, name, table, group)
            if not unit.id or unit.id in self._names or name in self._names.values():
                raise mistake(source, [group, name], "each unit needs a name and a seat of its own")
            if unit.hp > unit.max_hp:
                raise mistake(source, [group, name, "hp"], f"is over max_hp, {unit.max_hp}")
            self._check_footing(unit, group, name)
            self.field.add(unit)
            self._names[unit.id] = name
            if group == PLAYERS:
                self.roster[unit.id] = name
            elif table.number is None and not unit.number:
                self._unnumbered.append(unit)

    def _check_footing(self, unit: U, group: str, name: str) -> None:
        self._check_on_map(unit.squares, group, name, "at")
        for square in unit.squares if unit.alive else ():
            terrain, other = self.field.ground[square], self.field.unit_at(square)
            if other or not terrain.bears(flying=unit.height > 0):
                why = f"where {self._names[other.id]} is" if other else f"which is {terrain.name}"
                problem = f"{self._plan.where(square)}: {name} cannot stand on {square}, {why}"
                raise mistake(self._source, ["map"], problem)

    def furnish(self, position: Position) -> None:
        field = self.field
        field.round = position.round
        self._number()
        for square, durability in position.barriers.items():
            self._check_on_map([square], "barriers")
            terrain = field.ground[square]
            if not terrain.durability:
                problem = f"{square} is {terrain.name}, which is no barrier"
                raise mistake(self._source, ["barriers", str(square)], problem)
            if durability != terrain.durability:
                field.wear[square] = terrain.durability - durability
        for number, zone in enumerate(position.zones):
            self._check_on_map(zone.squares, "zones", number, "squares")
            field.zones.append(Zone(**dict(zone)))
        dark = {*(position.dark or ()), *self._plan.squares("dark")}
        self._check_on_map(dark, "dark")
        if dark or position.dark is not None:
            for side in dict.fromkeys(field.units[seat].side for seat in self.roster):
                field.fogs[side] = self._stage.make_fog(field.ground, dark)
        for side, table in position.fog.items():
            field.fogs[side] = self._fog(table, side)

    def _number(self) -> None:
        """A monster called "Slime 2" is number 2, if that is free."""
        taken = {0, *(unit.number for unit in self.field.units.values())}
        for unit in self._unnumbered:
            if (own := re.search(r"(?<!\d)\d{1,4}$", unit.name)) and int(own[0]) not in taken:
                unit.number = int(own[0])
                taken.add(unit.number)
        rest = [unit for unit in self._unnumbered if not unit.number]
        for number, unit in enumerate(rest, max(taken) + 1):
            unit.number = number

    def _fog(self, table: FogTable, side: str) -> Fog:
        ground = self.field.ground
        try:
            board = Board.parse(table.map, ground.terrains.symbols)
        except BadMap as error:
            raise mistake(self._source, ["fog", side, "map"], str(error)) from None
        if (board.width, board.height) != (ground.width, ground.height):
            raise mistake(self._source, ["fog", side, "map"], "should be the size of the map")
        self._check_on_map([*table.visible, *table.wear], "fog", side)
        remembered = Ground(board, ground.terrains)
        return Fog(remembered, table.visible, table.radius, table.returns, table.wear)

    def _check_on_map(self, squares: Iterable[Square], *path: str | int) -> None:
        ground = self.field.ground
        if off := sorted(square for square in squares if square not in ground):
            problem = f"{off[0]} is off the map, which ends at {ground.last}"
            raise mistake(self._source, path, problem)


def _adjust(unit: U, name: str, table: Placed, group: str) -> None:
    unit.id, unit.square = table.seat or name, table.at
    unit.name = name if group != PLAYERS else ""
    for key in ("size", "height", "number", "name"):
        if (value := getattr(table, key)) is not None:
            setattr(unit, key, value)
    unit.max_hp = table.max_hp or max(unit.max_hp, table.hp or 0)
    unit.hp = unit.max_hp if table.hp is None else table.hp
    if table.removed:
        unit.hp, unit.removed = 0, True
