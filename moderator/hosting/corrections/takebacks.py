"""What an undo and a redeal share: the turns that they take back go on record first."""

from dataclasses import asdict
from typing import Literal

from moderator.hosting.clock import deadlines
from moderator.hosting.corrections import withdrawals
from moderator.hosting.corrections.recalls import Recall
from moderator.hosting.corrections.withdrawals import Withdrawal
from moderator.hosting.desk import Desk
from moderator.hosting.record import archive
from state.tables import Entry, Turn


def take_back(
    desk: Desk,
    kind: Literal["undo", "redeal"],
    first: Turn,
    command: Entry,
    recall: Recall,
    fresh: list[int],
    dice_key: str | None = None,
) -> Withdrawal:
    """Files `first` and the turns after it. The caller then reopens or deletes them."""
    desk.session.flush()
    turns = desk.turns[desk.turns.index(first) :]
    records = [archive.as_withdrawn(desk, turn) for turn in turns if turn.closed_at]
    withdrawal = Withdrawal(
        kind=kind,
        turn=first.number,
        seals=[record["seal"] for record in records],
        fresh=fresh,
        dice_key=dice_key,
        voided=[asdict(order) for order in desk.orders()] if desk.game.stage == "playing" else [],
        by=command.author_name,
        why=command.subject,
        time=command.time.isoformat(),
    )
    spans = [[turn.last_entry_id or command.id - 1, turn.number] for turn in turns]
    seen, ended = [message.id for message in recall.seen], turns[-1].closed_at
    over = (ended, command.time) if ended else None
    withdrawals.file(desk.game, command.id, withdrawal, records, spans, seen, over)
    if over:
        deadlines.note_lull(desk.game, *over)
    return withdrawal


def give_dice(desk: Desk, turn: Turn) -> None:
    turn.dice_key, turn.shuffles = withdrawals.luck(withdrawals.made(desk.game), turn.number)
