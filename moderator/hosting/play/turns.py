"""The close of each turn: resolve, store, seal and publish, in one transaction."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any

from sqlalchemy import func, select

from moderator.engine import amendments
from moderator.engine.dice import Dice
from moderator.engine.orders import VOTE, Order
from moderator.engine.ruleset import Outcome
from moderator.hosting import journal, outgoing
from moderator.hosting.clock import deadlines, pauses
from moderator.hosting.corrections import takebacks
from moderator.hosting.desk import SCENE, Desk
from moderator.hosting.play import letters, midturn, publishing
from moderator.hosting.record import archive, seals
from moderator.hosting.rules import rule_changes
from state.tables import Closer, Entry, Letter, Turn


def close(desk: Desk, by: Closer) -> None:
    """The caller has just read the inbox and this turn's posts in full."""
    pauses.lift(desk)
    outgoing.drop_reminders(desk.session, desk.game)
    midturn.announce(desk)
    turn, orders = desk.turn, _as_first_played(desk.turn, midturn.final_orders(desk))
    if by == "host":
        journal.record_command(desk, f"night close {turn.number}")
        turn.deadline = min(turn.deadline, desk.now)
    dice = desk.dice(turn)
    outcome = amendments.play(desk.ruleset, desk.state, orders, dice)
    before = desk.state_at()
    settle(desk, turn, orders, dice, outcome, by)
    publishing.publish_turn(desk, turn, outcome, before)
    held = _unspent_letters(desk)
    letters.deliver(desk)
    turn.letters = [[id_, status] for id_, status in held - _unspent_letters(desk)]
    rule_changes.renew(desk)


def begin(desk: Desk, number: int, deadline: datetime) -> Turn:
    turn = Turn(
        game_id=desk.game.id, scene=SCENE, number=number, opened_at=desk.now, deadline=deadline
    )
    takebacks.give_dice(desk, turn)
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
    turn.closed_at, turn.closed_by = desk.now, by
    turn.orders = [asdict(order) for order in orders]
    turn.rolls = [list(roll) for roll in dice.rolls]
    turn.events = [event.to_json() for event in outcome.events]
    turn.result = desk.ruleset.dump(outcome.state)
    seal(desk, turn)
    if desk.ruleset.victory(outcome.state):
        desk.game.stage = "over"
    else:
        begin(desk, turn.number + 1, deadlines.after(desk, turn))


def seal(desk: Desk, turn: Turn) -> None:
    turn.rules_version = archive.version(desk.ruleset)
    turn.last_entry_id = desk.session.scalar(select(func.max(Entry.id)))
    previous, record = archive.follows(desk, turn), archive.record(desk, turn)
    turn.seal = seals.seal(desk.game.dice_key, previous, record)


def _as_first_played(turn: Turn, orders: list[Order]) -> list[Order]:
    """After an undo, unchanged votes keep the sequence in which they ended the day."""
    before = [Order(**order) for order in turn.orders or () if order["slot"] == VOTE]
    kept = iter([order for order in before if order in orders])
    return [next(kept) if order in before else order for order in orders]


def _unspent_letters(desk: Desk) -> set[tuple[int, str]]:
    query = select(Letter).where(Letter.game_id == desk.game.id, Letter.status != "spent")
    return {(letter.id, letter.status) for letter in desk.session.scalars(query)}
