"""The one interface between a game's rules and everything that hosts it.

A ruleset is pure: it never alters a state that it is given, and takes all luck from its dice.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

from moderator.engine.dice import Dice
from moderator.engine.events import Event, Json, Seat
from moderator.engine.orders import Heard, Order, Said, Unreadable
from moderator.engine.scenes import Scene
from moderator.engine.stage import Stage
from moderator.engine.votes import NO_NICKNAMES, Nicknames
from moderator.grid.icons import Icon
from moderator.grid.picture import Picture

if TYPE_CHECKING:
    from moderator.engine.amender import Amender
    from moderator.engine.dealer import Dealer
    from moderator.engine.doorkeeper import Doorkeeper
    from moderator.engine.tables import Tables

State = TypeVar("State")

Roster = Mapping[Seat, str]
"""The name that each seat's player goes by."""


class BadSetting(Exception):
    """A setting or a file is wrong. The text names the file, the key and the fix."""


@dataclass(frozen=True)
class Outcome(Generic[State]):
    state: State  # as the next turn opens
    events: list[Event]


@dataclass(frozen=True)
class Standing:
    alive: bool
    secrets: Json  # for the host: at least "role", its "role_key" for `title`, and "side"
    removed: bool = False  # by the host


@dataclass(frozen=True)
class Victory:
    side: str | None  # a key for `Ruleset.title`; None in a draw
    seats: tuple[Seat, ...]


@dataclass(frozen=True)
class Phase:
    """What players call a turn: the third may be "day 2"."""

    kind: Literal["night", "day", "round", "turn"]
    number: int
    scenes: tuple[str, ...] = ()  # the title of a round's scene, or of all that a turn plays

    def __str__(self) -> str:
        if self.scenes and self.kind == "round":
            return f"{self.scenes[0]} round {self.number}"
        return f"{self.kind} {self.number}" + f" ({', '.join(self.scenes)})" * bool(self.scenes)


@dataclass(frozen=True)
class Circle:
    """Seats that may talk in private."""

    seats: tuple[Seat, ...]
    open: bool = True  # some may talk only at night


