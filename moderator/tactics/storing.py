"""A field as JSON. It is stored every round, so it is kept short; and people can read it."""

from collections.abc import Iterable
from typing import Any

from moderator.engine.events import Json
from moderator.engine.storing import adapter
from moderator.grid.board import Board, Square
from moderator.grid.fog import Fog
from moderator.grid.geometry import Geometry
from moderator.grid.regions import read_region, spell_region
from moderator.grid.terrain import Ground, Terrains
from moderator.grid.zones import Zone
from moderator.tactics.field import Field, Move, Strike, U


def dump_field(field: Field[U]) -> Json:
    stored = {
        "round": field.round,
        "map": field.ground.text(),
        "units": [dump_unit(unit) for unit in field.units.values()],
        "wear": _dump_wear(field.wear.items()),
        "zones": [_dump_area(zone) for zone in field.zones],
        "fogs": {side: _dump_fog(fog) for side, fog in field.fogs.items()},
        "moves": [[move.unit, " ".join(map(str, move.squares))] for move in field.moves],
        "strikes": [_dump_area(strike) for strike in field.strikes],
    }
    return {key: value for key, value in stored.items() if value}


def load_field(stored: Json, terrains: Terrains, geometry: Geometry, unit: type[U]) -> Field[U]:
    units = [load_unit(one, unit) for one in stored.get("units", ())]
    field = Field(_load_ground(stored["map"], terrains), geometry, units)
    field.round = stored["round"]
    field.wear = _load_wear(stored.get("wear", {}))
    field.zones = [_load_area(zone, Zone) for zone in stored.get("zones", ())]
    field.fogs = {side: _load_fog(fog, terrains) for side, fog in stored.get("fogs", {}).items()}
    field.moves = [
        Move(mover, tuple(map(Square.parse, way.split()))) for mover, way in stored.get("moves", ())
    ]
    field.strikes = [_load_area(strike, Strike) for strike in stored.get("strikes", ())]
    return field


def dump_unit(unit: U) -> Json:
    stored: Json = adapter(type(unit)).dump_python(unit, mode="json", exclude_defaults=True)
    return stored | {"square": str(unit.square)}


def load_unit(stored: Json, kind: type[U]) -> U:
    unit: U = adapter(kind).validate_python(stored | {"square": Square.parse(stored["square"])})
    return unit


def _load_ground(rows: list[str], terrains: Terrains) -> Ground:
    name_of = terrains.symbols.__getitem__
    return Ground(Board(tuple(tuple(map(name_of, row)) for row in rows)), terrains)


def _dump_wear(wear: Iterable[tuple[Square, int]]) -> Json:
    return {str(square): damage for square, damage in sorted(wear)}


def _load_wear(stored: Json) -> dict[Square, int]:
    return {Square.parse(name): damage for name, damage in stored.items()}


def _dump_area(area: Zone | Strike) -> Json:
    stored: Json = adapter(type(area)).dump_python(
        area, mode="json", exclude_defaults=True, exclude={"squares"}
    )
    return stored | {"squares": spell_region(area.squares)}


def _load_area(stored: Json, kind: type[Zone | Strike]) -> Any:
    return adapter(kind).validate_python(stored | {"squares": read_region(stored["squares"])})


def _dump_fog(fog: Fog) -> Json:
    return {
        "map": fog.remembered.text(),
        "visible": spell_region(fog.visible),
        "radius": fog.radius,
        "returns": fog.returns,
        "wear": _dump_wear(fog.wear.items()),
    }


def _load_fog(stored: Json, terrains: Terrains) -> Fog:
    return Fog(
        _load_ground(stored["map"], terrains),
        frozenset(read_region(stored["visible"])),
        stored["radius"],
        stored["returns"],
        _load_wear(stored["wear"]),
    )
