"""The half of a scenario that games on a grid share: the map, and who stands where."""

from abc import abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import asdict
from typing import Any, Generic

from moderator.engine.datafiles import mistake, validate
from moderator.engine.dice import Dice
from moderator.engine.events import Json, Seat
from moderator.engine.ruleset import State
from moderator.engine.stage import Stage
from moderator.grid.board import BadMap, Square
from moderator.grid.fog import Fog
from moderator.grid.plans import Plan, read_plan
from moderator.grid.regions import spell_region
from moderator.grid.terrain import Ground
from moderator.grid.zones import Zone
from moderator.tactics.deployment import Deployment
from moderator.tactics.field import Field, U
from moderator.tactics.position import Placed, Position
from moderator.tactics.ruleset import GridRuleset


class GridStage(Stage[State], Generic[State, U]):
    groups: Mapping[str, type[Placed]]  # the file's tables of units: "players", "monsters"
    own_keys: Collection[str] = ()  # the game's others, of the file's top level
    turn_keys: Collection[str] = ()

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
        deployment = Deployment(self, plan, source)
        for group in self.groups:
            deployment.place(group, tables.get(group, {}))
        deployment.furnish(position)
        own = {key: value for key, value in tables.items() if key in self.own_keys}
        return self.make_state(deployment.field, plan, own, dice, source), deployment.roster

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


def _placed_table(unit: U, name: str) -> Json:
    table: Json = {"at": str(unit.square), "hp": max(unit.hp, 0), "max_hp": unit.max_hp}
    table |= {"size": unit.size, "height": unit.height}
    if unit.removed:
        table["removed"] = True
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
