"""One thing that is carried, or a stack of them. It is stored, so its fields are for good."""

from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from moderator.engine.events import Json

T = TypeVar("T")

CREATURE = "creature"
"""The mark of an item that stands for a kind of monster."""


def duplicate(model: T) -> T:
    """With lists and tables of its own, though not what is in them. `deepcopy` is far slower."""
    twin = object.__new__(type(model))
    vars(twin).update(
        {key: one.copy() if type(one) in (list, dict) else one for key, one in vars(model).items()}
    )
    return twin


@dataclass
class Item:
    key: str
    tier: int = 1
    count: int = 1
    numbers: dict[str, int] = field(default_factory=dict)  # fixed when it was made
    charges: int = 0  # uses left, if its entry counts them
    broken: bool = False
    worn: bool = False  # in a hand or on the body
    holds: list["Item"] = field(default_factory=list)  # a book's spells, an armlet's tools
    marks: dict[str, int | str] = field(default_factory=dict)  # its form, its creature, its owner
    uid: int = 0  # by which a status or a familiar is tied to it

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def copy(self) -> Self:
        twin = duplicate(self)
        twin.holds = [held.copy() for held in self.holds]
        return twin

    def is_like(self, other: "Item") -> bool:
        """Whether the two could share a stack."""
        return replace(self, count=other.count, uid=other.uid) == other

    def label(self) -> Json:
        """All that templates need to name it."""
        return {"key": self.key, "count": self.count, "tier": self.tier}
