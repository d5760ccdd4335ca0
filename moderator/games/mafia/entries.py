"""The kinds of table in the rules' data."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, PositiveInt, StrictBool, model_validator

from moderator.engine.datafiles import Model, listed
from moderator.engine.effects import Effect, Effects, Guarded, Pierces, Trait
from moderator.engine.vocabulary import When, word

Rank = Literal["hide", "attach", "swap", "block", "jail", "redirect"]
"""The sorts of action that change other actions."""

_MOST_OF_A_ROLE = 2000


def _counted(roles: object) -> object:
    if isinstance(roles, str):
        return [name.strip() for name in roles.split(",")]
    if not isinstance(roles, dict):
        return roles
    for name, count in roles.items():
        if type(count) is not int or not 0 <= count <= _MOST_OF_A_ROLE:
            raise ValueError(f"give the number of seats for {name!r}, not {count!r}")
    return [name for name, count in roles.items() for _ in range(count)]


RoleList = Annotated[tuple[str, ...], BeforeValidator(_counted)]
"""Names as players write them, one for each seat; or a table of how many have each."""

Words = Annotated[tuple[str, ...], BeforeValidator(listed)]


class Entry(Model):
    key: str
    kind: str
    name: str = Field(min_length=1)
    aliases: Words = ()
    text: str = ""

    unwritten = ("key", "kind", "substitutes")

    @cached_property
    def pieces(self) -> tuple[Guarded, ...]:
        """Its effects, modifiers, vetoes and triggers, however deeply nested."""
        return tuple(part for part in self.walk() if isinstance(part, Guarded))

    @cached_property
    def does(self) -> frozenset[str]:
        return frozenset(piece.do for piece in self.pieces if isinstance(piece, Effect))

    @cached_property
    def gives(self) -> tuple[str, ...]:
        """The statuses, roles and sides that its effects hand out."""
        fields = ("status", "role", "side")
        return tuple(key for one in self.pieces for f in fields if (key := getattr(one, f, None)))


class Action(Entry):
    """Something that a player orders."""

    verbs: Words = ()  # further words that order it
    phase: Literal["night", "day"] = "night"  # by day it acts at once
    targets: Annotated[int, Field(ge=0, le=5)] = 1
    aim: Literal["others", "anyone", "detour"] = "others"
    when: When = ()  # it may be ordered
    shots: PositiveInt | None = None
    repeat: StrictBool = True  # it may have the same target two nights running
    shared: StrictBool = False  # a side has one a night between them
    free: StrictBool = False  # it may go with the player's one action of the night
    public: StrictBool = False  # the thread is told of it
    rank: Rank | None = None  # its place in a loop; by default, that of its effects
    pierces: Pierces = ()
    effects: Effects = ()

    @model_validator(mode="after")
    def _has_the_targets_it_needs(self) -> "Action":
        if self.aim == "detour" and self.targets != 2:
            raise ValueError('aim = "detour" needs targets = 2')
        if "swap" in self.does and (self.targets > 2 or self.aim == "detour"):
            raise ValueError("a swap needs one target or two, and visits both")
        if not self.targets and any(effect.to.name == "target" for effect in self.effects):
            raise ValueError('an effect has nobody to fall on: give targets, or to = "self"')
        if self.phase == "day" and self.shared:
            raise ValueError("only a night action can be shared")
        return self


class Held(Entry, Trait):
    """An entry that works by being held."""

    actions: Annotated[tuple[Annotated[str, word("action")], ...], BeforeValidator(listed)] = ()
    circle: Annotated[str, word("circle")] | None = None

    @cached_property
    def is_plain(self) -> bool:
        return not (self.actions or self.pieces or self.pierces)


class Status(Held):
    """Held for as long as an `attach` effect says."""


class Side(Held):
    """Held by each of its players."""

    wins: Literal["peace", "parity", "alone", "survival", "never"]
    hostile: StrictBool = False  # to the town: a Cop finds it guilty, and it must die for peace
    loners: StrictBool = False  # each is a side of their own
    plain: Annotated[str, word("role")] | None = None  # the role of one who has only modifiers


class Role(Held):
    side: Annotated[str, word("side")] = "town"
    seems: Annotated[str, word("role")] | None = None  # what its player is told that it is
    has: Words = ()  # modifiers that always go with it, by name: "2-shot", "Bulletproof"
    improves: Annotated[str, word("action")] | None = None  # given to one with nothing to improve

    advice: ClassVar = {
        **dict.fromkeys(("team", "alignment", "faction"), "did you mean 'side'?"),
        **dict.fromkeys(("shots", "uses"), 'write has = ["2-shot"], or give its action `shots`'),
        "effects": "they go in an [action.KEY] that `actions` names, or in `triggers`",
    }

    @model_validator(mode="before")
    @classmethod
    def _take_named_modifiers(cls, table: Any) -> Any:
        """To a player "Bulletproof" is a modifier too, so `modifiers` may hold both kinds."""
        given = listed(table.get("modifiers")) if isinstance(table, dict) else None
        if not isinstance(given, list) or "has" in table:
            return table
        named = [one for one in given if isinstance(one, str)]
        return table | {"has": named, "modifiers": [one for one in given if one not in named]}


class Qualifier(Held):
    """A modifier of a role, which stands before its name."""

    number: Literal["shots", "night"] | None = None  # what the {n} of its name gives
    only: When = ()  # the ability that it limits works
    ability: StrictBool = False  # so a limit before it limits this, and not the role
    compulsive: StrictBool = False

    @property
    def is_limit(self) -> bool:
        return bool(self.number or self.only)

    @model_validator(mode="after")
    def _has_a_place_for_its_number(self) -> "Qualifier":
        if any(("{n}" in name) != bool(self.number) for name in (self.name, *self.aliases)):
            raise ValueError("`number` goes with an {n} in the name and in each alias")
        return self


class Circle(Entry):
    """Players who know each other, and may talk in private."""

    shows: Literal["role", "side", "name"] = "name"  # of each, to the others


class Setup(Entry):
    roles: RoleList = ()
    one_of: tuple[RoleList, ...] = ()  # one of these lists is added, drawn in secret
    extra: Words = ()  # the role of each further seat

    @model_validator(mode="after")
    def _fills_the_same_seats(self) -> "Setup":
        if len({len(roles) for roles in self.one_of}) > 1:
            raise ValueError("every list in one_of must have as many roles as the first")
        return self


KINDS: dict[str, type[Entry]] = {
    "side": Side,
    "circle": Circle,
    "action": Action,
    "status": Status,
    "role": Role,
    "modifier": Qualifier,
    "setup": Setup,
}
