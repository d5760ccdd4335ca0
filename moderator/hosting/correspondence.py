"""Hands a private message that is not a host's to the part of hosting that it concerns."""

from moderator.hosting import attendance, circles, letters, orders, votes
from moderator.hosting.desk import Desk
from moderator.hosting.notices import notify
from state.tables import Entry


def read(desk: Desk, entry: Entry) -> None:
    player = desk.player(entry.author_id)
    if desk.game.stage != "playing" or player is None or player.seat is None:
        notify(desk, entry, "not_started")
    elif not (
        attendance.read_message(desk, entry, player)
        or (desk.ruleset.has_letters and letters.read_message(desk, entry, player.seat))
        or circles.read_message(desk, entry, player.seat)
        or (desk.ruleset.has_votes and votes.read_message(desk, entry, player.seat))
    ):
        orders.read_message(desk, entry, player.seat)
