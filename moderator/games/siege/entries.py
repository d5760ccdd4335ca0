"""The kinds of table in the siege's data."""

import re
from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, StrictInt, field_validator, model_validator

from moderator.engine.datafiles import Model
from moderator.engine.effects import Effects, Trait
from moderator.engine.vocabulary import word
from moderator.grid.terrain import Terrain
from moderator.tactics.position import Count, Positive

Percent = Annotated[StrictInt, Field(ge=0, le=100)]
SpellKey = Annotated[str, word("spell")]
ThingKey = Annotated[str, word("thing to carry")]
TraitKey = Annotated[str, word("trait")]
StatusKey = Annotated[str, word("status")]
MonsterKey = Annotated[str, word("monster")]
TerrainKey = Annotated[str, word("terrain")]


class Entry(Model):
    key: str
    name: str
    aliases: tuple[str, ...] = ()
    text: str = ""


class Goals(Model):
    villagers: Count
    defenders: Positive
    structures: Count


class Figures(Entry):
    move: Count
    agi_per_step: Positive
    most_agi: Positive
    defence_divisor: Positive
    damage_divisors: tuple[Positive, Positive]
    defend_divisor: Positive
    levels: tuple[Positive, ...]
    repair: Positive
    alarm: Count
    strength: tuple[Positive, ...] = Field(min_length=1)
    players_per_gate: Positive
    reward_xp: Count
    reward_gold: Count
    goals: Goals
    defeat_divisor: Positive
    ruin: Positive

    @field_validator("levels")
    @classmethod
    def _rise(cls, levels: tuple[int, ...]) -> tuple[int, ...]:
        if list(levels) != sorted(set(levels)):
            raise ValueError("each level should need more XP than the one before")
        return levels


class Tile(Entry):
    symbol: str
    feet: Literal["free", "pass", "fly", "barred"] = "free"
    magic: Literal["free", "beside", "barred"] = "free"
    opaque: StrictBool = False
    cost: Annotated[Positive, Field(le=50)] = 1
    damage: Annotated[Count, Field(le=250)] = 0
    hp: Count = 0
    sturdy: StrictBool = False  # only a wall-breaker harms it
    breaks: TerrainKey | None = None
    burns: TerrainKey | None = None
    opens: TerrainKey | None = None
    shuts: TerrainKey | None = None

    @field_validator("symbol")
    @classmethod
    def _is_free(cls, symbol: str) -> str:
        if not re.fullmatch(r"[^\s?@v\d]", symbol):
            raise ValueError("should be one character, but not ?, @, v or a digit: maps use those")
        return symbol

    def terrain(self, breakable: bool = True) -> Terrain:
        return Terrain(
            self.key,
            self.symbol,
            enter=self.feet in ("free", "pass"),
            stop=self.feet == "free",
            fly=self.feet == "fly",
            see=not self.opaque,
            shoot=self.magic == "free",
            spread=self.magic == "free",
            cost=self.cost,
            damage=self.damage,
            durability=self.hp if breakable else 0,
            broken=self.breaks,
            sturdy=self.sturdy,
        )


class Body(Entry):
    emblem: str = ""  # on its token
    hp: Positive
    mp: Count = 0
    attack: Count = 0
    defence: Count = 0
    agi: Count = 0
    spells: tuple[SpellKey, ...] = ()
    traits: tuple[TraitKey, ...] = ()


class Growth(Model):
    hp: Count = 0
    mp: Count = 0
    attack: Count = 0
    defence: Count = 0
    agi: Count = 0


class Calling(Body):
    items: dict[ThingKey, Annotated[Count, Field(le=99)]] = Field(default={})
    growth: Growth = Growth()  # at each level
    learns: dict[SpellKey, Positive] = Field(default={})  # at that level


class Villager(Body):
    flees: StrictBool = True


class Monster(Body):
    xp: Positive
    size: Annotated[Positive, Field(le=4)] = 1
    drops: dict[ThingKey, Percent] = Field(default={})  # to its killer, with that chance


class Power(Entry):
    """An item or a Monster Heart, either of which is used up; or a spell."""

    shape: Literal["single", "group", "party"] = "single"  # one unit; + or X; three by three
    range: Count = 8  # with 0, centred on its user; with 1, on any of the eight squares around
    helps: StrictBool = False  # it touches only friends; otherwise, only foes
    element: Annotated[str, word("element")] = "arcane"
    effects: Effects = Field(min_length=1)


class Spell(Power):
    mp: Count


class Item(Power):
    range: Count = 1


class Heart(Power):
    pass


class Material(Entry):
    builds: TerrainKey


class Held(Entry, Trait):
    @model_validator(mode="after")
    def _needs_no_memory_or_luck(self) -> Self:
        if any(trigger.once for trigger in self.triggers):
            raise ValueError("a siege's triggers have no `once`")
        if any(piece.chance is not None for piece in (*self.modifiers, *self.vetoes)):
            raise ValueError("only a trigger or an effect may have a `chance`")
        return self


class Status(Held):
    rounds: Count = 3  # after the one in which it is gained
    stacks: StrictBool = False  # otherwise gaining it again renews it


class Nature(Held):
    flies: StrictBool = False
    breaks_walls: StrictBool = False


class Wave(Entry):
    round: Positive
    share: Positive
    leaders: tuple[MonsterKey, ...] = ()
    monsters: tuple[MonsterKey, ...] = Field(min_length=1)


KINDS: dict[str, type[Entry]] = {
    "figures": Figures,
    "action": Entry,
    "terrain": Tile,
    "calling": Calling,
    "villager": Villager,
    "monster": Monster,
    "spell": Spell,
    "item": Item,
    "heart": Heart,
    "material": Material,
    "status": Status,
    "trait": Nature,
    "wave": Wave,
}
