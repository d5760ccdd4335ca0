"""An action: as it was ordered, and as it is being carried out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from moderator.engine.events import Seat
from moderator.engine.orders import Order
from moderator.games.mafia.entries import Action, Held
from moderator.games.mafia.state import Unit

OWN = "night"
"""The slot of a player's one action of the night. With no action in it, they sleep or decline."""

TEAM = "team"
"""The slot of an action that a side shares. With no action in it, the side does without."""

DAY = "day:"
"""With an action's key, its slot by day."""


def slot_of(action: Action) -> str:
    if action.phase == "day":
        return DAY + action.key
    return TEAM if action.shared else f"free:{action.key}" if action.free else OWN


def order_for(
    seat: Seat, action: Action, targets: Sequence[Seat], *, posted: bool = False
) -> Order:
    data = {"action": action.key, "targets": list(targets)}
    return Order(seat, slot_of(action), data | {"posted": True} if posted else data)


def abstention(seat: Seat, action: Action | None = None) -> Order:
    """Sleep; or, of one action, the word that it is not to be taken."""
    if action is None:
        return Order(seat, OWN, {"action": None, "targets": []})
    return Order(seat, slot_of(action), {"action": None, "targets": [], "declined": action.key})


@dataclass(eq=False, slots=True)
class Deed:
    actor: Unit
    action: Action
    holder: Held  # the role, side or status that gives the action
    chosen: tuple[Unit, ...]  # whom it is to visit
    second: Unit | None = None  # where a detour leads
    posted: bool = False
    targets: tuple[Unit, ...] = ()  # whom it does visit
    reached: list[Unit] = field(default_factory=list)  # those on whom it works
    unstoppable: bool = False  # it has gone through a block
    answered: bool = False  # its actor has had a result
