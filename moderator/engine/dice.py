"""Keyed dice.

A roll is an HMAC of what it is for, and not the next number of a stream. So correcting one order
leaves everyone else's luck alone, and a restart cannot reroll.
"""

import copy
import hmac
import json
from collections.abc import Sequence
from typing import NamedTuple, Self, TypeVar

T = TypeVar("T")

_CHANCE_SIDES = 100_000  # fine enough for 3.125%


class Roll(NamedTuple):
    purpose: str
    actor: str
    target: str
    occurrence: int  # how many rolls of this turn had the same purpose, actor and target
    sides: int
    face: int  # from 1


class Dice:
    """The dice of one turn of one scene. `rolls` records them as they fall."""

    def __init__(self, key: bytes, scene: str, turn: int) -> None:
        self.key, self.scene, self.turn = key, scene, turn
        self.rolls: list[Roll] = []
        self._occurrences: dict[tuple[str, str, str], int] = {}

    def roll(self, sides: int, purpose: str, actor: str = "", target: str = "") -> int:
        return self._face(sides, purpose, actor, target)

    def percentile(self, purpose: str, actor: str = "", target: str = "") -> float:
        """Above 0 and up to 100. A thing happens if this is no more than its chance."""
        return self._face(_CHANCE_SIDES, purpose, actor, target) * 100 / _CHANCE_SIDES

    def chance(self, percent: float, purpose: str, actor: str = "", target: str = "") -> bool:
        """Whether a thing with this chance happens. Certainties need no roll."""
        if not 0 < percent < 100:
            return percent >= 100
        return self.percentile(purpose, actor, target) <= percent

    def pick(self, choices: Sequence[T], purpose: str, actor: str = "", target: str = "") -> T:
        if len(choices) == 1:
            return choices[0]
        return choices[self._face(len(choices), purpose, actor, target) - 1]

    def shuffled(self, choices: Sequence[T], purpose: str, actor: str = "") -> list[T]:
        left = list(choices)
        return [left.pop(left.index(self.pick(left, purpose, actor))) for _ in choices]

    def rewind(self) -> None:
        """Forget what was rolled, so that the turn can be played again with the same luck."""
        self.rolls = []
        self._occurrences = {}

    def twin(self) -> Self:
        """The same luck from the start of the turn, for a dry run that leaves no record here."""
        twin = copy.copy(self)
        twin.rewind()
        return twin

    def _occurrence(self, purpose: str, actor: str, target: str) -> int:
        occurrence = self._occurrences.get((purpose, actor, target), 0)
        self._occurrences[purpose, actor, target] = occurrence + 1
        return occurrence

    def _face(self, sides: int, purpose: str, actor: str, target: str) -> int:
        occurrence = self._occurrence(purpose, actor, target)
        label = json.dumps([self.scene, self.turn, purpose, actor, target, occurrence])
        number = int.from_bytes(hmac.digest(self.key, label.encode(), "sha256"))
        face = number % sides + 1
        self.rolls.append(Roll(purpose, actor, target, occurrence, sides, face))
        return face
