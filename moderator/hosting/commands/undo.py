"""Taking back a turn, the deal or the whole game, and the record of all that hosts have done."""

from typing import Annotated

from moderator.hosting.command import Listing, command
from moderator.hosting.corrections import aborting, recalls, redealing, undoing
from moderator.hosting.desk import Desk
from moderator.hosting.record import interventions

_Note = Annotated[str, "Words for the thread. Your reason is not posted."]


@command(
    "night undo", short="undo", confirms=True, example='mod night undo hall --why "misread order"'
)
def undo(
    desk: Desk,
    *,
    fresh_dice: Annotated[bool, "Let all players change their orders, with new luck."] = False,
    turn: Annotated[int | None, "Do nothing unless this is the last closed turn."] = None,
    note: _Note = "",
) -> str:
    """Reopen the last closed turn, paused, and post a correction.

    Its orders stand, and only a host may change them. The next turn's orders become void.
    """
    return undoing.undo(desk, turn, fresh_dice=fresh_dice, note=note)


@command("night revealed", short="revealed", example="mod night revealed hall")
def revealed(desk: Desk, *, ever: Annotated[bool, "Of earlier ones too."] = False) -> Listing:
    """Show who had read what, before the last undo or redeal. It shows secrets."""
    rows = recalls.revealed(desk, ever=ever)
    return Listing(rows, "Nothing that was taken back had been revealed.")


@command("game redeal", short="redeal", confirms=True, example="mod game redeal hall")
def redeal(
    desk: Desk,
    *,
    signups: Annotated[bool, "Go back to sign-ups, to change the seats first."] = False,
    note: _Note = "",
) -> str:
    """Void every role and all play so far, and deal again with fresh dice."""
    return redealing.redeal(desk, signups=signups, note=note)


@command("game abort", short="abort", confirms=True, example="mod game abort hall --reveal")
def abort(
    desk: Desk,
    *,
    reveal: Annotated[bool, "Post every role and the dice key."] = False,
    note: _Note = "",
) -> str:
    """End the game for good, with no winner."""
    return aborting.abort(desk, reveal=reveal, note=note)


@command("game log", short="log", example="mod game log hall --secrets")
def log(
    desk: Desk, *, secrets: Annotated[bool, "Show orders, roles and private words too."] = False
) -> Listing:
    """Show every intervention: who made it, when and why."""
    rows = interventions.log(desk, secrets=secrets or desk.game.stage == "over")
    return Listing(rows, "No host has done anything yet.")
