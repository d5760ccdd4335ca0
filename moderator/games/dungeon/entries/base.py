"""What the kinds of entry are made of: modifiers, vetoes, triggers and uses."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, StrictBool, model_validator

from moderator.engine import effects as pieces
from moderator.engine.datafiles import Model, listed
from moderator.engine.effects import Effects
from moderator.engine.kit import Kit
from moderator.engine.vocabulary import When, word
from moderator.games.dungeon.amounts import Figure, Tiered
from moderator.games.dungeon.areas import Area
from moderator.tactics.position import Count, Positive

Words = Annotated[tuple[str, ...], BeforeValidator(listed)]
ItemKey = Annotated[str, word("thing to carry")]
StatusKey = Annotated[str, word("status")]
TraitKey = Annotated[str, word("trait")]
PowerKey = Annotated[str, word("power")]
MonsterKey = Annotated[str, word("monster")]
TerrainKey = Annotated[str, word("terrain")]
ZoneKey = Annotated[str, word("zone")]
TrapKey = Annotated[str, word("trap")]
Stat = Annotated[str, word("stat")]
Tag = Annotated[str, word("tag")]  # or an item's key, or its kind


class Entry(Model):
    key: str
    name: str
    aliases: Words = ()
    text: str = ""


class Lucky(pieces.Guarded):
    """Its chance may be one of an item's numbers."""

    chance: Figure | None = None  # type: ignore[assignment]


class Modifier(pieces.Modifier):
    set: Figure | None = None  # type: ignore[assignment]
    add: Figure | None = None  # type: ignore[assignment]


class Trigger(Lucky, pieces.Trigger):
    once: Literal["round"] | None = None  # type: ignore[assignment]


class Use(Model):
    """Something that its holder can be ordered to do."""

    aim: Literal["nothing", "unit", "square", "open_square", "heading", "trail"] = "nothing"
    at: Literal["foes", "friends", "self", "anyone"] = "foes"  # "self": a friend; unsaid, oneself
    needs_aim: StrictBool = True
    range: Figure | None = None  # without one, it reaches what is adjacent
    line: Literal["sight", "shot", "none"] = "sight"  # that it needs to its aim
    area: Area | None = None
    others: Count = 0  # further targets that may be named
    steers: StrictBool = False  # they are where its target is sent, and whom that attacks
    mp: Figure = Field(0, validate_default=True)
    most_mp: Positive | None = None  # with any, more than `mp` may be spent
    amounts: tuple[Positive, ...] = ()  # of which one is named, as `amount`: a fuse's rounds
    wares: tuple[Tag, ...] = ()  # things that may be named
    wares_in: tuple[Literal["pack", "storage", "floor"], ...] = ("pack",)
    needs_ware: StrictBool = True  # if it has `wares`
    options: Words = ()  # keys, of which one is named
    needs_option: StrictBool = True  # if it has `options`
    when: When = ()  # of its user
    free: StrictBool = False  # it takes no action
    before_move: StrictBool = False  # it cannot follow a move
    braced: StrictBool = False
    vulnerable: StrictBool = False
    provokes: StrictBool = False
    helps: StrictBool = False  # so it goes ahead of its recipient's turn
    unequipped: StrictBool = False  # gear may be used from the pack
    from_storage: StrictBool = False  # in the guild, it may be used from there
    keeps: StrictBool = False  # this use does not use up its item
    in_guild: StrictBool | None = None  # unsaid, if it is aimed at no square and no foe
    effects: Effects = Field(min_length=1)

    @property
    def works_in_guild(self) -> bool:
        if self.in_guild is not None:
            return self.in_guild
        friendly = self.aim == "unit" and self.at != "foes"
        return friendly or (self.aim == "nothing" and not self.area)


class Held(Entry, pieces.Trait):
    """An entry that does something for whoever has it."""

    numbers: dict[str, Tiered] = Field(default={})
    modifiers: tuple[Modifier, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    use: Use | None = None
    powers: tuple[PowerKey, ...] = ()  # further uses, each with a name of its own

    unwritten = ("pierces", "substitutes")

    @cached_property
    def kit(self) -> "Kit[Held]":
        return Kit([self])

    @model_validator(mode="after")
    def _needs_no_luck(self) -> Self:
        if any(piece.chance is not None for piece in (*self.modifiers, *self.vetoes)):
            raise ValueError("only a trigger or an effect may have a `chance`")
        return self


class Power(Held):
    """A named use, of an item, a status, a zone or a monster."""

    use: Use


class Status(Held):
    """Those of its `numbers` that are named as stats are added to them."""

    mood: Literal["buff", "debuff", "curse", "plain"] = "buff"
    stacks: StrictBool = False  # its magnitudes add up; otherwise gaining it again renews it
    secret: StrictBool = False  # its duration
    quiet: StrictBool = False  # the log does not say when it is gained or ends
    spares_champions: StrictBool = False


class Nature(Held):
    """A trait of a monster."""
