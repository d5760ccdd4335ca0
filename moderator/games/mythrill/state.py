"""A game between two nights.

A night works on a copy. Only a unit's own fields and dicts are ever changed in place; all else is
immutable, so a copy is cheap.
"""

from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Literal

from moderator.engine.events import Seat

Where = Literal["inside", "outside", "unknown"]


@dataclass(frozen=True, slots=True)
class Worn:
    """A status on a unit."""

    key: str
    wait: int  # turns before it starts
    turns: int
    source: Seat | None = None
    about: Seat | None = None  # who is marked, or controlled


@dataclass(frozen=True, slots=True)
class Double:
    key: str
    hp: int


@dataclass(frozen=True, slots=True)
class Form:
    key: str
    turns: int
    hp: int  # of the true body, as it was
    max_hp: int


@dataclass(frozen=True, slots=True)
class Blow:
    """The sender's side of a hit."""

    amount: int
    type: str
    riders: tuple[str, ...] = ()  # the sender's traits that answer its landing


@dataclass(frozen=True, slots=True)
class Delayed:
    """An effect that Slow-effect has put off until the next night, as strong as it was sent."""

    rule: str
    effect: int  # its place among all the effects of the rule
    origin: str
    source: Seat | None = None
    named: tuple[Seat, ...] = ()  # the targets as they were ordered
    pierces: tuple[str, ...] = ()
    blow: Blow | None = None


@dataclass(eq=False, slots=True)
class Unit:
    seat: Seat
    role: str
    team: str
    hp: int
    max_hp: int
    alive: bool = True
    inside: bool = False
    joined: bool = False  # on the team, without its traits
    form: Form | None = None
    doubles: tuple[Double, ...] = ()  # newest last
    statuses: tuple[Worn, ...] = ()
    delayed: tuple[Delayed, ...] = ()
    gained: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    sneaked: bool = False  # used stealth last night
    spent: dict[str, int] = field(default_factory=dict)  # charges, by action
    gifts: dict[str, int] = field(default_factory=dict)  # charges given by others
    cooldowns: dict[str, int] = field(default_factory=dict)  # turns left to wait
    resources: dict[str, int] = field(default_factory=dict)  # absent while as they started
    odds: dict[str, float] = field(default_factory=dict)  # rerolled chances, by address
    knows: dict[Seat, str] = field(default_factory=dict)  # roles, as told
    met: dict[Seat, str] = field(default_factory=dict)  # as the newspaper named its targets
    overheard: int = 0  # how many of the game's checks
    seen: Where = "outside"  # where the newspaper last showed it
    named: bool = False  # the newspaper has put the nick to the role
    removed: bool = False  # by the host, so that nothing brings it back

    def copy(self) -> "Unit":
        values: list[Any] = [v.copy() if type(v) is dict else v for v in _values(self)]
        return Unit(*values)

    @property
    def face(self) -> str:
        return self.form.key if self.form else self.role

    def status(self, key: str) -> Worn | None:
        """The status, if it is in force tonight."""
        for worn in self.statuses:
            if worn.key == key and not worn.wait:
                return worn
        return None


_values = attrgetter(*Unit.__dataclass_fields__)


@dataclass(frozen=True, slots=True)
class Rebirth:
    seat: Seat
    turn: int
    cycle: int
    rule: str


@dataclass(frozen=True, slots=True)
class Question:
    """Open for one turn. Silence is a no."""

    seat: Seat
    kind: Literal["joining", "defection", "second_life"]
    about: str | None = None  # a role that would join, or a team to defect to

    @property
    def slot(self) -> str:
        return f"answer:{self.kind}:{self.about}" if self.about else f"answer:{self.kind}"


@dataclass(frozen=True, slots=True)
class Petition:
    """A request to join, waiting for its answer."""

    seat: Seat
    team: str
    leader: Seat | None  # None if the guesses were wrong


@dataclass(frozen=True, slots=True)
class Check:
    turn: int
    checker: Seat
    seat: Seat
    role: str


@dataclass(slots=True)
class State:
    turn: int
    units: dict[Seat, Unit]
    host: str | None = None
    captured_on: int = 0
    arriving: bool = False  # the new hosts enter as this night begins
    sealed: bool = False  # nobody can take the Hall; only scenarios have this
    altar: bool = False
    ballot: tuple[str, ...] = ()
    happened: tuple[str, ...] = ()  # rules that fire once a game, and have
    rebirths: tuple[Rebirth, ...] = ()
    questions: tuple[Question, ...] = ()
    petitions: tuple[Petition, ...] = ()
    checks: tuple[Check, ...] = ()
    departed: tuple[Seat, ...] = ()  # removed this turn; the Hall feels it at dawn
    fallen: tuple[Seat, ...] = ()  # in line for a second life
    asked: tuple[Seat, ...] = ()  # and offered it
    retired: dict[Seat, str] = field(default_factory=dict)  # the role of a seat's first life
    previous: dict[Seat, Unit] = field(default_factory=dict)  # as the last turn opened
