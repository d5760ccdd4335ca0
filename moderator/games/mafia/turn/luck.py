"""A turn's rolls and lots, each of them traced."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from moderator.engine.dice import Dice
from moderator.engine.effects import Guarded
from moderator.games.mafia.state import Unit
from moderator.games.mafia.world import Scope

if TYPE_CHECKING:
    from moderator.games.mafia.turn.turn import Turn

LOTS = ("loop", "redirection", "swaps", "guard", "first", "compulsion", "tie")
"""The purposes of lots that belong to no entry."""


class Luck:
    def __init__(self, turn: "Turn", dice: Dice) -> None:
        self._turn, self._dice = turn, dice

    def passes(self, piece: Guarded, key: str, scope: Scope) -> bool:
        """Whether a piece of the entry `key` has the luck that it needs."""
        if piece.chance is None:
            return True
        other = scope.other.seat if scope.other else ""
        passed = self._dice.chance(piece.chance, piece.address(key), scope.me.seat, other)
        self._turn.log.step("roll", key, scope.me, scope.other, chance=piece.chance, passed=passed)
        return passed

    def one_of(self, units: Iterable[Unit], purpose: str, actor: Unit | None = None) -> Unit:
        """The order in which the units came to be candidates does not matter."""
        turn, candidates = self._turn, set(units)
        if len(candidates) == 1:
            return candidates.pop()
        among = sorted((unit.seat for unit in candidates), key=turn.places.__getitem__)
        result = self._dice.pick(among, purpose, actor.seat if actor else "")
        turn.log.step("lot", None, actor, purpose=purpose, among=among, result=result)
        return turn.state.units[result]

    def some_of(
        self, units: Iterable[Unit], count: int | None, purpose: str, actor: Unit | None = None
    ) -> list[Unit]:
        """In the order drawn. With no count, all of them."""
        left, drawn = set(units), list[Unit]()
        while left and len(drawn) != count:
            drawn.append(self.one_of(left, purpose, actor))
            left.remove(drawn[-1])
        return drawn

    def tie(self, among: list[str]) -> str:
        return self._dice.pick(among, "tie")
