"""A deity, as the data files write one."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from moderator.engine.datafiles import Model, listed
from moderator.games.dungeon.entries.base import Held, ItemKey, StatusKey, TraitKey
from moderator.tactics.position import Count, Positive


class Deity(Held):
    """Its `powers` are its miracles. They and its `traits` are had by all in its covenant."""

    relics: Annotated[tuple[ItemKey, ...], BeforeValidator(listed)]
    traits: tuple[TraitKey, ...] = ()
    curse: StatusKey | None = None  # for a broken covenant
    curse_chance: Annotated[Count, Field(le=100)] = 75
    most_piety: Positive = 100
    most_by_prayer: Count = 50
    altar: Count = 15  # piety for the first prayer at each
    relic_lost: Count = 10  # piety, in each round
    relic_burns: Count = 5  # HP of one who broke the covenant, in each round


KINDS: dict[str, type[Model]] = {"deity": Deity}
