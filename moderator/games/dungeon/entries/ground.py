"""Terrains, and what may lie upon them: zones and traps."""

import re
from typing import Annotated, Literal

from pydantic import Field, StrictBool, field_validator

from moderator.engine.vocabulary import When
from moderator.games.dungeon.amounts import Tiered
from moderator.games.dungeon.entries.base import Entry, Held, TerrainKey
from moderator.grid.terrain import Terrain
from moderator.tactics.position import Count

Role = Literal["", "water", "pit", "chest", "portal", "rune", "lit_rune", "altar"]


class Tile(Entry):
    symbol: str
    feet: Literal["free", "low", "barred"] = "free"  # flyers cross what is low
    opaque: StrictBool = False
    freestanding: StrictBool = False  # though opaque, it is no wall: a spray gets round it
    stops_shots: StrictBool = False  # though it can be seen through
    role: Role = ""
    hp: Count = 0  # with any, it can be excavated or blown up
    attackable: StrictBool = False  # weapons harm it too
    breaks: TerrainKey | None = None
    opens: TerrainKey | None = None
    shuts: TerrainKey | None = None
    unlocks: TerrainKey | None = None

    @field_validator("symbol")
    @classmethod
    def _is_free(cls, symbol: str) -> str:
        if not re.fullmatch(r"[^\s?\d]", symbol):
            raise ValueError("should be one character, but not ? or a digit: maps use those")
        return symbol

    def terrain(self) -> Terrain:
        return Terrain(
            self.key,
            self.symbol,
            enter=self.feet == "free",
            stop=self.feet == "free",
            fly=self.feet == "low",
            see=not self.opaque,
            shoot=not (self.opaque or self.stops_shots),
            spread=self.freestanding or not self.opaque,
            durability=self.hp,
            broken=self.breaks,
        )


class Cloud(Held):
    """A zone. Its modifiers and vetoes hold for those in it; its uses, for those beside it too."""

    element: str = ""  # for its picture
    airborne: StrictBool = True  # it reaches flyers
    liquid: StrictBool = False  # it is drawn on the ground, whomever it reaches
    danger: Count = 0  # what a route will pay to go round it
    fades: Annotated[Count, Field(le=100)] = 0  # each square's chance, in a round after its first
    ticks: Literal["round_end", "players_end"] = "round_end"


class Snare(Held):
    """A trap."""

    difficulty: Tiered = Field(10, validate_default=True)
    stops: StrictBool = False  # whoever springs it moves no further
    airborne: StrictBool = False  # flyers spring it too
    spares: When = ()  # whoever meets all of these does not spring it
    single: StrictBool = False  # it is gone once sprung
    danger: Count = 10  # what a route will pay to go round it, once it is found
