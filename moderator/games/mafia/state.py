"""All that is kept between turns."""

from dataclasses import dataclass, field
from typing import Literal

from moderator.engine.events import Seat
from moderator.games.mafia.entries import Held

Cause = Literal["night", "vote", "day", "removed"]


@dataclass(frozen=True, slots=True)
class Death:
    turn: int
    cause: Cause
    role: str | None = None  # as the flip showed them
    side: str | None = None


@dataclass(frozen=True, slots=True)
class Worn:
    """A status, and the turns for which it holds."""

    key: str
    first: int
    last: int | None
    source: Seat | None = None


@dataclass(eq=False, slots=True)
class Unit:
    """Its tables are replaced and never changed, so that copies may share them."""

    seat: Seat
    role: str  # with its modifiers: see characters.py
    side: str
    dealt: tuple[str, str]  # the role and the side
    death: Death | None = None
    won: bool = False
    statuses: tuple[Worn, ...] = ()
    used: dict[str, tuple[int, ...]] = field(default_factory=dict)  # the turns, by rule
    aimed: dict[str, tuple[Seat, ...]] = field(default_factory=dict)  # last, by action
    spare: dict[str, int] = field(default_factory=dict)  # shots that the host has added, by rule
    votes: int | None = None  # the weight of its vote, if the host has set it

    @property
    def alive(self) -> bool:
        return self.death is None

    @property
    def removed(self) -> bool:
        return self.death is not None and self.death.cause == "removed"

    def wear(self, worn: Worn, status: Held) -> None:
        """A gift that is given anew has its shots anew."""
        all_worn = {*self.statuses, worn}
        self.statuses = tuple(sorted(all_worn, key=lambda one: (one.first, one.key, str(one))))
        self.used = {key: turns for key, turns in self.used.items() if key not in status.actions}
        self.spare = {key: more for key, more in self.spare.items() if key not in status.actions}

    def copy(self) -> "Unit":
        return Unit(
            self.seat, self.role, self.side, self.dealt, self.death,
            self.won, self.statuses, self.used, self.aimed, self.spare, self.votes,
        )  # fmt: skip


@dataclass(slots=True)
class State:
    units: dict[Seat, Unit]
    turn: int = 1  # days and nights each count
    last_death: int = 0  # its turn
    cut_short: bool = False  # something done today has ended the game, so there is no vote

    def copy(self) -> "State":
        units = {seat: unit.copy() for seat, unit in self.units.items()}
        return State(units, self.turn, self.last_death, self.cut_short)
