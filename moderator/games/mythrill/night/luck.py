"""The night's rolls and lots, each of them traced."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from moderator.engine.dice import Dice
from moderator.games.mythrill.state import Unit
from moderator.games.mythrill.world import Scope

if TYPE_CHECKING:
    from moderator.games.mythrill.night.night import Night

LOTS = ("ballot", "tie/player", "tie/event", "redirection", "hall", "fallen", "disguise")
"""The purposes of lots that belong to no entry."""


class Luck:
    def __init__(self, night: "Night", dice: Dice) -> None:
        self._night, self.dice = night, dice
        self._kept: dict[tuple[str, str], float] = {}

    def odds(self, scope: Scope, address: str, printed: float) -> float:
        """A chance as it stands for `scope.me`."""
        return self._night.reckon(scope, "chance", scope.me.odds.get(address, printed), address)

    def passes(self, scope: Scope, address: str, printed: float, *, keep: bool = False) -> bool:
        """With `keep`, the night's first roll serves for every later test too."""
        chance = self.odds(scope, address, printed)
        return self.test(chance, address, scope.me, None if keep else scope.other, keep=keep)

    def test(
        self, chance: float, purpose: str, actor: Unit, target: Unit | None, *, keep: bool = False
    ) -> bool:
        rolled = None
        if 0 < chance < 100:
            rolled = self._kept.get((purpose, actor.seat)) if keep else None
            rolled = rolled or self.dice.percentile(purpose, actor.seat, _seat(target))
            self._kept[purpose, actor.seat] = rolled
        passed = chance >= 100 if rolled is None else rolled <= chance
        log = self._night.log
        log.trace("roll", purpose, actor, target, chance=chance, rolled=rolled, passed=passed)
        return passed

    def spread(self, chances: Sequence[float], purpose: str, scope: Scope) -> int:
        """One roll among several results: the place of the one that came up."""
        rolled = self.dice.percentile(purpose, scope.me.seat, _seat(scope.other))
        left, place = rolled * sum(chances) / 100, 0
        while place < len(chances) - 1 and left > chances[place]:
            left, place = left - chances[place], place + 1
        self._night.log.trace(
            "lot", purpose, scope.me, scope.other, among=list(chances), rolled=rolled, result=place
        )
        return place

    def between(self, least: int, most: int, purpose: str, scope: Scope) -> int:
        face = self.dice.roll(most - least + 1, purpose, scope.me.seat, _seat(scope.other))
        among, result = list(range(least, most + 1)), least + face - 1
        self._night.log.trace("lot", purpose, scope.me, scope.other, among=among, result=result)
        return result

    def lot(self, among: Sequence[str], purpose: str, actor: Unit | None = None) -> str:
        result = self.dice.pick(among, purpose, _seat(actor))
        if len(among) > 1:
            self._night.log.trace("lot", purpose, actor, among=list(among), result=result)
        return result

    def one_of(self, units: Sequence[Unit], purpose: str, actor: Unit | None = None) -> Unit:
        """The order in which the units came to be candidates does not matter."""
        seats = [seat for seat, unit in self._night.state.units.items() if unit in units]
        return self._night.state.units[self.lot(seats, purpose, actor)]


def _seat(unit: Unit | None) -> str:
    return unit.seat if unit else ""
