"""The rules of life outside a fight: making a character, its growth, its skills and its needs."""

from typing import Annotated

from pydantic import Field, StrictBool, StrictInt

from moderator.engine.datafiles import Model
from moderator.engine.vocabulary import word
from moderator.games.d100.amounts import NOTHING, Written
from moderator.games.d100.entries.base import Abilities, Entry, Percent, StatusKey
from moderator.games.d100.sheet import Ability
from moderator.tactics.position import Count, Positive

GoodKey = Annotated[str, word("good")]


class Band(Model):
    """It holds from its `least` up to that of the next."""

    least: Count
    xp: Count


Bands = Annotated[tuple[Band, ...], Field(min_length=1)]


class Temper(Model):
    """How many traits of each sort go with a Charisma."""

    least: Count
    positive: Count
    neutral: Count
    negative: Count


class Growth(Entry):
    ability_points: Written
    least_ability: Count
    most_abilities: Positive
    skill_points: Count
    first_skill: Count  # the most in one line, for a new character
    top_skill: Count
    top_skills: Count
    talent_points: Count  # with the bonus of Intelligence
    first_talent: Percent
    talent_ranks: tuple[Percent, ...] = Field(min_length=1)
    first_supplies: Count
    provisions: dict[GoodKey, Annotated[Count, Field(le=99)]]
    barred: tuple[str, ...]  # to a new character
    supplies_a_slot: Positive
    thresholds: tuple[tuple[Count, ...], ...]  # for each rank, the skill that opens each slot
    tempers: tuple[Temper, ...] = Field(min_length=1)
    card_xp: Count
    ability_xp: Bands  # times the new score
    skill_xp: Bands
    opening_xp: Bands  # by the skill points that the character has


class Ancestry(Entry):
    first_ability: Annotated[Positive, Field(le=100)]
    top_ability: Annotated[Positive, Field(le=100)]


class Talent(Entry):
    """A skill that is of no use in a fight."""

    ability: Ability
    social: StrictBool = False


class Difficulty(Entry):
    add: Annotated[StrictInt, Field(ge=-100, le=100)]


class Good(Entry):
    """Adventuring gear."""

    slots: Count = 1
    stack: Positive = 1  # so many share its slots
    aids: dict[Annotated[str, word("talent")], Percent] = Field(default={})
    mends: Written = NOTHING  # with either, it is a dressing
    replenishes: Written = NOTHING

    @property
    def dresses(self) -> bool:
        return self.mends != NOTHING or self.replenishes != NOTHING


class Need(Entry):
    met_by: GoodKey | None = None  # one a day; with none, by sleep
    stages: dict[StatusKey, Positive] = Field(min_length=1)  # the days without that bring each
    toll: Written  # a day, for good, at the last stage
    abilities: Abilities
    fatal: Abilities  # at 0


class Rest(Entry):
    hearts: Written | None = None  # with the highest Heart; with none, they are all restored
    body: Written = NOTHING
    by_hearts: StrictBool = False  # the Body also mends by the tens of the Hearts skill
    replenishes: Written = NOTHING
