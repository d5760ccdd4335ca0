"""Dice that fall as a scenario says."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from moderator.engine.dice import Dice
from moderator.engine.ruleset import BadSetting

T = TypeVar("T")

Fall = bool | int | float | str
"""Success or failure; a die's face or a percentile; or what a lot falls on."""

_BEST, _WORST = 0.001, 100.0


@dataclass(frozen=True)
class Rigging:
    chance: Literal["fail", "succeed"] | None = None
    faces: Sequence[int] = ()  # of the dice, in the order that they are rolled
    # By purpose, actor and target, of which "" is anyone: a fall for each roll, the last repeating.
    falls: Mapping[tuple[str, str, str], Sequence[Fall]] = field(default_factory=dict)
    names: Callable[[Fall, object], bool] = lambda fall, choice: fall == choice
    checks: Collection[str] = ()  # the purposes of dice that pass when high
    low_checks: Collection[str] = ()  # and of those that pass when low


class RiggedDice(Dice):
    def __init__(self, key: bytes, scene: str, turn: int, rigging: Rigging) -> None:
        super().__init__(key, scene, turn)
        self._rigging = rigging
        self.faces_used = 0
        self._falls_used: dict[tuple[str, str, str], int] = {}

    def rewind(self) -> None:
        super().rewind()
        self.faces_used, self._falls_used = 0, {}

    def roll(self, sides: int, purpose: str, actor: str = "", target: str = "") -> int:
        face = self._fall(purpose, actor, target)
        if face is None and self.faces_used < len(self._rigging.faces):
            face = self._rigging.faces[self.faces_used]
            self.faces_used += 1
        high, low = purpose in self._rigging.checks, purpose in self._rigging.low_checks
        if face is None and self._rigging.chance and (high or low):
            face = sides if (self._rigging.chance == "succeed") == high else 1
        if face is None:
            return super().roll(sides, purpose, actor, target)
        if type(face) is not int or not 1 <= face <= sides:
            raise BadSetting(
                f"the die for {purpose} has faces 1 to {sides}, and cannot show {face!r}"
            )
        return face

    def percentile(self, purpose: str, actor: str = "", target: str = "") -> float:
        fall = self._fall(purpose, actor, target)
        if fall is None and self._rigging.chance:
            fall = self._rigging.chance == "succeed"
        if fall is None:
            return super().percentile(purpose, actor, target)
        if isinstance(fall, bool):
            return _BEST if fall else _WORST
        if isinstance(fall, str) or not 0 < fall <= _WORST:
            raise BadSetting(f"{purpose} is a chance: give true, false or 1 to 100, not {fall!r}")
        return fall

    def pick(self, choices: Sequence[T], purpose: str, actor: str = "", target: str = "") -> T:
        fall = self._fall(purpose, actor, target) if len(choices) > 1 else None
        if fall is None:
            return super().pick(choices, purpose, actor, target)
        for choice in choices:
            if self._rigging.names(fall, choice):
                return choice
        among = ", ".join(map(str, choices))
        raise BadSetting(f"the lot for {purpose} cannot fall on {fall!r}: it is among {among}")

    def _fall(self, purpose: str, actor: str, target: str) -> Fall | None:
        """The closest rigging counts."""
        for who, whom in ((actor, target), (actor, ""), ("", target), ("", "")):
            if falls := self._rigging.falls.get((purpose, who, whom)):
                used = self._falls_used.get((purpose, who, whom), 0)
                self._falls_used[purpose, who, whom] = used + 1
                return falls[min(used, len(falls) - 1)]
        return None
