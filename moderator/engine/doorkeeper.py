"""How an open-ended game takes players in, lets them go, and is brought to an end.

Each of these is an amendment: it acts at once, and `resolve` starts from the state that it left.
"""

from abc import ABC, abstractmethod
from typing import Generic

from moderator.engine.dice import Dice
from moderator.engine.events import Seat
from moderator.engine.ruleset import Outcome, State


class Doorkeeper(ABC, Generic[State]):
    """Hosting announces who comes and goes, so events tell only of what follows from that."""

    @abstractmethod
    def admit(self, state: State, seat: Seat, dice: Dice) -> Outcome[State]:
        """Bring to life a seat that is new, or whose player has left or died and posts /in again.

        An `OrderError` turns them away. Hosting keeps the living within `Ruleset.seats`.
        """

    @abstractmethod
    def release(self, state: State, seat: Seat, dice: Dice) -> Outcome[State]:
        """A living player posts /out. The seat stays in `standings`, and is no longer alive.

        An `OrderError` keeps them in the game, and tells them why.
        """

    @abstractmethod
    def conclude(self, state: State, dice: Dice) -> Outcome[State]:
        """The host ends the game, so `victory` must name a result from now on."""
