"""Whatever can be carried: items, gear and spells."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field, StrictBool

from moderator.games.dungeon.amounts import Tiered
from moderator.games.dungeon.entries.base import Held, MonsterKey, Use, Words
from moderator.tactics.position import Count, Positive

Tier = Annotated[Positive, Field(le=9)]


class Ware(Held):
    """An item. Its modifiers, vetoes and triggers hold while it is carried.

    The rules know these tags: `food` (with the number `heals`), and `ammo`, `lockpick`,
    `disarming` and `digging` (with a `bonus`).
    """

    kind: ClassVar[str] = "item"

    price: Tiered = Field(0, validate_default=True)  # of one
    tiers: tuple[Tier, Tier] = (1, 3)  # the lowest and the highest at which it is found
    tags: Words = ()
    stocked: StrictBool = False  # the store always has it
    slots: Count = 1
    stack: Annotated[Positive, Field(le=999)] = 1
    needs_int: Tiered = Field(0, validate_default=True)
    consumed: StrictBool = False  # by its use
    charges: Tiered | None = None  # it is gone after so many uses
    breaks: Annotated[Count, Field(le=10)] = 0  # when used, on a d10 of this or less
    mendable: StrictBool = True  # or else it is discarded when it breaks, as one of a stack is
    holds: Words = ()  # tags of what it can contain, which then serves as if carried
    creatures: tuple[MonsterKey, ...] = ()  # of which it is made to stand for one, by lot

    def is_a(self, tag: str) -> bool:
        return tag in (self.key, self.kind, "anything") or tag in self.tags

    def found_at(self, tier: int) -> int:
        """The lowest tier at which it is as it would be at that one, so that the like stack."""
        figures = (self.price, self.needs_int, self.charges, *self.numbers.values())
        spans = [one for one in figures if one]
        tier = min(tier, self.tiers[1])
        lower = range(self.tiers[0], tier)
        return next((one for one in lower if all(s.at(one) == s.at(tier) for s in spans)), tier)


class Gear(Ware):
    """It works only while equipped. Then its `numbers` that are named as stats add to them."""

    kind = "gear"

    slot: Literal["melee", "ranged", "shield", "armlet", "body"]
    slots: Count = 2
    pattern: Literal["plain", "spear", "great"] = "plain"  # an item's mark "pattern" overrides it
    ammo: str = "ammo"  # the tag of what a ranged weapon shoots; with "", it needs nothing
    always: StrictBool = False  # its modifiers, vetoes and triggers hold in the pack too


class Spell(Ware):
    """Carried, it is a scroll."""

    kind = "spell"

    use: Use
