"""Reopens the last closed turn. The journal only grows, and what was delivered stays delivered."""

import secrets
from collections.abc import Collection, Iterable

from sqlalchemy import delete, select

from moderator.engine.amendments import COMINGS, END, Amendment, is_amendment
from moderator.engine.orders import Order
from moderator.hosting import journal
from moderator.hosting.clock import pauses
from moderator.hosting.corrections import recalls, retractions, takebacks
from moderator.hosting.desk import Desk, order_of
from moderator.hosting.errors import Declined
from moderator.hosting.mail import questions
from moderator.hosting.play import receipts
from moderator.hosting.record import records
from moderator.hosting.scenes import rounds, waiting
from moderator.hosting.seats import newcomers
from state.tables import Game, Reading, Receipt, Turn


def undo(desk: Desk, meant: int | None, *, fresh_dice: bool, note: str) -> str:
    """Returns what to tell the host."""
    turn = _undoable(desk, meant)
    following = desk.turn if desk.game.stage == "playing" else None
    desk.by.confirm(_question(desk, turn, following, fresh_dice))
    spared = waiting.spared_by_undo(desk, turn) if following else []
    comings = _comings(desk.orders()) if following else []
    past = retractions.look_back(desk, spared=list(map(order_of, spared)))
    questions.drop_referrals(desk, after_entry=turn.last_entry_id or 0)
    recall = recalls.recall(desk, turn, waiting.rounds_spared(desk, turn))
    fresh = [turn.number] * fresh_dice
    # Players will give the next turn's orders anew, so they must not know its luck.
    if following and (following.reopened_to or any(map(_has_acted, desk.readings()))):
        fresh.append(following.number)
    command = journal.record_command(
        desk, f"night undo {turn.number}" + " --fresh-dice" * fresh_dice
    )
    new_key = secrets.token_hex(32) if recall.posts("finale") else None
    withdrawal = takebacks.take_back(desk, "undo", turn, command, recall, fresh, new_key)
    stale = []
    if following:
        stale = waiting.keep_receipts(desk, turn, spared)
        _void(desk, following, turn, spared)
    elif desk.ruleset.scene_kinds:  # the other scenes' clocks have stood still since the end
        desk.game.paused_at = turn.closed_at
    _reopen(desk, turn, to_all=fresh_dice)
    if comings:
        newcomers.after_undo(desk, comings, command)
    for one in stale:
        with desk.focus(one):
            receipts.revise(desk)
    return retractions.publish(desk, past, recall, withdrawal, note)


def _has_acted(reading: Reading) -> bool:
    return reading.announced and not is_amendment(order_of(reading))


def _comings(orders: Iterable[Order]) -> list[Amendment]:
    amendments = map(Amendment.of, filter(is_amendment, orders))
    return [one for one in amendments if one.change.word in COMINGS]


def _undoable(desk: Desk, meant: int | None) -> Turn:
    game = desk.game
    if game.stage == "aborted":
        raise Declined(f"{game.name} was aborted, and that cannot be undone")
    if game.stage == "signups":
        raise Declined(f"{game.name} has not started, so there is nothing to undo")
    turn = desk.last_closed
    if turn is desk.deal:
        raise Declined(f"no turn of {game.name} is closed; to take the deal back: mod game redeal")
    if meant not in (None, turn.number):
        phase = desk.phase_of(turn.number)
        raise Declined(f"only the last closed turn can be undone: {phase} (turn {turn.number})")
    if game.stage == "over":
        later = select(Game.name).filter_by(station_id=game.station_id, thread=game.thread)
        if heir := desk.session.scalar(later.where(Game.id > game.id, Game.stage != "cancelled")):
            raise Declined(f"{heir} has opened in the thread of {game.name} since it ended")
    return turn


def _question(desk: Desk, turn: Turn, following: Turn | None, fresh_dice: bool) -> str:
    phase = desk.phase_of
    how = "to all players, with fresh dice" if fresh_dice else "for you to correct"
    cost = (
        f"Anything ordered for {phase(following.number)} becomes void"
        if following
        else "The game's end becomes void"
    )
    if following and desk.rounds:
        cost = "Orders for the rounds that it opened, and all that has acted since, become void"
    return (
        f"Undo {phase(turn.number)} of {desk.game.name}, and reopen it {how}? {cost}, "
        f"but what players have read{'' if following else ', such as the roles,'} stays read."
    )


def _void(desk: Desk, following: Turn, reopened: Turn, spared: Collection[Reading]) -> None:
    game = desk.game
    if following.rules_settings:
        postponed = {str(following.number): following.rules_settings}
        game.postponed_rules = (game.postponed_rules or {}) | postponed
        game.rules_settings = records.settings_at(desk, reopened)
    # They are kept, since the archive holds a private message only if it was read as an order.
    for reading in desk.all_readings(following):
        reading.turn_id = reopened.id
        if reading not in spared:
            reading.void, reading.basis = True, None
    desk.session.execute(delete(Receipt).filter_by(turn_id=following.id))
    desk.session.flush()
    desk.session.delete(following)


def _reopen(desk: Desk, turn: Turn, *, to_all: bool) -> None:
    # With a majority standing, the first change to an order would make all later ones late.
    turn.runs_its_course = turn.runs_its_course or not to_all or turn.closed_by == "players"
    turn.reopened_to, turn.reopened_at = "all" if to_all else "hosts", desk.by.at or desk.now
    turn.closed_at = turn.closed_by = turn.held_until = turn.reminded_at = None
    turn.rolls = turn.events = turn.result = turn.last_entry_id = turn.seal = None
    desk.game.stage = "playing"
    desk.refresh()
    for reading in desk.readings():
        reading.void = any(one.change.word == END for one in _comings([order_of(reading)]))
    rounds.reopen(desk, turn)
    done = desk.sitting().take(desk.orders())
    takebacks.give_dice(desk, turn)
    if desk.sitting().take(desk.orders()) != done:
        raise Declined(
            f"fresh dice would alter what was announced during {desk.phase}; undo it without "
            "them, or undo the turn before it too"
        )
    pauses.stop(desk)
