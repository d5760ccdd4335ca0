"""The half of a scenario that games on a grid share: the map, and who stands where."""

import re
from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict
from typing import Any, Generic

from moderator.engine.datafiles import blaming, mistake, validate
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.ruleset import State
from moderator.engine.stage import Stage
from moderator.grid.board import BadMap, Board, Square
from moderator.grid.fog import Fog
from moderator.grid.plans import Plan, read_plan
from moderator.grid.regions import spell_region
from moderator.grid.terrain import Ground
from moderator.grid.zones import Zone
from moderator.tactics.field import Field, U
from moderator.tactics.position import FogTable, Placed, Position
from moderator.tactics.ruleset import GridRuleset

PLAYERS = "players"


class GridStage(Stage[State], Generic[State, U]):
    groups: Mapping[str, type[Placed]]  # the file's tables of units: "players", "monsters"
    own_keys: Collection[str] = ()  # the game's others, of the file's top level
    turn_keys: Collection[str] = ()
    context: object = None  # for the validators of `groups`

    def __init__(self, rules: GridRuleset[State, U]) -> None:
        self.rules = rules
        self.position_keys = (*Position.model_fields, *self.groups, *self.own_keys)

    @abstractmethod
    def make_unit(self, group: str, name: str, table: Any) -> U:
        """A fresh unit, with what the game's own keys of `table` change. May raise `ValueError`.

        The keys of `Placed` are applied afterwards, as are its id, and a number if it lacks one.
        """

    @abstractmethod
    def unit_table(self, unit: U) -> tuple[str, Json]:
        """The reverse of `make_unit`: the unit's group, and the game's own keys."""

    @abstractmethod
    def make_state(self, field: Field[U], plan: Plan, own: Json, dice: Dice, source: str) -> State:
        """`own` holds those of `own_keys` that the file has."""

    def own_tables(self, state: State, roster: Mapping[Seat, str]) -> Json:
        """The reverse of `make_state`."""
        return {}

    def unit_facts(self, state: State, unit: U) -> Json:
        """What else can be expected of a unit."""
        return {}

    def game_facts(self, state: State) -> Json:
        """What else can be expected of the game."""
        return {}

    def make_fog(self, ground: Ground, dark: Collection[Square]) -> Fog:
        """For a side of players, if the file has `dark`."""
        return Fog.over(ground, dark)

    def open_turn(self, state: State, keys: Json, source: str, number: int) -> State:
        return state

    def position(self, tables: Json, dice: Dice, source: str) -> tuple[State, dict[Seat, str]]:
        shared = {key: value for key, value in tables.items() if key in Position.model_fields}
        position = validate(Position, shared, source)
        try:
            plan = read_plan(position.map, self.rules.terrains, self.rules.places)
        except BadMap as error:
            raise mistake(source, ["map"], str(error)) from None
        setting = _Setting(self, plan, source)
        for group in self.groups:
            setting.place(group, tables.get(group, {}))
        setting.furnish(position)
        own = {key: value for key, value in tables.items() if key in self.own_keys}
        return self.make_state(setting.field, plan, own, dice, source), setting.roster

    def tables(self, state: State, roster: Mapping[Seat, str]) -> Json:
        field = self.rules.field_of(state)
        tables: Json = {
            "map": _text(field.ground),
            "round": field.round,
            "barriers": {str(at): field.durability(at) for at in sorted(field.wear)},
            "zones": [_zone_table(zone) for zone in field.zones],
            "fog": {side: _fog_table(fog) for side, fog in field.fogs.items()},
        }
        taken = set(roster.values())
        for unit in field.units.values():
            name = roster.get(unit.id, unit.id)
            while name in taken and unit.id not in roster:
                name += "'"
            group, own = self.unit_table(unit)
            tables.setdefault(group, {})[name] = _placed_table(unit, name) | own
        return {key: value for key, value in tables.items() if value} | self.own_tables(
            state, roster
        )

    def units(self, state: State) -> dict[Seat, Json]:
        return {
            unit.id: {
                "at": str(unit.square),
                "hp": unit.hp,
                "max_hp": unit.max_hp,
                "alive": unit.alive,
                "height": unit.height,
            }
            | self.unit_facts(state, unit)
            for unit in self.rules.field_of(state).units.values()
        }

    def game(self, state: State) -> Json:
        field, victory = self.rules.field_of(state), self.rules.victory(state)
        fog = field.fogs.get(self.rules.public_side or "")
        barriers = [one for one in field.ground.terrains.values() if one.durability]
        plain = field.ground.terrains.plain.name
        breakable = {name for one in barriers for name in (one.name, one.broken or plain)}
        return {
            "turn": field.round,
            "winner": victory and (victory.side or "draw"),
            "terrain": {str(at): field.board[at] for at in field.board},
            "barriers": {
                str(at): field.durability(at) for at in field.board if field.board[at] in breakable
            },
            "zones": [zone.name for zone in field.zones],
            "dark": spell_region(at for at in field.board if fog and not fog.explored(at)),
        } | self.game_facts(state)

    def in_brief(self, before: Json, after: Json) -> Json:
        """Only the squares that changed."""
        return after | {
            key: {at: now for at, now in after[key].items() if before[key].get(at) != now}
            for key in ("terrain", "barriers")
        }


class _Setting(Generic[U]):
    """Sets one file's field, and checks it."""

    def __init__(self, stage: GridStage[Any, U], plan: Plan, source: str) -> None:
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
            table = validate(
                stage.groups[group], written, source, group, name, context=stage.context
            )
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


def _placed_table(unit: U, name: str) -> Json:
    table: Json = {"at": str(unit.square), "hp": max(unit.hp, 0), "max_hp": unit.max_hp}
    table |= {"size": unit.size, "height": unit.height}
    if unit.id != name:
        table["seat"] = unit.id
    return table if unit.is_player else table | {"number": unit.number, "name": unit.name}


def _text(ground: Ground) -> str:
    return "\n".join([*ground.text(), ""])


def _zone_table(zone: Zone) -> Json:
    table = asdict(zone) | {"squares": spell_region(zone.squares)}
    return {key: value for key, value in table.items() if value is not None}


def _fog_table(fog: Fog) -> Json:
    table: Json = {
        "map": _text(fog.remembered),
        "visible": spell_region(fog.visible),
        "returns": fog.returns,
        "wear": {str(square): damage for square, damage in sorted(fog.wear.items())},
    }
    return table if fog.radius is None else table | {"radius": fog.radius}