class Ruleset(ABC, Generic[State]):
    name: str
    seats: range  # how many may play
    settings: Json  # all of them, defaults included
    tables: "Tables"  # the rules in force, as they are written
    reads_thread = False  # whether orders may be posted, as well as sent
    answers_in_thread = False  # posted orders get a public receipt, where others get a private one
    has_votes = False
    has_letters = False
    has_characters = False  # so what a player writes during sign-ups is read once the game starts
    has_icons = False
    # If it has scenes: each kind, and the hours that its round lasts; with None, as a turn does.
    scene_kinds: Mapping[str, int | None] = {}
    finite_settings: Mapping[str, object] = {}  # with which a demo or a simulation comes to an end
    wordings: tuple[str, ...] = ("corrections",)  # folders of sentences shared with other games

    @abstractmethod
    def __init__(self, settings: Json) -> None:
        """Raises `BadSetting` for a wrong setting."""

    @abstractmethod
    def set_up(self, seats: Sequence[Seat], dice: Dice) -> Outcome[State]:
        """Deal, and open turn 1."""

    @abstractmethod
    def read_orders(self, state: State, seat: Seat, said: Said, roster: Roster) -> Heard:
        """An `OrderError` refuses it whole."""

    @abstractmethod
    def resolve(self, state: State, orders: Sequence[Order], dice: Dice) -> Outcome[State]:
        """Play a turn, given the orders and votes that stand, in the order that they came."""

    @abstractmethod
    def victory(self, state: State) -> Victory | None:
        """Who has won; None while the game goes on."""

    @abstractmethod
    def view(self, state: State, viewer: Seat | None) -> Json:
        """What a seat may know, its legal orders included; with None, what everyone may."""

    @abstractmethod
    def standings(self, state: State) -> dict[Seat, Standing]:
        """For the host, and for everyone once the game is over."""

    @abstractmethod
    def book(self, language: str) -> Json:
        """The rules in force, with their names and descriptions, for templates. All public."""

    @abstractmethod
    def title(self, key: str, language: str) -> str:
        """The name of a role, side, action or anything else that has a key."""

    @abstractmethod
    def spell(self, order: Order, roster: Roster, language: str) -> str:
        """An order or vote in plain words that read back as the same."""

    @abstractmethod
    def improvise(self, state: State, seat: Seat, dice: Dice) -> list[Order]:
        """Legal orders and a vote, chosen by lot from what the seat may know."""

    @abstractmethod
    def dump(self, state: State) -> Json:
        """The state as JSON, which `load` of every later release must read."""

    @abstractmethod
    def load(self, stored: Json) -> State: ...

    @cached_property
    def version(self) -> str:
        """It changes with the rules' data."""
        return self.tables.digest()

    @property
    def usual_seats(self) -> int:
        """How many play in the demo, and by default in a simulation."""
        return self.seats[-1]

    def phase(self, turn: int) -> Phase:
        return Phase("night", turn)

    def picture(self, state: State, roster: Roster, language: str) -> Picture | None:
        """The map that everyone may see."""
        return None

    def scenes(self, state: State) -> list[Scene]:
        """Those that are open: at least one, if it has `scene_kinds`. All of this is public.

        Only `resolve` raises a scene's round, but whatever acts at once may open or end a scene.
        """
        return []

    def scene_of(self, state: State, order: Order) -> str:
        """The key of the scene whose close plays an order, even a withdrawal.

        `resolve` is given the orders of the scenes that are due, and all that acted at once.
        """
        scenes = self.scenes(state)
        return next((scene for scene in scenes if order.seat in scene.seats), scenes[0]).key

    def scene_picture(
        self, state: State, key: str, roster: Roster, language: str
    ) -> Picture | None:
        """Its map, in place of `picture`. It is also asked for a scene that has just ended."""
        return None

    def with_icon(self, state: State, seat: Seat, icon: Icon | None) -> State:
        """If it `has_icons`. A seat may choose one before it has a character."""
        raise NotImplementedError

    def read_host_orders(self, state: State, said: Said, roster: Roster) -> Heard:
        """As `read_orders`. Their seat is `HOST`, and they are spelt and played like any other."""
        raise BadSetting(f"the rules {self.name!r} take no orders from the host")

    def doorkeeper(self) -> "Doorkeeper[State] | None":
        """If players may come and go while the game runs."""
        return None

    def doubts(self) -> list[str]:
        """What in a host's rules loads, but cannot work."""
        return []

    def read_vote(
        self,
        state: State,
        seat: Seat,
        text: str,
        roster: Roster,
        nicknames: Nicknames = NO_NICKNAMES,
    ) -> Order:
        """Read what follows the word "vote". Its `OrderError` holds nothing secret."""
        raise Unreadable("no_votes")

    def acts_at_once(self, order: Order) -> bool:
        """Such an order cannot be taken back, so it has a slot that no other will take."""
        return False

    def act(self, state: State, order: Order, dice: Dice) -> Outcome[State]:
        """Apply an order that acts at once, giving the state in which later ones are read.

        `resolve` starts from the state in which the turn opened, and must apply it in the same way.
        """
        raise NotImplementedError

    def is_over(self, state: State, orders: Sequence[Order]) -> bool:
        """Whether these standing orders end the turn early, in the state that `act` has left."""
        return False

    def confidants(self, state: State, order: Order) -> list[Seat]:
        """The other seats that are told of an order, since it is given in their name too."""
        return []

    def circles(self, state: State) -> dict[str, Circle]:
        """The living who may talk in private, by a key for `title`."""
        return {}

    def circle_keys(self) -> list[str]:
        """Every circle that a game under these settings may have. They are no secret."""
        return []

    def read_address(self, state: State, text: str) -> str:
        """The key of the role that an anonymous letter is addressed to."""
        raise Unreadable("no_letters")

    def addressees(self, state: State, address: str) -> list[Seat]:
        """The living seats that a letter to `address` reaches."""
        return []

    def explain(self, events: Sequence[Event]) -> list[Json]:
        """The host's trace of a turn, as paragraphs for the explanation template."""
        return []

    def amender(self) -> "Amender[State]":
        """For the host's corrections."""
        raise BadSetting(f"the rules {self.name!r} allow no corrections")

    def dealer(self) -> "Dealer[State]":
        """For roles that the host assigns, and a game that is taken over."""
        raise BadSetting(f"the rules {self.name!r} can only be dealt by the dice")

    def stage(self) -> Stage[State]:
        """For playing scenario files."""
        raise BadSetting(f"the rules {self.name!r} have no scenarios")
