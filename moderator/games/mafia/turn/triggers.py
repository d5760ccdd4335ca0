"""How traits answer what happens to their holders."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from moderator.engine.effects import Trigger
from moderator.games.mafia.deed import Deed
from moderator.games.mafia.entries import Held
from moderator.games.mafia.state import Unit
from moderator.games.mafia.world import Scope

if TYPE_CHECKING:
    from moderator.games.mafia.turn.turn import Turn

Meetings = Sequence[tuple[Unit | None, Deed | None]]

_ALONE: Meetings = ((None, None),)


class Triggers:
    """Each answers each player once a turn at most, so that they cannot echo for ever."""

    def __init__(self, turn: "Turn") -> None:
        self._turn = turn
        # That anyone's trait has answered to since the turn opened. Most are nobody's.
        self.moments: set[str] = set()
        self._met: dict[tuple[Unit, int], set[Unit | None]] = {}  # by holder and trigger
        self._fired: set[tuple[Unit, int]] = set()

    def fire(
        self, moment: str, unit: Unit, others: Meetings = _ALONE, only: Sequence[str] = ()
    ) -> None:
        """Let a unit's triggers answer a moment, in which it meets all the others at once.

        With `only`, those that have one of these effects.
        """
        kit = self._turn.kit(unit)
        if moment not in kit.triggers:
            return
        answers: dict[int, tuple[Held, Trigger, list[Unit | None]]] = {}
        for other, deed in others:
            scope = Scope(self._turn, unit, other, deed.action if deed else None, deed)
            for trait, trigger in kit.answering(moment, scope):
                if not only or any(effect.do in only for effect in trigger.effects):
                    answers.setdefault(id(trigger), (trait, trigger, []))[2].append(other)
        for trait, trigger, met in answers.values():
            for other in self._to_answer(trait, trigger, unit, met):
                self._answer(moment, trigger, Scope(self._turn, unit, other, trait))

    def fire_for_all(self, moment: str, others: Meetings = _ALONE) -> None:
        if moment in self.moments:
            for unit in self._turn.living():
                self.fire(moment, unit, others)

    def _to_answer(
        self, trait: Held, trigger: Trigger, unit: Unit, met: list[Unit | None]
    ) -> list[Unit | None]:
        earlier = self._met.setdefault((unit, id(trigger)), set())
        met = [other for other in dict.fromkeys(met) if other not in earlier]
        earlier.update(met)
        if trigger.once not in ("night", "game"):
            return met
        if (unit, id(trigger)) in self._fired or _spent(trait.key, trigger) in unit.used:
            return []
        if len(met) < 2:
            return met
        return [self._turn.luck.one_of(filter(None, met), trigger.address(trait.key), unit)]

    def _answer(self, moment: str, trigger: Trigger, scope: Scope) -> None:
        turn, unit = self._turn, scope.me
        if not turn.luck.passes(trigger, scope.key, scope):
            return
        self._fired.add((unit, id(trigger)))
        if trigger.once == "game":
            turn.spend(unit, _spent(scope.key, trigger))
        turn.worked(unit, scope.key)
        turn.log.step("trigger", scope.key, unit, scope.other, moment=moment)
        turn.run(trigger.effects, scope)


def _spent(key: str, trigger: Trigger) -> str:
    return f"{trigger.address(key)}/once"
