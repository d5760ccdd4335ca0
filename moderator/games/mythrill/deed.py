"""An action: as it was ordered, and as it is being carried out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from moderator.engine.agenda import Ticket
from moderator.engine.events import Json, Seat
from moderator.games.mythrill.clock import Time
from moderator.games.mythrill.entries import Action
from moderator.games.mythrill.state import Unit

NIGHT = "night"
"""The slot of a seat's actions."""

JOIN = "join"
"""The slot of a request to join a team."""


class Command(NamedTuple):
    action: str
    targets: tuple[Seat, ...] = ()
    stealth: bool = False
    marked: bool = False  # the marked player goes before the targets
    event: str | None = None  # for Ruby, whose nominee is its target
    orders: tuple["Command", ...] = ()  # for Full control

    def to_json(self) -> Json:
        stored = {name: value for name, value in zip(self._fields, self, strict=True) if value}
        lists = {"targets": list(self.targets), "orders": [*map(Command.to_json, self.orders)]}
        return stored | {name: items for name, items in lists.items() if items}


def commands(stored: list[Json]) -> tuple[Command, ...]:
    return tuple(
        Command(
            one["action"],
            tuple(one.get("targets", ())),
            one.get("stealth", False),
            one.get("marked", False),
            one.get("event"),
            commands(one["orders"]) if "orders" in one else (),
        )
        for one in stored
    )


Result = Literal["pending", "done", "skipped", "stopped", "exposed", "overridden"]


@dataclass(eq=False, slots=True)
class Deed:
    actor: Unit
    action: Action
    command: Command
    double: str | None = None  # the double-role that does it
    own: bool = True  # ordered by its actor, who is told what became of it
    main: bool = True
    targets: list[Unit] = field(default_factory=list)
    mark: Unit | None = None
    spared: list[Unit] = field(default_factory=list)  # targets who shook off their share
    cycle: int = 0  # before shifts
    shift: int = 0
    needs: "Deed | None" = None  # what allows it as a second main action
    partner: "Deed | None" = None
    failed_by: str | None = None  # the rule that disrupted it
    result: Result = "pending"
    ticket: Ticket[Time, Callable[[], None]] | None = None

    @property
    def face(self) -> str:
        return self.double or self.actor.face
