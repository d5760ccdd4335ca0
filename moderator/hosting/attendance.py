"""Whether players are there."""

from moderator.hosting.desk import Desk
from state.tables import Entry, Player


def read_post(desk: Desk, entry: Entry) -> None:
    """Any new post, in any of a running game's threads."""


def read_message(desk: Desk, entry: Entry, player: Player) -> bool:
    """Any message of a seated player's. Returns whether it was only about their attendance."""
    return False


def keep_up(desk: Desk) -> None:
    """After each read."""
