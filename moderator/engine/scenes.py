"""Parts of one game that run side by side, each on its own clock.

The game still has one sequence of turns. A turn plays the scenes that have fallen due, and an order
of the host's names them, so that it replays. The orders of the other scenes wait for a later turn.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from moderator.engine.events import Event, Seat
from moderator.engine.orders import HOST, Order

SCENE = "scene"
"""In an event's data, the key of the scene in whose post it belongs."""

_SLOT = "closing"


@dataclass(frozen=True)
class Scene:
    key: str  # a word that a host can type; no later scene of the game has it again
    kind: str  # one of `Ruleset.scene_kinds`, by which the host sets its clock
    name: str  # a key for `Ruleset.title`
    round: int  # the open one, from 1; it rises each time that the scene is played
    seats: tuple[Seat, ...]  # who is there; a seat is in one scene at most


def closing(keys: Iterable[str]) -> Order:
    return Order(HOST, _SLOT, {"scenes": list(keys)})


def is_closing(order: Order) -> bool:
    return (order.seat, order.slot) == (HOST, _SLOT)


def due(scenes: Sequence[Scene], orders: Iterable[Order]) -> list[Scene]:
    """Those that a turn plays: all of them, unless one of its orders says which."""
    for order in orders:
        if is_closing(order) and order.data:
            return [scene for scene in scenes if scene.key in order.data["scenes"]]
    return list(scenes)


def within(key: str, events: Iterable[Event]) -> list[Event]:
    """The events, marked as a scene's."""
    return [Event(event.kind, event.audience, {SCENE: key} | event.data) for event in events]
