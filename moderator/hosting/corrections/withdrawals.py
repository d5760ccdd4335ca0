"""Sealed turns that a host has taken back. They stay on record, and decide which dice are fresh."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from moderator.engine.events import Json
from state.tables import Game


class Withdrawal(BaseModel, strict=True):
    """One undo or redeal. The next turn to be sealed holds it."""

    kind: Literal["undo", "redeal"]
    turn: int  # the earliest that it takes back
    seals: list[str]  # of all that it takes back
    fresh: list[int]  # the turns that get other dice
    dice_key: str | None  # for the dice from here on, if the game's own had been posted
    voided: list[Json]  # the orders that stood in the turn that was open
    by: str
    why: str
    time: str


def file(
    game: Game,
    entry_id: int,
    withdrawal: Withdrawal,
    records: list[Json],
    spans: list[list[int]],
    seen: list[int],
    over: tuple[datetime, datetime] | None,
) -> None:
    """`spans` pair each turn's last journal entry with its number. `seen` are ids in the outbox.

    `over` is the time from the game's end to this, if that end is what it takes back.
    """
    filed = {
        "entry_id": entry_id,
        "withdrawal": withdrawal.model_dump(),
        "records": records,
        "spans": spans,
        "seen": seen,
        "over": over and [moment.isoformat() for moment in over],
    }
    game.withdrawn = [*(game.withdrawn or ()), filed]


def made(game: Game, entries: range | None = None) -> list[Withdrawal]:
    """All, or those that were commanded in a stretch of the journal."""
    return [
        Withdrawal.model_validate(filed["withdrawal"])
        for filed in game.withdrawn or ()
        if entries is None or filed["entry_id"] in entries
    ]


def records(game: Game) -> list[Json]:
    return [record for filed in game.withdrawn or () for record in filed["records"]]


def spans(game: Game) -> list[tuple[int, int]]:
    return [(last, number) for filed in game.withdrawn or () for last, number in filed["spans"]]


def seen(game: Game) -> list[list[int]]:
    return [filed["seen"] for filed in game.withdrawn or ()]


def was_over_at(game: Game, moment: datetime) -> bool:
    """Between a finale and its undo, when anyone might say anything."""
    stretches = filter(None, (filed.get("over") for filed in game.withdrawn or ()))
    return any(
        datetime.fromisoformat(began) < moment <= datetime.fromisoformat(ended)
        for began, ended in stretches
    )


def later_keys(withdrawals: Iterable[Withdrawal]) -> list[str]:
    return [one.dice_key for one in withdrawals if one.dice_key]


def luck(withdrawals: Sequence[Withdrawal], turn: int) -> tuple[str | None, int]:
    """A turn's dice key, if not the game's own, and how often it has been given fresh dice.

    Fresh dice come from a count, and not by lot, so that a host cannot choose among them.
    """
    key = newest = None
    for one in withdrawals:
        newest = one.dice_key or newest
        if turn > one.turn or turn in one.fresh:
            key = newest
    return key, sum(turn in one.fresh for one in withdrawals)
