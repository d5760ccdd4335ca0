"""What a fighter has left to spend in its turn."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Self

from moderator.engine.orders import Illegal
from moderator.games.d100.entries.powers import Cost
from moderator.games.d100.profile import Profile

ACTION, FREE, MOVE = "action", "free", "move"


@dataclass
class Going:
    steps: int
    parried: int = 0  # attacks that were given up since its last turn
    spent: set[str] = field(default_factory=set)  # the movement counts as spent once it is begun
    pace: int | None = None  # the Movement that `steps` came from, until it is forgone
    dodged: bool = False  # some of the movement went on dodges, so it buys no attack

    @classmethod
    def of(cls, profile: Profile) -> Self:
        unit = profile.unit
        pace, owed = profile.move, unit.owed_steps
        return cls(max(0, pace - owed), unit.owed_attacks, pace=pace, dodged=owed > 0)

    def parts(self, cost: Cost) -> set[str]:
        if cost == "either":
            return {MOVE if self._can_forgo else ACTION}
        return {ACTION, MOVE} if cost == "round" else {cost}

    def check(self, key: str, parts: Collection[str]) -> None:
        """Raises `Illegal` if the action `key` cannot be paid for."""
        if MOVE in parts and not self._can_forgo:
            raise Illegal("move_spent", action=key)
        for part in (ACTION, FREE):
            if part in parts and part in self.spent:
                raise Illegal(f"{part}_spent", action=key)

    def pay(self, parts: Collection[str]) -> None:
        self.spent.update(parts)
        if MOVE in parts:
            self.steps, self.pace = 0, None

    def keep_up(self, profile: Profile) -> None:
        """With a Movement that has changed in mid-turn."""
        if self.pace is not None:
            self.steps, self.pace = max(0, self.steps + profile.move - self.pace), profile.move

    def walk(self, steps: int) -> None:
        self.steps -= steps
        if steps:
            self.spent.add(MOVE)

    @property
    def _can_forgo(self) -> bool:
        return MOVE not in self.spent and self.steps > 0
