"""A closed turn, read back as it was stored."""

from dataclasses import dataclass
from typing import Any

from moderator import games
from moderator.engine.events import Event, Json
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
    nights = {turn.number: turn for turn in desk.closed_turns[1:]}
    # Where days and nights alternate, the third turn is not the third night.
    turn = desk.ruleset.phase(1).kind if desk.ruleset.phase(2).number == 2 else "turn"
    turn = "turn" if desk.ruleset.scene_kinds else turn
    if not nights:
        raise Declined(f"{desk.game.name} has no closed {turn} yet")
    first, last = min(nights), max(nights)
    if number is not None and number not in nights:
        closed = f"{turn}s {first} to {last} are" if last > first else f"only {turn} {last} is"
        raise Declined(f"{turn} {number} is not closed; {closed}")
    return nights[number or last]


def settings_at(desk: Desk, turn: Turn) -> Json:
    """Those under which a turn was played. Once they have been changed, the deal holds its own."""
    earlier = (
        other.rules_settings for other in reversed(desk.turns[: turn.number - desk.deal.number + 1])
    )
    return next(filter(None, earlier), desk.game.rules_settings)


def desk_at(desk: Desk, turn: Turn) -> Desk:
    """With the rules and the words of that turn."""
    settings = settings_at(desk, turn)
    if settings == desk.game.rules_settings:
        return desk
    return desk_under(desk, games.load(desk.game.rules, settings))


def desk_under(desk: Desk, ruleset: Ruleset[Any]) -> Desk:
    other = Desk(desk.home, desk.session, desk.game, desk.now)
    other.ruleset = ruleset
    return other


def record(desk: Desk, night: Turn) -> Record:
    """Nothing precedes the deal, so its `before` is its own result."""
    previous = desk.turns[max(night.number - desk.deal.number - 1, 0)]
    assert previous.result is not None
    assert night.result is not None
    ruleset = desk_at(desk, night).ruleset
    return Record(
        ruleset,
        desk.roster,
        night.number,
        ruleset.load(previous.result),
        [Order(**order) for order in night.orders or []],
        [Event.from_json(event) for event in night.events or []],
        ruleset.load(night.result),
    )
