"""What a unit is to do in a round. Plans are stored, so every later release must read this JSON."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, TypeAdapter, WrapSerializer

from moderator.engine.events import Json, Seat
from moderator.engine.orders import Order
from moderator.grid.board import Square
from moderator.tactics.units import Unit

PLAN = "plan"
"""The slot of a plan."""

FOREVER = 9999
"""The last round of a plan that stands until further notice."""

_PARSED = BeforeValidator(lambda value: Square.parse(value) if isinstance(value, str) else value)
_NAMED = WrapSerializer(
    lambda value, dump: str(value) if isinstance(value, Square) else dump(value)
)
_Square = Annotated[Square, _PARSED, _NAMED]


@dataclass(frozen=True)
class Who:
    """One unit, wherever it goes, with all that is needed to name it."""

    unit: str
    kind: str = ""
    number: int = 0
    name: str = ""

    @classmethod
    def of(cls, unit: Unit) -> Self:
        return cls(unit.id, unit.kind, unit.number, unit.name)


@dataclass(frozen=True)
class Pick:
    """Whoever fits best when the time comes, of those that the action can then reach."""

    by: Literal["nearest", "weakest", "strongest"]
    among: Literal["foes", "friends"] = "foes"
    kind: str = ""


Target = Annotated[Square | Who | Pick, _PARSED, _NAMED]


@dataclass(frozen=True)
class Steps:
    heading: str  # a key of `COMPASS`
    count: int


@dataclass(frozen=True)
class Go:
    to: _Square


@dataclass(frozen=True)
class Approach:
    beside: Target
    behind: bool = False  # at its back, if it then has one that is free


Leg = Steps | Go | Approach


@dataclass(frozen=True)
class Ware:
    """Something that an order names: a weapon, ammunition, food, what is dropped."""

    key: str
    count: int = 0  # unsaid, the game decides
    nth: int = 0  # among several of one key, from 1: "the second sword"


@dataclass(frozen=True)
class Deed:
    action: str
    target: Target | None = None
    shape: str = ""
    trail: tuple[_Square, ...] = ()
    heading: str = ""  # a key of `COMPASS`
    others: tuple[Target, ...] = ()  # further targets
    wares: tuple[Ware, ...] = ()
    amount: int = 0  # unsaid, the least that will do
    measure: Literal["mp", "rounds"] = "mp"  # of the amount
    option: str = ""


@dataclass(frozen=True)
class Stride:
    """A move, as one of a branch's `parts`."""

    legs: tuple[Leg, ...]


Part = Deed | Stride


@dataclass(frozen=True)
class Condition:
    """`below` asks whether a gauge of `who` is under `amount`; `within`, whether they are so near.

    `possible` asks whether the deed that the condition guards could be done.
    """

    test: Literal["below", "alive", "adjacent", "within", "possible"]
    who: Who | Pick | None = None  # None is the unit itself; a Pick is any that fits
    gauge: str = "hp"
    amount: int = 0
    percent: bool = False
    negated: bool = False


@dataclass(frozen=True)
class Branch:
    """A move and an action, and around them whatever else its game allows."""

    move: tuple[Leg, ...] = ()
    deed: Deed | None = None
    deed_first: bool = False
    when: tuple[Condition, ...] = ()  # all must hold
    before: tuple[Deed, ...] = ()  # free actions
    between: tuple[Deed, ...] = ()  # free actions, between the move and the deed
    later: tuple[Part, ...] = ()  # free actions, the rest of a split move, further actions

    @property
    def parts(self) -> list[Part]:
        """All that it does, in order."""
        move, deed = [Stride(self.move)] if self.move else [], [self.deed] if self.deed else []
        first, second = (deed, move) if self.deed_first else (move, deed)
        return [*self.before, *first, *self.between, *second, *self.later]

    @property
    def deeds(self) -> list[Deed]:
        return [part for part in self.parts if isinstance(part, Deed)]


@dataclass(frozen=True)
class Plan:
    branches: tuple[Branch, ...] = ()  # the first whose conditions hold is taken; with none, hold
    until: int = 0  # the last round of a standing order
    after: Who | None = None  # whose turn it waits for

    @classmethod
    def of(cls, *move: Leg, deed: Deed | None = None, deed_first: bool = False) -> Self:
        """A plan without conditions."""
        return cls(
            (Branch(move, deed, deed_first and bool(move and deed)),) if move or deed else ()
        )

    def order(self, seat: Seat) -> Order:
        return Order(seat, PLAN, self.to_json())

    def to_json(self) -> Json:
        stored: Json = _STORED.dump_python(self, mode="json", exclude_defaults=True)
        return stored

    @staticmethod
    def from_json(stored: Json) -> "Plan":
        return _STORED.validate_python(stored)


_STORED = TypeAdapter(Plan)


def in_force(carried: Mapping[Seat, Plan], orders: Iterable[Order]) -> dict[Seat, Plan]:
    """This round's plans, oldest first: those carried from earlier rounds, unless replaced."""
    given = {
        order.seat: Plan.from_json(order.data)
        for order in orders
        if order.slot == PLAN and order.data is not None
    }
    return {seat: plan for seat, plan in carried.items() if seat not in given} | given


def carried_on(plans: Mapping[Seat, Plan], played: int) -> dict[Seat, Plan]:
    """The plans that still stand once the round `played` is over."""
    return {seat: plan for seat, plan in plans.items() if plan.until > played}
