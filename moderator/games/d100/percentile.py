"""The d100: how its two dice are read, and what a roll under a target comes to."""

from dataclasses import dataclass, replace
from typing import Self

from moderator.engine.events import Json
from moderator.games.d100.sums import Sum

SIDES = 100
_DOUBLE_ZERO = 10  # 00 and 0


def tens(number: int) -> int:
    """Toward zero: an ability's bonus, or a margin's degrees."""
    return int(number / 10)


def faces(result: int) -> tuple[int, int]:
    """The digits on the two dice. The second die's 0 counts as ten, so 20 and 0 make 30."""
    return (result - 1) // 10, result % 10


def result_of(first: int, second: int) -> int:
    return first * 10 + (second or 10)


def inverse(result: int) -> int:
    return result_of(*reversed(faces(result)))


@dataclass(frozen=True)
class Roll:
    result: int
    target: Sum
    inverted_by: str = ""  # "fortune" or "fate"

    @property
    def margin(self) -> int:
        return self.target.total - self.result

    @property
    def succeeds(self) -> bool:
        return self.margin > 0

    @property
    def degree(self) -> int:
        return tens(self.margin)

    @property
    def doubles(self) -> bool:
        first, second = faces(self.result)
        return first == second

    @property
    def critical(self) -> bool:
        return self.doubles and self.succeeds

    @property
    def rank(self) -> tuple[bool, int, int]:
        """The higher wins a contest. Of two failures, that is the narrower."""
        return self.succeeds, self.degree if self.succeeds else self.margin, self.result

    def inverted(self, by: str) -> Self:
        return replace(self, result=inverse(self.result), inverted_by=by)

    def damage(self, dice: int, critical: bool) -> int:
        """Of a weapon with one die or two, which are the dice of this roll."""
        if self.critical and self.result == _DOUBLE_ZERO:
            return 20 * dice
        if critical:
            return 10 * dice
        return sum(face or 10 for face in faces(self.result)[-dice:])

    def to_json(self) -> Json:
        return {
            "result": self.result,
            "target": self.target.to_json(),
            "succeeds": self.succeeds,
            "degree": self.degree,
            "critical": self.critical,
            "inverted_by": self.inverted_by,
            "fell": inverse(self.result) if self.inverted_by else self.result,
        }
