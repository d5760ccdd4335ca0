"""The deal, and the close of each turn: resolve, store, seal and publish, in one transaction."""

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
    signups,
)
from moderator.hosting.desk import SCENE, Desk
from moderator.hosting.errors import Declined
from state.tables import Closer, Entry, Turn


def start(desk: Desk) -> None:
    game, seats = desk.game, desk.ruleset.seats
    if game.stage != "signups":
        raise Declined(f"{game.name} has started already")
    if len(game.players) not in seats:
        raise Declined(
            f"{game.name} needs at least {seats[0]} players, and {len(game.players)} have "
            "signed up; a player signs up by posting /in"
        )
    if not any(signups.follows_commitment(desk, player) for player in game.players):
        raise Declined(
            "everyone signed up before the dice key was announced, so the deal could not be shown "
            "to be fair; ask any one of them to post /in again"
        )
    entrants = sorted(game.players, key=lambda player: (player.signed_up_at, player.signup))
    for number, player in enumerate(entrants, start=1):
        player.seat = str(number)
    game.dealt_to = [
        {"seat": p.seat, "account": p.account_id, "name": p.name, "signup": p.signup}
        for p in entrants
    ]
    game.stage = "playing"
    journal.record_command(desk, "game start")
    deal = _open(desk, 0, desk.now)
    dice = desk.dice(deal)
    outcome = desk.ruleset.set_up(list(desk.seats), dice)
    _settle(desk, deal, [], dice, outcome, "host")
    publishing.publish_deal(desk, deal, outcome)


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
    _settle(desk, turn, orders, dice, outcome, by)
    publishing.publish_turn(desk, turn, outcome, before)
    letters.deliver(desk)


def _open(desk: Desk, number: int, deadline: datetime) -> Turn:
    turn = Turn(
        game_id=desk.game.id, scene=SCENE, number=number, opened_at=desk.now, deadline=deadline
    )
    desk.turns.append(turn)
    desk.undecisive = []
    desk.session.add(turn)
    desk.session.flush()
    return turn


def _settle(
    desk: Desk,
    turn: Turn,
    orders: Sequence[Order],
    dice: Dice,
    outcome: Outcome[Any],
    by: Closer,
) -> None:
    """Store and seal a turn, and open the next unless the game is over."""
    previous = desk.last_closed.seal if turn.number else archive.heading(desk)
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
        _open(desk, turn.number + 1, deadline)
