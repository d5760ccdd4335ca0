"""Destinations and tables of loot, as the data files write them."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, StrictInt, model_validator

from moderator.engine.datafiles import Model, listed
from moderator.engine.vocabulary import word
from moderator.games.dungeon.amounts import Tiered
from moderator.games.dungeon.entries.base import Entry, Tag, TrapKey, Words
from moderator.games.dungeon.entries.monsters import Monster
from moderator.games.dungeon.entries.wares import Tier
from moderator.games.dungeon.world.generator.recipe import Recipe
from moderator.tactics.position import Count, Positive

RAID_CAPACITY = 6
CHAMPION = "champion"
"""It serves as a tag of every champion."""

_Tags = Annotated[tuple[Tag, ...], BeforeValidator(listed)]


class Destination(Entry):
    """It has either a `plan`, which is a map as text, or a `recipe` for the generator."""

    type: Literal["raid", "crawl"]
    tier: Tier = 1
    capacity: Annotated[StrictInt, Field(ge=1, le=12)] = RAID_CAPACITY
    timer: Positive = 10  # a Raid's: the round at whose end the Sea appears
    plan: str = ""
    recipe: Recipe | None = None
    monsters: Words = ()  # keys, tags or mob types to draw from; with none, any of its tier
    traps: tuple[TrapKey, ...] = ("darts", "floor_spikes")  # to draw from, for a floor
    chest_traps: tuple[TrapKey, ...] = ("needle",)  # and for a chest or a door
    pit_damage: Count = 2
    water_damage: Count = 0

    @model_validator(mode="after")
    def _is_drawn_or_generated(self) -> Self:
        if bool(self.plan) == (self.recipe is not None):
            raise ValueError("give either a `plan` or a `recipe`")
        if self.type == "raid" and self.capacity > RAID_CAPACITY:
            raise ValueError(f"a Raid's `capacity` is at most {RAID_CAPACITY}")
        return self


class Find(Model):
    """One line of a table: an item that is any of these, or a draw from another table."""

    any: _Tags = ()
    but: _Tags = ()
    table: Annotated[str, word("loot")] | None = None
    weight: Positive = 1
    count: Tiered = Field(1, validate_default=True)  # of what stacks

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        if bool(self.any) == bool(self.table):
            raise ValueError("give either `any` or `table`")
        return self


class Loot(Entry):
    gold: Tiered = Field(0, validate_default=True)
    draws: Tiered = Field(1, validate_default=True)
    finds: tuple[Find, ...] = ()
    dropped_by: Words = ()  # keys, tags or mob types of monsters
    chance: Annotated[Count, Field(le=100)] = 100  # that such a monster has it


def is_among(kind: Monster, words: Words) -> bool:
    rank = [CHAMPION] if kind.champion else []
    return not {kind.key, *kind.tags, *kind.types, *rank}.isdisjoint(words)


KINDS: dict[str, type[Model]] = {"map": Destination, "loot": Loot}
