"""What has yet to happen in a round: its phases, and a turn for each unit."""

from collections.abc import Callable
from enum import IntEnum, auto
from math import inf

from moderator.engine.agenda import Agenda, Ticket
from moderator.games.dungeon.creatures import PARTY, Creature


class Phase(IntEnum):
    START = auto()
    CHARACTERS = auto()
    FOLLOWERS = auto()
    PLAYERS_END = auto()
    MONSTERS = auto()
    END = auto()


Place = tuple[Phase, float]
Due = Creature | Callable[[], None]


class Schedule(Agenda[Place, Due]):
    """A unit on it stands for its turn."""

    def __init__(self) -> None:
        super().__init__((Phase.START, 0))
        self._turns: dict[str, Ticket[Place, Due]] = {}

    @property
    def phase(self) -> Phase:
        return self.now[0]

    def enlist(self, unit: Creature) -> None:
        """One that arrives once its own kind have begun waits for the next round."""
        place = _place(unit)
        if self.phase < place[0]:
            self._turns[unit.id] = self.add(place, unit)

    def renumber(self, unit: Creature) -> None:
        if (ticket := self._turns.get(unit.id)) and ticket.key[0] is Phase.MONSTERS:
            self.move(ticket, (Phase.MONSTERS, unit.number))

    def strike_off(self, unit: Creature) -> None:
        if ticket := self._turns.pop(unit.id, None):
            self.cancel(ticket)


def _place(unit: Creature) -> Place:
    """The party go in the order that they are enlisted; monsters by number, the unseen last."""
    if unit.side == PARTY:
        return Phase.CHARACTERS if unit.is_player else Phase.FOLLOWERS, 0
    return Phase.MONSTERS, unit.number or inf
