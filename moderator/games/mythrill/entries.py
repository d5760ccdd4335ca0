"""The kinds of table in the rules' data."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from moderator.engine.datafiles import Model
from moderator.engine.effects import Effect, Effects, Guarded, Pierces, Trait
from moderator.engine.vocabulary import When, word
from moderator.games.mythrill.clock import LAST_CYCLE, Rank, RankName

EVERYONE = "everyone"
"""The owner of what every seat holds."""

Cycle = Annotated[int, Field(ge=0, le=LAST_CYCLE)]
RoleKey = Annotated[str, word("role")]
TeamKey = Annotated[str, word("team")]
ActionKey = Annotated[str, word("action")]
ResourceKey = Annotated[str, word("resource")]


class Entry(Model):
    key: str
    kind: str
    name: str
    aliases: tuple[str, ...] = ()
    text: str = ""
    of: Annotated[str, word("owner")] | None = None  # by default, the key without its last part
    dormant: bool = False  # held only once something grants it

    unwritten = ("key", "kind")

    @cached_property
    def pieces(self) -> tuple[Guarded, ...]:
        """Its effects, modifiers, vetoes and triggers, however deeply nested."""
        return tuple(part for part in self.walk() if isinstance(part, Guarded))

    @cached_property
    def all_effects(self) -> tuple[Effect, ...]:
        return tuple(piece for piece in self.pieces if isinstance(piece, Effect))

    @cached_property
    def verbs(self) -> frozenset[str]:
        """What its effects `do`."""
        return frozenset(effect.do for effect in self.all_effects)


class Held(Entry, Trait):
    """An entry that works by being held."""


class Status(Held):
    turns: PositiveInt = 1
    wait: NonNegativeInt = 0  # turns before it starts
    harmful: bool = False
    hidden: bool = False  # from its bearer
    grants: tuple[ActionKey, ...] = ()


class Doer(Entry):
    """An entry with effects. The status that they leave may be written within it."""

    effects: Effects = ()
    status: Status | None = None

    @model_validator(mode="before")
    @classmethod
    def _name_the_status(cls, table: Any) -> Any:
        if isinstance(table, dict) and isinstance(table.get("status"), dict):
            names = {"key": table["key"], "kind": "status", "name": table.get("name", "")}
            return table | {"status": names | table["status"]}
        return table


class Resource(Model):
    start: NonNegativeInt
    max: PositiveInt | None = None
    absorbs: bool = False  # damage, before anything else does


class Feature(Doer, Held):
    """A passive, bonus, upgrade, artifact, threshold or quirk. Its effects come with gaining it."""

    unlock: When = ()  # it is gained, for good, once these hold
    resource: Resource | None = None

    @property
    def must_be_gained(self) -> bool:
        return self.dormant or bool(self.unlock) or self.kind == "artifact"


class Incident(Feature):
    hook: Literal["second_life", "gathering"] | None = None
    until_turn: PositiveInt | None = None


class Action(Doer):
    when: When = ()
    cycle: Cycle
    rank: RankName = Rank.REST
    charges: PositiveInt | None = None
    cooldown: NonNegativeInt = 0
    cost: dict[ResourceKey, PositiveInt] = Field(default_factory=dict)
    together: bool = False
    slots: PositiveInt = 1  # main actions that may go with it
    targets: NonNegativeInt = 0
    aim: Literal["others", "anyone", "detour", "ballot", "orders"] = "others"
    joint: bool = False  # two players must order it alike
    racial: bool = False
    pierces: Pierces = ()
    newspaper: Literal["all", "actor", "nothing"] = "all"

    @model_validator(mode="after")
    def _has_the_targets_it_needs(self) -> "Action":
        needed = {"detour": 2, "ballot": 0, "orders": 0}.get(self.aim, self.targets)
        if self.targets != needed:
            raise ValueError(f'aim = "{self.aim}" needs targets = {needed}')
        if not self.targets and self.aim in ("others", "anyone"):
            aimed = {"target", "visitors", "one_visitor"}
            if any(effect.to.name in aimed for effect in self.effects):
                raise ValueError('an effect has nobody to fall on: give targets, or to = "self"')
        return self


class Body(Entry):
    """A form or a double-role."""

    hp: PositiveInt


class Role(Body):
    team: TeamKey
    seats: PositiveInt = 1
    dropped: PositiveInt | None = None  # its place in the order of roles left out of a small game
    newcomer: bool = False  # never dealt; chosen for a second life

    advice: ClassVar = {"actions": 'give it an action under its own key: [action."ROLE.KEY"]'}


class Team(Entry):
    first_host: bool = False
    loners: bool = False  # each is a side of their own


class Tenure(Entry):
    """When a team loses the Hall, or may not have it."""

    falls_with: RoleKey | None = None
    falls_when_out: bool = False
    unless_alive: RoleKey | None = None
    needs: RoleKey | None = None
    never: bool = False


class Joining(Entry):
    teams: tuple[TeamKey, ...]
    from_turn: PositiveInt = 4
    pairs: PositiveInt = 3


class Pack(Entry):
    special: bool = False


class Execution(Doer):
    """An event on the ballot."""

    cycle: Cycle = 4
    rank: RankName = Rank.REST
    for_dead: bool = False


KINDS: dict[str, type[Entry]] = {
    "team": Team,
    "role": Role,
    "form": Body,
    "double": Body,
    "passive": Feature,
    "bonus": Feature,
    "action": Action,
    "upgrade": Feature,
    "threshold": Feature,
    "artifact": Feature,
    "quirk": Feature,
    "incident": Incident,
    "status": Status,
    "tenure": Tenure,
    "joining": Joining,
    "pack": Pack,
    "event": Execution,
    "outcome": Doer,
}
