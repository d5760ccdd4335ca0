"""The keys that a scenario has in every game on a grid. docs/maps.md describes them."""

from typing import Annotated, Any

from pydantic import Field, PlainValidator, StrictBool, StrictInt

from moderator.engine.datafiles import Model
from moderator.engine.events import Json
from moderator.grid.board import Square
from moderator.grid.regions import read_region

PLAYERS = "players"
"""The table of the units that have seats."""


def _square(name: Any) -> Square:
    if not isinstance(name, str):
        raise ValueError(f'should be a square in quotes, such as "C4", not {name!r}')
    return Square.parse(name)


def _region(written: Any) -> frozenset[Square]:
    parts = written if isinstance(written, list) else [written]
    if not all(isinstance(part, str) for part in parts):
        raise ValueError(f'should be squares in quotes, such as "A1 C2-E4", not {written!r}')
    return frozenset(read_region(" ".join(parts)))


At = Annotated[Square, PlainValidator(_square)]
Region = Annotated[frozenset[Square], PlainValidator(_region)]
Count = Annotated[StrictInt, Field(ge=0)]
Positive = Annotated[StrictInt, Field(ge=1)]


class Placed(Model):
    """A unit's table. A game's own keys go in a subclass. What is left out is as when fresh."""

    at: At
    hp: Count | None = None
    max_hp: Positive | None = None
    size: Annotated[Positive, Field(le=10)] | None = None
    height: Count | None = None
    number: Count | None = None
    name: str | None = None  # if not the table's
    removed: bool = False
    seat: str | None = Field(None, min_length=1)  # what dice know it by, if not the table's name


class ZoneTable(Model):
    name: str
    squares: Region
    rounds: Positive | None = None
    damage: Count = 0
    owner: str | None = None
    side: str | None = None
    pending: StrictBool = False
    ceiling: Count = 0
    data: Json = Field(default={})
    overt: StrictBool = False


class FogTable(Model):
    """One side's fog in full, as an exported round has it."""

    map: str
    visible: Region = frozenset()
    radius: Count | None = None
    returns: StrictBool = True
    wear: dict[At, StrictInt] = Field(default={})


class Position(Model):
    map: str
    round: Positive = 1
    barriers: dict[At, Positive] = Field(default={})
    zones: tuple[ZoneTable, ...] = ()
    dark: Region | None = None
    fog: dict[str, FogTable] = Field(default={})
