"""A game between two turns. It is stored, so every later release must read these fields."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from dataclasses import field as default
from typing import Literal, Self

from moderator.engine.events import Json, Seat
from moderator.games.d100.sheet import Item, Sheet
from moderator.tactics.field import Field
from moderator.tactics.orders.plan import Plan, carried_on
from moderator.tactics.units import Unit

PARTY, FOES = "party", "foes"

Defence = Literal["best", "dodge", "agility", "block", "parry", "none"]
Occasion = Literal["survival", "defences", "attacks", "saves", "injuries"]
Reaction = Literal["opportunities", "counterspells"]


@dataclass(frozen=True)
class Stance:
    """The standing orders that answer for a fighter during everyone else's turns."""

    defence: Defence = "best"
    dodges: int = 1  # the most in a round; each after the first costs movement
    reactions: tuple[Reaction, ...] = ("opportunities", "counterspells")
    fortune: tuple[Occasion, ...] = ("survival",)
    trades: bool = False  # other cards may be tapped to pay for a tapped one
    gambles: bool = False  # a spell is rolled for even where it need not be


@dataclass(frozen=True)
class Lasting:
    """A condition, or another status, as someone has it."""

    status: str
    size: int = 1  # multiplies what its modifiers add, and its harm
    turns: int | None = None  # that are left; with none, it lasts until it is cured
    source: str = ""  # who laid it
    clock: str = ""  # whose turns count it down; with nobody, the ends of rounds do
    failures: int = 0  # of the saves that it has called for


@dataclass(frozen=True)
class Injury:
    grade: str
    location: str
    loss: int = 0  # of the location's ability, for good
    days: int = 0  # that it will take to heal; 0 until a day has passed


@dataclass(kw_only=True)
class Fighter(Unit):
    """A character or a monster. Its `hp` is only a gauge, which `Profile.refit` keeps true."""

    sheet: Sheet
    body: int
    hearts: int  # what is left of the pool
    sapped: Mapping[str, int] = default(default_factory=dict)  # temporary ability damage
    injuries: tuple[Injury, ...] = ()
    statuses: tuple[Lasting, ...] = ()
    blood: Mapping[str, int] = default(default_factory=dict)  # each attacker's blood pool on it
    spent: tuple[str, ...] = ()  # the active cards that are tapped
    change: Mapping[str, int] = default(default_factory=dict)  # ranks left from trades, by suit
    coating: tuple[str, ...] = ()  # the poison on its weapon, a key for each dose
    dropped: tuple[Item, ...] = ()  # to be gathered when the fight is over

    stance: Stance = Stance()
    facing: str = ""  # a key of `COMPASS`; until it steps or strikes, it has no back
    owed_steps: int = 0  # of its next move, for dodges
    owed_attacks: int = 0  # of its next turn, for parries
    channelling: str = ""  # a spell that takes several turns
    channelled: int = 0  # the turns that it has had
    fortune: int = 0
    fate: int = 0
    fated: str = ""  # "own" or "foe": whose dice the host has secretly told Fate to invert

    mind: str = ""
    awake: bool = True
    acts: bool = True  # by itself, if it is no player

    def __deepcopy__(self, memo: object) -> Self:
        """No field is altered in place, and a round begins by copying every unit."""
        return replace(self)

    @property
    def alive(self) -> bool:
        return self.body >= 0 and not self.removed

    @property
    def conscious(self) -> bool:
        return self.body > 0 and not self.removed

    def lasting(self, status: str) -> Lasting | None:
        return next((one for one in self.statuses if one.status == status), None)


@dataclass
class State:
    field: Field[Fighter]  # its round is the game's turn, which counts interludes too
    encounter: str = ""  # the one in progress, or last fought
    coming: tuple[str, ...] = ()
    resting: bool = False  # the open turn is an interlude
    opened: int = 1  # the first turn of the encounter, or of the interlude
    initiative: tuple[str, ...] = ()
    plans: dict[Seat, Plan] = default(default_factory=dict)  # of the last round
    annals: Json = default(default_factory=dict)  # `annals.Annals`

    def copy(self) -> "State":
        """To alter. The annals are replaced, and never changed in place."""
        return replace(
            self, field=self.field.copy(), plans=dict(self.plans), annals=dict(self.annals)
        )

    def course(self) -> Json:
        """All but the field, as it is stored and as a scenario writes it."""
        return {
            "encounter": self.encounter,
            "coming": list(self.coming),
            "resting": self.resting,
            "opened": self.opened,
            "initiative": list(self.initiative),
            "plans": [[seat, plan.to_json()] for seat, plan in self.plans.items()],
            "annals": self.annals,
        }

    @property
    def is_prologue(self) -> bool:
        return self.resting and not (self.encounter or self.monsters)

    @property
    def carried(self) -> dict[Seat, Plan]:
        """The plans that stand from earlier rounds."""
        return carried_on(self.plans, self.field.round - 1)

    @property
    def players(self) -> list[Fighter]:
        return [unit for unit in self.field.units.values() if unit.is_player]

    @property
    def monsters(self) -> list[Fighter]:
        return [unit for unit in self.field.units.values() if not unit.is_player]
