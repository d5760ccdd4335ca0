"""A game's messages that have not gone out. The terminal's own commands cover all games."""

from moderator.hosting import journal, unsent
from moderator.hosting.command import Listing, command
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined


@command("outbox list", short="outbox", in_terminal=False, example="mod outbox list")
def list_(desk: Desk) -> Listing:
    """Show what the forum does not show yet, and why."""
    rows = unsent.listing(desk.session, desk.game.id)
    return Listing(rows, "Everything has gone out.", unshown=("game", "not_before"))


@command("outbox retry MESSAGE", in_terminal=False, example="mod outbox retry 57")
def retry(desk: Desk, message: int) -> str:
    """Send a failed message, or a post that a moderator has rejected, again."""
    unsent.retry(desk.session, _of_this_game(desk, message))
    return f"Message {message} will be tried again."


@command("outbox drop MESSAGE", confirms=True, in_terminal=False, example="mod outbox drop 57")
def drop(desk: Desk, message: int) -> str:
    """Give up on a message, so that those behind it can go."""
    unsent.drop(desk.session, _of_this_game(desk, message))
    desk.by.confirm(f"Give up on message {message}? It will never be sent.")
    journal.record_command(desk, f"outbox drop {message}")
    return f"Message {message} is dropped."


def _of_this_game(desk: Desk, message: int) -> int:
    if all(row["id"] != message for row in unsent.listing(desk.session, desk.game.id)):
        raise Declined(f"no message {message} of {desk.game.name} is waiting; see: mod outbox list")
    return message
