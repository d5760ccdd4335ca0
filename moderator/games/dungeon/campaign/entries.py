"""The guild's figures and its upgrades, as the data files write them."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, StrictInt, model_validator

from moderator.engine.datafiles import Model

GUILD = "guild"
"""The key of the one table of figures, and of the guild's scene."""

Perk = Literal[
    "hp",  # regained in a guild round
    "mp",
    "toxin",  # shed in a guild round
    "storage",  # slots
    "wares",  # drawn at each restock
    "rare_wares",
    "cheap_potions",
    "scroll_slots",
    "copy_price",  # times a spell's value
    "copy_failure",  # percent
    "repair_price",  # percent of an item's value
    "least_level",
    "training_level",
    "distilled_hp",
    "distilled_mp",
    "distilling_price",
]
PERKS: tuple[Perk, ...] = get_args(Perk)

_Count = Annotated[StrictInt, Field(ge=0, le=100_000)]
_Positive = Annotated[StrictInt, Field(ge=1, le=1000)]


class Charter(Model):
    """The guild before any upgrade. Its rounds are guild rounds."""

    key: str
    name: str
    text: str = ""
    perks: dict[Perk, _Count]
    starting_gold: _Count
    starting_items: tuple[str, ...]  # a full stack of each
    starting_spell: str = ""  # of one with MAG who chooses none
    rare: tuple[str, ...]  # the tags or kinds that only `rare_wares` bring to the store
    restock_rounds: _Positive
    resale_rounds: _Positive  # for which what was sold stays in the store
    ebb_rounds: _Count  # before a Raid can be opened again
    waiting_rounds: _Positive  # for which a map that nobody enters stays open
    regrowth_rounds: _Positive  # after which a map is as new
    recall_rounds: _Count  # of a Crawl, for which its party stays on once the objective is met


class RunnerLevel(Model):
    hp: _Positive
    armor: _Count
    slots: _Positive
    move: _Positive


class Upgrade(Model):
    """It has a level for each price. Perks of one name add up, the charter's included."""

    key: str
    name: str
    text: str = ""
    aliases: tuple[str, ...] = ()
    prices: tuple[_Count, ...] = Field(min_length=1)
    perks: dict[Perk, tuple[_Count, ...]] = Field(default_factory=dict)
    runners: tuple[RunnerLevel, ...] = ()  # with these, each runner has a level of its own

    @model_validator(mode="after")
    def _give_each_level_its_figures(self) -> Self:
        if not (self.perks or self.runners):
            raise ValueError("it would do nothing; give it perks, or runners")
        lists = {f"perks.{perk}": len(figures) for perk, figures in self.perks.items()}
        for name, length in (lists | {"runners": len(self.runners or self.prices)}).items():
            if length != len(self.prices):
                raise ValueError(
                    f"{name} needs a figure for each price: {len(self.prices)}, not {length}"
                )
        return self


KINDS: dict[str, type[Model]] = {"charter": Charter, "upgrade": Upgrade}
