"""What an archive that checks out shows the host to have done, for players to judge."""

from collections.abc import Iterator

from moderator.engine.amendments import COMINGS, END, is_amendment
from moderator.engine.events import Json
from moderator.engine.orders import HOST, Order
from moderator.engine.scenes import is_closing
from moderator.hosting.corrections.withdrawals import Withdrawal
from moderator.hosting.record.archive_format import Archive
from moderator.hosting.seats import arrangements


def disclosures(archive: Archive) -> Iterator[str]:
    if arranged := arrangements.disclosure(archive.game.arrangement):
        yield arranged
    elif listed := [player.name for player in archive.game.players if player.is_listed_by_host]:
        yield f"The host listed {', '.join(listed)} without /in posts, and so could pick the deal."
    for turn in archive.standing:
        yield from map(_withdrawal, turn.withdrawals)
        if turn.settings is not None:
            yield (
                f"The host changed the rules from turn {turn.number} on; the thread should say so."
            )
        yield from dict.fromkeys(filter(None, (_deed(one, turn.number) for one in turn.orders)))
    for seat in archive.afterword.seats if archive.afterword else ():
        heirs = [*(holder.name for holder in seat.replaced[1:]), seat.name]
        for holder, heir in zip(seat.replaced, heirs, strict=False):
            yield f"{heir} took the seat of {holder.name} in turn {holder.turn}."
    if archive.aborted:
        yield f"The host aborted the game in turn {archive.aborted.number}."


def _deed(stored: Json, turn: int) -> str:
    order = Order(stored.get("seat", ""), stored.get("slot", ""), stored.get("data"))
    if order.seat != HOST or is_closing(order):
        return ""
    if not is_amendment(order):
        return f"The host gave orders of their own in turn {turn}."
    change = (order.data or {}).get("change")
    if change == END:
        return f"The host ended the game in turn {turn}."
    return "" if change in COMINGS else f"The host adjusted or removed a player in turn {turn}."


def _withdrawal(one: Withdrawal) -> str:
    if one.kind == "redeal":
        what = "Taken back for a redeal: all that came before"
    else:
        fresh = " and ".join(map(str, one.fresh))
        what = f"Undone: turn {one.turn}" + f", with fresh dice for turn {fresh}" * bool(fresh)
    why = f": {one.why}" * bool(one.why)
    return f"{what} (by {one.by}{why}). What was withdrawn replays too."
