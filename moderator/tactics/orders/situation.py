"""What a game tells the reader: where a unit stands, and what it can do."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from dataclasses import field as default
from functools import cached_property
from typing import Any, Literal

from moderator.grid.board import Square
from moderator.grid.walking import Walker
from moderator.tactics.field import Field
from moderator.tactics.orders.plan import Leg, Plan
from moderator.tactics.units import Unit

Verb = Literal["attack", "shoot", "cast", "use", "defend", "open", "close", "build", "repair", ""]
"""The everyday verbs, whose synonyms and slang the reader knows in every language."""


@dataclass(frozen=True)
class Action:
    key: str  # for `Ruleset.title`
    names: Sequence[str]  # its title in every language, and any aliases
    verb: Verb = ""  # "attack Bob" needs no name while only one action has that verb
    # A "unit" or a "square" may be given as either; the word says which the action is about.
    aim: Literal["nothing", "unit", "square", "trail"] = "nothing"
    at: Literal["foes", "friends", "self", "anyone"] = "foes"  # "self": a friend; unsaid, oneself
    shapes: Sequence[str] = ()  # of "+" and "x"; with any, one must be chosen
    with_move: bool = True
    before_move: bool = True  # or else the move comes first, in whichever order they are written
    range: int = 1  # how far a bare direction aims it
    terrains: Sequence[str] = ()  # unsaid, its target is the one such square that it can reach
    owned: bool = True  # list the others too, so that the reply is "you have none"


@dataclass(frozen=True)
class Act:
    """An action with its aim worked out."""

    action: str
    origin: Square  # where the unit stands for it
    square: Square | None = None  # a unit's is its nearest; a trail's is its last
    unit: str | None = None  # the id of whoever is aimed at, or is seen on that square
    shape: str = ""
    trail: tuple[Square, ...] = ()


Check = Callable[[Field[Any], Any, Act], None]
"""Raises `Illegal` for an act. It gets the field as the side knows it, and the unit at `origin`."""


@dataclass(frozen=True)
class Situation:
    """Make a new one whenever the field has changed."""

    field: Field[Any]  # the whole truth; nothing but `known` looks at it
    unit: Unit
    points: int  # of movement
    actions: Sequence[Action]
    check: Check
    names: Mapping[str, Sequence[str]] = default(default_factory=dict)  # of kinds and terrains
    gauges: Mapping[str, tuple[int, int]] = default(default_factory=dict)  # {"mp": (now, most)}
    peepholes: Collection[str] = ()  # terrains that hide nothing from a unit next to them
    carried: Plan | None = None  # its standing order from an earlier round
    previous: Plan | None = None  # what it was ordered last round, for "same again"
    # The known field as an act would leave it, where that matters to a move: a door opened.
    foresee_act: Callable[[Field[Any], Act], Field[Any]] | None = None

    @cached_property
    def known(self) -> Field[Any]:
        return self.field.known_to(self.unit.side)

    @cached_property
    def walker(self) -> Walker:
        return self.known.walker(self.unit)

    @cached_property
    def ways(self) -> dict[tuple[Leg, ...], tuple[list[Square], Leg | None]]:
        """Those already found, since one reading asks for the same way many times."""
        return {}

    def after(self, act: Act) -> "Situation":
        if self.foresee_act is None:
            return self
        field = self.foresee_act(self.known, act).copy()
        field.fogs = {}  # it holds only what is known, and memory would undo the act
        return replace(self, field=field)

    def owned(self, verb: str) -> list[Action]:
        return [action for action in self.actions if action.owned and action.verb == verb]

    def action(self, key: str) -> Action | None:
        return next((action for action in self.actions if action.key == key), None)
