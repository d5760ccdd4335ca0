"""Keyed dice.

A roll is an HMAC of what it is for, and not the next number of a stream. So correcting one order
leaves everyone else's luck alone, and a restart cannot reroll.
"""

import hmac
import json
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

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
        occurrence = self._occurrences.get((purpose, actor, target), 0)
        self._occurrences[purpose, actor, target] = occurrence + 1
        label = json.dumps([self.scene, self.turn, purpose, actor, target, occurrence])
        number = int.from_bytes(hmac.digest(self.key, label.encode(), "sha256"))
        face = number % sides + 1
        self.rolls.append(Roll(purpose, actor, target, occurrence, sides, face))
        return face

    def chance(self, percent: float, purpose: str, actor: str = "", target: str = "") -> bool:
        """Whether a thing with this chance happens. Certainties need no roll."""
        if not 0 < percent < 100:
            return percent >= 100
        return self.roll(_CHANCE_SIDES, purpose, actor, target) * 100 <= percent * _CHANCE_SIDES

    def pick(self, choices: Sequence[T], purpose: str, actor: str = "", target: str = "") -> T:
        if len(choices) == 1:
            return choices[0]
        return choices[self.roll(len(choices), purpose, actor, target) - 1]

    def shuffled(self, choices: Sequence[T], purpose: str, actor: str = "") -> list[T]:
        left = list(choices)
        return [left.pop(self.pick(range(len(left)), purpose, actor)) for _ in choices]
