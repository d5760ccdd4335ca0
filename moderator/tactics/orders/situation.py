"""What a game tells the reader: where a unit stands, and what it can do."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from dataclasses import field as default
from functools import cached_property
from typing import Any, Literal

from moderator.grid.board import Square
from moderator.grid.walking import Walker
from moderator.tactics.field import Field
from moderator.tactics.orders.plan import Leg, Plan, Ware
from moderator.tactics.units import Unit

Verb = Literal[
    "attack", "shoot", "cast", "use", "defend", "open", "close", "build", "repair",
    "search", "pick_up", "drop", "equip", "unequip", "rest", "pray", "lockpick", "disarm", "dig",
    "climb", "leave", "command", "stand", "",
]  # fmt: skip
"""The everyday verbs, whose synonyms and slang the reader knows in every language."""


@dataclass(frozen=True)
class Action:
    key: str  # for `Ruleset.title`
    names: Sequence[str]  # its title in every language, and any aliases
    verb: Verb = ""  # "attack Bob" needs no name while only one action has that verb
    # A "unit" or a "square" may be given as either; the word says which the action is about.
    aim: Literal["nothing", "unit", "square", "trail", "heading"] = "nothing"
    at: Literal["foes", "friends", "self", "anyone"] = "foes"  # "self": a friend; unsaid, oneself
    shapes: Sequence[str] = ()  # of "+" and "x"; with any, one must be chosen
    with_move: bool = True
    before_move: bool = True  # or else the move comes first, in whichever order they are written
    range: int = 1  # how far a bare direction aims it
    terrains: Sequence[str] = ()  # unsaid, its target is the one such square that it can reach
    owned: bool = True  # list the others too, so that the reply is "you have none"
    free: bool = False  # it is done beside the round's action
    twice: str = ""  # the key of the action that "twice" makes of it
    needs_aim: bool = True  # or else it may go without a target
    others: int = 0  # how many further targets it may have
    steers: bool = False  # they are where its target is sent, and whom that attacks
    puppets: Sequence[str] = ()  # ids of the only units that it steers, if it cannot steer all
    wares: Sequence[str] = ()  # the keys of those that it may name
    needs_ware: bool = False  # unsaid, the only one is taken, or the player is asked
    amounts: Sequence[int] = ()  # that may be named: MP to spend, rounds of a fuse
    measure: Literal["mp", "rounds"] = "mp"  # of those
    options: Sequence[str] = ()  # keys, of which one may be named
    needs_option: bool = False

    @property
    def wants_aim(self) -> bool:
        return self.aim != "nothing" and self.at != "self" and self.needs_aim

    @property
    def handles(self) -> bool:
        """Its wares are what it is about, and not what it is done with."""
        return self.verb in ("pick_up", "drop", "equip", "unequip")


@dataclass(frozen=True)
class Spot:
    """A further target, worked out."""

    square: Square
    unit: str | None = None


@dataclass(frozen=True)
class Act:
    """An action with its aim worked out."""

    action: str
    origin: Square  # where the unit stands for it
    square: Square | None = None  # a unit's is its nearest; a trail's is its last
    unit: str | None = None  # the id of whoever is aimed at, or is seen on that square
    shape: str = ""
    trail: tuple[Square, ...] = ()
    heading: str = ""  # as ordered; or, for an action with that aim, toward its target
    others: tuple[Spot, ...] = ()
    wares: tuple[Ware, ...] = ()
    amount: int = 0  # unsaid, the first of the action's `amounts` that will do
    option: str = ""


Check = Callable[[Field[Any], Any, Act], None]
"""Raises `Illegal` for an act. It gets the field as the side knows it, and the unit at `origin`."""


@dataclass(frozen=True)
class Situation:
    """Make a new one whenever the field has changed."""

    field: Field[Any]  # the whole truth; nothing but `known` looks at it
    unit: Unit
    points: int  # of movement
    actions: Iterable[Action]  # gone through more than once
    check: Check
    names: Mapping[str, Sequence[str]] = default(default_factory=dict)  # of kinds and terrains
    gauges: Mapping[str, tuple[int, int]] = default(default_factory=dict)  # {"mp": (now, most)}
    peepholes: Collection[str] = ()  # terrains that hide nothing from a unit next to them
    carried: Plan | None = None  # its standing order from an earlier round
    previous: Plan | None = None  # what it was ordered last round, for "same again"
    # The known field as an act would leave it, where that matters to a move: a door opened.
    foresee_act: Callable[[Field[Any], Act], Field[Any]] | None = None
    labels: Mapping[str, Sequence[str]] = default(default_factory=dict)  # wares, options, gauges
    most_deeds: int = 1  # that are not free
    most_moves: int = 1  # each with all of the `points`
    splits: bool = False  # a move may go on after an action, with the points that are left
    queues: bool = False  # a turn may wait for another's: "after Bob"
    # Known things that are no terrain, such as a trap. They are named as terrains are.
    landmarks: Mapping[str, Sequence[Square]] = default(default_factory=dict)
    exits: Collection[Square] = ()  # known squares, on or beside which a unit may leave
    # What else an act would change for the rest of the turn: the points, the weapon in hand.
    foresee_turn: Callable[["Situation", Act], "Situation"] | None = None
    is_behind: Callable[[Any, Any], bool] | None = None  # where units have backs
    feet: int = 0  # to a square, where players measure in them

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
        later = self.foresee_turn(self, act) if self.foresee_turn else self
        if self.foresee_act is None:
            return later
        field = self.foresee_act(self.known, act).copy()
        field.fogs = {}  # it holds only what is known, and memory would undo the act
        return replace(later, field=field)

    def owned(self, verb: str) -> list[Action]:
        return [action for action in self.actions if action.owned and action.verb == verb]

    def action(self, key: str) -> Action | None:
        return next((action for action in self.actions if action.key == key), None)
