"""All that is kept from one round to the next."""

from dataclasses import dataclass, field, replace

from moderator.engine.events import Json, Seat
from moderator.games.arena.entries import Power
from moderator.games.arena.ground import GEOMETRY, TERRAINS
from moderator.grid.board import Square
from moderator.tactics.field import Field
from moderator.tactics.orders.plan import Plan, carried_on
from moderator.tactics.storing import dump_field, load_field
from moderator.tactics.units import Unit


@dataclass(kw_only=True)
class Fighter(Unit):
    role: str
    move: int
    accuracy: int
    awareness: int
    evasion: int
    armour: int  # the Durability that is left
    max_armour: int
    mitigation: int | None
    powers: list[str]
    own_powers: dict[str, Power] = field(default_factory=dict)  # those that a scenario defines
    might: int = 0  # per cent more Potency, for being outnumbered
    ready: dict[str, int] = field(default_factory=dict)  # the round in which a power returns
    slowed: int = 0
    guarding: bool = False
    dealt: int = 0  # to foes' hit points, in the whole game
    knockouts: int = 0
    falls: int = 0

    @property
    def stride(self) -> int:
        """How far its next move may go. Nothing slows it to a standstill."""
        return max(self.move - self.slowed, min(self.move, 1))

    def potency(self, power: Power) -> int:
        return power.potency * (100 + self.might) // 100

    def refresh(self) -> None:
        """As it comes back from a fall."""
        self.hp, self.armour = self.max_hp, self.max_armour
        self.guarding, self.slowed = False, 0

    def wait(self, key: str, round_number: int) -> int:
        """The rounds until a power is ready."""
        return max(self.ready.get(key, 0) - round_number, 0)


@dataclass
class State:
    field: Field[Fighter]
    score: dict[str, int]  # of every team
    gates: dict[str, tuple[Square, ...]]  # where each team's fallen return, the best first
    plans: dict[Seat, Plan]  # of the last round, the oldest first
    as_listed: bool = False  # a scenario that names no `turn_order` draws no lot for it

    @property
    def carried(self) -> dict[Seat, Plan]:
        """The standing orders."""
        return carried_on(self.plans, self.field.round - 1)

    def copy(self) -> "State":
        return replace(
            self, field=self.field.copy(), score=dict(self.score), plans=dict(self.plans)
        )

    def dump(self) -> Json:
        """In lists where order matters, since whoever stores this may sort its keys."""
        return {
            "field": dump_field(self.field),
            "score": [[team, points] for team, points in self.score.items()],
            "gates": {team: list(map(str, gate)) for team, gate in self.gates.items()},
            "plans": [[seat, plan.to_json()] for seat, plan in self.plans.items()],
            "as_listed": self.as_listed,
        }

    @classmethod
    def load(cls, stored: Json) -> "State":
        return cls(
            load_field(stored["field"], TERRAINS, GEOMETRY, Fighter),
            dict(stored["score"]),
            {team: tuple(map(Square.parse, gate)) for team, gate in stored["gates"].items()},
            {seat: Plan.from_json(plan) for seat, plan in stored["plans"]},
            stored.get("as_listed", False),
        )
