"""The tables that a dungeon's scenario may have. docs/dungeon-data.md lists the keys."""

from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    BeforeValidator,
    Field,
    ModelWrapValidatorHandler,
    StrictBool,
    StrictInt,
    model_validator,
)

from moderator.engine.datafiles import Model
from moderator.engine.events import Json
from moderator.games.dungeon.creatures import ATTRIBUTES
from moderator.tactics.position import At, Count, Placed, Positive, Region

T = TypeVar("T")

Several = Annotated[
    tuple[T, ...], BeforeValidator(lambda one: [one] if isinstance(one, str | dict) else one)
]
Marks = dict[str, StrictInt | str]
Numbers = dict[str, StrictInt]


def _or_named(field: str) -> BeforeValidator:
    return BeforeValidator(lambda given: {field: given} if isinstance(given, str) else given)


class ItemTable(Model):
    item: str
    tier: Positive = 1
    count: Annotated[Positive, Field(le=999)] = 1
    numbers: Numbers = Field(default={})  # in place of those that it would be made with
    charges: Positive | None = None
    broken: StrictBool = False
    holds: "Items" = ()
    marks: Marks = Field(default={})
    uid: Count | None = None


Items = Several[Annotated[ItemTable, _or_named("item")]]
ItemTable.model_rebuild()


class StatusTable(Model):
    status: str
    rounds: Positive | None = None
    power: Count = 0
    numbers: Numbers = Field(default={})
    source: str = ""
    about: str = ""
    item: Annotated[ItemTable, _or_named("item")] | None = None


class CreatureTable(Placed):
    kind: str | None = None
    owner: str = ""
    attributes: dict[str, Count] = Field(default={})  # or each by itself: `atk = 2`
    # Totals, with all gear but no status. For a character, `melee` and `ranged` bring a weapon.
    melee: StrictInt | None = None
    ranged: StrictInt | None = None
    range: Count | None = None
    armor: Count | None = None
    move: Count | None = None
    cap: Count | None = None
    mp: Count | None = None
    max_mp: Count | None = None
    level: Positive | None = None
    xp: Count | None = None
    points: Count | None = None
    gold: Count | None = None
    corruption: Count | None = None
    toxin: Count = 0
    pattern: Literal["plain", "spear", "great"] | None = None  # of a character's melee weapon
    gear: Items = ()  # equipped
    items: Items = ()
    statuses: Several[Annotated[StatusTable, _or_named("status")]] = ()
    traits: Several[str] = ()
    types: Several[str] | None = None
    champion: StrictBool | None = None
    acts: StrictBool = True
    marks: Marks = Field(default={})
    mind: Json = Field(default={})
    faith: Json = Field(default={})
    stored: Json = Field(default={})  # the rest of it, as an exported round has it

    @model_validator(mode="wrap")
    @classmethod
    def _gather_attributes(cls, table: Any, check: ModelWrapValidatorHandler[Self]) -> Self:
        """Python will not have `def` for a field."""
        if isinstance(table, dict) and (given := {k: table[k] for k in ATTRIBUTES if k in table}):
            table = {k: v for k, v in table.items() if k not in given} | {"attributes": given}
        return check(table)


class LockTable(Model):
    level: Count
    key: str = ""


class ChestTable(Model):
    gold: Count = 0
    items: Items = ()
    loot: str = ""
    key: str = ""


class TrapTable(Model):
    trap: str = "dart_trap"
    at: At
    triggers: Region | None = None
    difficulty: Count | None = None
    numbers: Numbers = Field(default={})
    found: StrictBool = False
    owner: str = ""


class SeaTable(Model):
    side: Literal["N", "E", "S", "W"]
    round: StrictInt


class SiteTable(Model):
    tier: Positive = 1
    locks: dict[
        At, Annotated[LockTable, BeforeValidator(lambda n: {"level": n} if type(n) is int else n)]
    ] = Field(default={})
    keys: Several[str] = ()
    chests: dict[At, ChestTable] = Field(default={})
    secrets: Region = frozenset()
    traps: tuple[TrapTable, ...] = ()
    floor: dict[At, Items] = Field(default={})
    altars: dict[At, str] = Field(default={})
    harm: dict[Literal["water", "pit"], Count] = Field(default={})
    sea: SeaTable | None = None
    storage: Items = ()
    stored: Json = Field(default={})  # all of the above, as an exported round has it
