"""The close of each turn: resolve, store, seal and publish, in one transaction."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any

from sqlalchemy import func, select

from moderator.engine import amendments
from moderator.engine.dice import Dice
from moderator.engine.events import Event
from moderator.engine.orders import VOTE, Order
from moderator.engine.ruleset import Outcome
from moderator.hosting import journal, outgoing
from moderator.hosting.clock import deadlines, pauses
from moderator.hosting.corrections import takebacks
from moderator.hosting.desk import SCENE, Desk
from moderator.hosting.mail import questions
from moderator.hosting.play import letters, midturn, publishing
from moderator.hosting.record import archive, seals
from moderator.hosting.rules import rule_changes
from moderator.hosting.scenes import rounds, waiting
from state.tables import Closer, Entry, Letter, Turn


def close(desk: Desk, by: Closer) -> None:
    """The caller has just read the inbox and this turn's posts in full."""
    midturn.announce(desk)
    turn, due = desk.turn, rounds.choose(desk)
    others = [one for one in desk.rounds if one not in due]
    resumed = pauses.lift(desk, sparing=others)
    elsewhere = [desk.seats[seat].account_id for one in others for seat in one.seats]
    outgoing.drop_reminders(desk.session, desk.game, but_to=elsewhere)
    orders = _as_first_played(turn, midturn.final_orders(desk))
    slots = waiting.slots(desk, due)
    orders = waiting.without(orders, slots, due)
    if by == "host":
        journal.record_command(desk, f"night close {turn.number}")
        turn.deadline = min(turn.deadline, desk.now)
        for one in due:
            one.deadline = min(one.deadline, desk.now)
    dice = desk.dice(turn)
    outcome = amendments.play(desk.ruleset, desk.state, orders, dice)
    before, news = desk.state_at(), _unheard(desk, outcome.events)
    settle(desk, turn, orders, dice, outcome, by)
    told = Outcome(outcome.state, news) if desk.ruleset.scene_kinds else outcome
    publishing.publish_turn(desk, turn, told, before)
    waiting.carry_over(desk, turn, slots, outcome.state)
    if resumed and desk.game.stage == "playing":
        desk.post(f"extension {turn.number}", desk.render("desk/scenes_resumed", clocks=resumed))
    questions.take_referrals(desk, news)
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
    rounds.follow(desk, outcome.state, closed=turn)


def seal(desk: Desk, turn: Turn) -> None:
    turn.rules_version = archive.version(desk.ruleset)
    turn.last_entry_id = desk.session.scalar(select(func.max(Entry.id)))
    previous, record = archive.follows(desk, turn), archive.record(desk, turn)
    turn.seal = seals.seal(desk.game.dice_key, previous, record)


def _unheard(desk: Desk, events: Sequence[Event]) -> list[Event]:
    """Without those of the orders that acted at once, which `resolve` has made again."""
    news = list(events)
    for event in desk.sitting().take(desk.orders()):
        if event in news:
            news.remove(event)
    return news


def _as_first_played(turn: Turn, orders: list[Order]) -> list[Order]:
    """After an undo, unchanged votes keep the sequence in which they ended the day."""
    before = [Order(**order) for order in turn.orders or () if order["slot"] == VOTE]
    kept = iter([order for order in before if order in orders])
    return [next(kept) if order in before else order for order in orders]


def _unspent_letters(desk: Desk) -> set[tuple[int, str]]:
    query = select(Letter).where(Letter.game_id == desk.game.id, Letter.status != "spent")
    return {(letter.id, letter.status) for letter in desk.session.scalars(query)}
