"""The close of each turn: resolve, store, seal and publish, in one transaction."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any

from sqlalchemy import func, select

from moderator.engine.dice import Dice
from moderator.engine.orders import Order
from moderator.engine.ruleset import Outcome
from moderator.hosting import (
    archive,
    deadlines,
    journal,
    letters,
    midturn,
    publishing,
    seals,
)
from moderator.hosting.desk import SCENE, Desk
from state.tables import Closer, Entry, Turn


def close(desk: Desk, by: Closer) -> None:
    """The caller has just read the inbox and this turn's posts in full."""
    midturn.announce(desk)
    turn, orders = desk.turn, midturn.final_orders(desk)
    if by == "host":
        journal.record_command(desk, f"night close {turn.number}")
        turn.deadline = min(turn.deadline, desk.now)
    dice = desk.dice(turn)
    outcome = desk.ruleset.resolve(desk.state, orders, dice)
    before = desk.state_at()
    settle(desk, turn, orders, dice, outcome, by)
    publishing.publish_turn(desk, turn, outcome, before)
    letters.deliver(desk)


def begin(desk: Desk, number: int, deadline: datetime) -> Turn:
    turn = Turn(
        game_id=desk.game.id, scene=SCENE, number=number, opened_at=desk.now, deadline=deadline
    )
    desk.turns.append(turn)
    desk.undecisive = []
    desk.session.add(turn)
    desk.session.flush()
    return turn


def settle(
    desk: Desk,
    turn: Turn,
    orders: Sequence[Order],
    dice: Dice,
    outcome: Outcome[Any],
    by: Closer,
) -> None:
    """Store and seal a turn, and open the next unless the game is over."""
    previous = desk.last_closed.seal if turn is not desk.deal else archive.heading(desk)
    assert previous is not None
    turn.closed_at, turn.closed_by, turn.rules_version = desk.now, by, archive.version(desk.ruleset)
    turn.orders = [asdict(order) for order in orders]
    turn.rolls = [list(roll) for roll in dice.rolls]
    turn.events = [event.to_json() for event in outcome.events]
    turn.result = desk.ruleset.dump(outcome.state)
    turn.last_entry_id = desk.session.scalar(select(func.max(Entry.id)))
    turn.seal = seals.seal(desk.game.dice_key, previous, archive.record(desk, turn))
    if desk.ruleset.victory(outcome.state):
        desk.game.stage = "over"
    else:
        deadline = deadlines.following(turn.deadline, desk.now, desk.length(turn.number + 1))
        begin(desk, turn.number + 1, deadline)
