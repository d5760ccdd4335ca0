"""The order of a turn."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING

from moderator.engine.agenda import Agenda
from moderator.games.mafia.state import Unit
from moderator.games.mafia.world import Scope

if TYPE_CHECKING:
    from moderator.games.mafia.turn.effect import TurnEffect

Step = Callable[[], None]


class Stage(IntEnum):
    DAY = 0  # or nightfall
    VOTE = 1
    STEER = 2  # actions that change other actions, each before those that it may change
    ACT = 3  # all other actions set out at once
    OTHER = 4
    PROTECT = 5
    KILL = 6
    RECRUIT = 7
    INSPECT = 8
    MOURN = 9
    DAWN = 10  # or dusk

    def __init__(self, _: int) -> None:
        self.label = self.name.lower()


@dataclass(slots=True)
class Wave:
    """What happens at one moment. All that it sets off belongs to a later wave."""

    steps: list[Step] = field(default_factory=list)
    effects: list[tuple["TurnEffect", Scope]] = field(default_factory=list)
    rivals: dict[Unit, list[tuple[Unit, Step]]] = field(default_factory=dict)  # on whom, by whom

    def contest(self, unit: Unit, rival: Unit, step: Step) -> None:
        """Of the steps that meet on one unit, the dice will say whose comes first."""
        self.rivals.setdefault(unit, []).append((rival, step))


class Clock:
    def __init__(self) -> None:
        self.stage = Stage.DAY
        self._agenda: Agenda[tuple[Stage], Wave] = Agenda((self.stage,))
        self._coming: dict[Stage, Wave] = {}

    def wave(self, stage: Stage) -> Wave:
        """The next of a stage. If the stage has passed, it comes before any later one."""
        wave = self._coming.get(stage)
        if wave is None:
            wave = self._coming[stage] = Wave()
            self._agenda.add((stage,), wave)
        return wave

    def __iter__(self) -> Iterator[Wave]:
        for wave in self._agenda:
            [self.stage] = self._agenda.now
            del self._coming[self.stage]
            yield wave
