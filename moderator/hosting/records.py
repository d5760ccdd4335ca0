"""A closed turn, read back as it was stored."""

from dataclasses import dataclass
from typing import Any

from moderator.engine.events import Event
from moderator.engine.orders import Order
from moderator.engine.ruleset import Roster, Ruleset
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from state.tables import Turn


@dataclass(frozen=True)
class Record:
    ruleset: Ruleset[Any]
    roster: Roster
    number: int
    before: Any
    orders: list[Order]
    events: list[Event]
    after: Any


def closed_night(desk: Desk, number: int | None) -> Turn:
    """By default, the last."""
    nights = {turn.number: turn for turn in desk.closed_turns if turn.number}
    if not nights:
        raise Declined(f"{desk.game.name} has no closed night yet")
    last = max(nights)
    if number is not None and number not in nights:
        closed = f"nights 1 to {last} are" if last > 1 else "only night 1 is"
        raise Declined(f"night {number} is not closed; {closed}")
    return nights[number or last]


def record(desk: Desk, night: Turn) -> Record:
    """Nothing precedes the deal, so its `before` is its own result."""
    previous = desk.turns[max(night.number - 1, 0)]
    assert previous.result is not None
    assert night.result is not None
    return Record(
        desk.ruleset,
        desk.roster,
        night.number,
        desk.ruleset.load(previous.result),
        [Order(**order) for order in night.orders or []],
        [Event.from_json(event) for event in night.events or []],
        desk.ruleset.load(night.result),
    )
