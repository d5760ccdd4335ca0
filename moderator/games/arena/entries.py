"""The tables of the data files. docs/arena.md describes their keys."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    ModelWrapValidatorHandler,
    PlainSerializer,
    PlainValidator,
    StrictInt,
    model_validator,
)

from moderator.engine.datafiles import Model, known, listed
from moderator.games.arena.ground import TERRAINS
from moderator.grid import areas
from moderator.grid.areas import Area, Type

HIGHEST = 100
"""That a fighter may fly."""

Figure = Annotated[StrictInt, Field(ge=0, le=9999)]
Modifier = Annotated[StrictInt, Field(ge=-9999, le=9999)]
Small = Annotated[StrictInt, Field(ge=0, le=20)]
Distance = Annotated[StrictInt, Field(ge=1, le=100)]
Names = Annotated[tuple[str, ...], BeforeValidator(listed)]

_DISTANCE = re.compile(r"\s*(reach|range)\s*[(\[]?(\d{1,9})[)\]]?\s*", re.IGNORECASE)


def _area(written: object) -> Area:
    if not isinstance(written, str):
        raise ValueError(f'should be text, such as "Line • Aura • [5]", not {written!r}')
    return areas.parse(written)


def _hit_mode(written: object) -> str:
    """As the rulebook prints it, or by its last word."""
    word = re.sub(r"^on[ _-]?|:$", "", str(written).strip().casefold())
    return known(word, ("hit", "touch", "victim", "subject"), "hit mode")


def _barrier(written: object) -> str:
    return known(written, [name for name, one in TERRAINS.items() if one.durability], "barrier")


class Armoured(Model):
    """A table in which either spelling of armour will do."""

    @model_validator(mode="wrap")
    @classmethod
    def _respell(cls, table: Any, check: ModelWrapValidatorHandler[Self]) -> Self:
        if isinstance(table, dict) and "armour" not in table:
            table = {"armour" if key == "armor" else key: value for key, value in table.items()}
        return check(table)


class Entry(Model):
    name: str = ""
    text: str = ""
    aliases: Names = ()


class Power(Entry):
    area: Annotated[Area, PlainValidator(_area), PlainSerializer(str)] | None = None
    reach: Distance | None = None
    range: Distance | None = None
    hits: Annotated[Literal["hit", "touch", "victim", "subject"], BeforeValidator(_hit_mode)] = (
        "victim"
    )
    potency: Figure = 0
    cooldown: Small = 0  # rounds in which it cannot be used again
    duration: Small = 0  # re:Cycles for which its area lasts
    push: Small = 0  # squares, away from its point of origin
    slow: Small = 0  # squares off the next move
    builds: Annotated[str, BeforeValidator(_barrier)] | None = None
    element: str = ""  # how the map draws it

    @model_validator(mode="before")
    @classmethod
    def _printed_distance(cls, table: Any) -> Any:
        """The rulebook writes "Reach (1)" and "Range (5)" where an area would go."""
        if isinstance(table, dict) and (found := _DISTANCE.fullmatch(str(table.get("area")))):
            return {found[1].casefold(): int(found[2])} | table | {"area": None}
        return table

    @model_validator(mode="after")
    def _check(self) -> Self:
        given = [key for key in ("area", "reach", "range") if getattr(self, key)]
        if len(given) > 1:
            raise ValueError(f"give one of area, reach and range, not {' and '.join(given)}")
        if not self.area and (self.duration or self.builds):
            raise ValueError("only a power with an area can have a duration, or build")
        return self

    @property
    def limit(self) -> int:
        """How far off it may be aimed."""
        return self.area.range if self.area else self.reach or self.range or 1

    @property
    def helpful(self) -> bool:
        return self.hits == "subject"

    def is_(self, kind: Type) -> bool:
        return self.area is not None and kind in self.area.types


class Role(Armoured, Entry):
    """A kind of fighter."""

    emblem: str = "sword"
    hp: Annotated[Figure, Field(ge=1)] = 20
    armour: Figure = 0  # its Durability
    mitigation: Figure | None = None  # the most that armour takes of one hit; unsaid, all it can
    move: Small = 4
    height: Annotated[Figure, Field(le=HIGHEST)] = 0
    accuracy: Modifier = 0
    awareness: Modifier = 0
    evasion: Modifier = 10
    powers: Names = Field(min_length=1)


class Handicap(Entry):
    """What each fighter of the smaller team gains, in per cent."""

    players: StrictInt
    hp: Figure = 0
    potency: Figure = 0


KINDS: dict[str, type[Entry]] = {"fighter": Role, "power": Power, "handicap": Handicap}
