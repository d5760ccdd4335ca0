"""Whether each player has shown that they have read their role."""

from sqlalchemy import func, select

from moderator.engine.orders import QUESTION, VOTE
from moderator.hosting import journal
from moderator.hosting.activity import presence
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from state.tables import Entry, Player, Reading


def request(desk: Desk) -> str:
    """A paragraph to follow a role, if the game asks for confirmation."""
    within = desk.options.attendance.confirm_within
    return f"\n\n{desk.render('desk/confirm_request', within=within)}" if within else ""


def has_confirmed(desk: Desk, player: Player) -> bool:
    at = player.confirmed_at
    return at is not None and at >= presence.seated_at(desk, player)


def confirm(desk: Desk, player: Player) -> None:
    if not has_confirmed(desk, player):
        player.confirmed_at = max(desk.now, presence.seated_at(desk, player))


def vouch(desk: Desk, player: Player) -> None:
    """On a host's word."""
    presence.check_living(desk, player)
    if has_confirmed(desk, player):
        raise Declined(f"{player.name} has confirmed already")
    confirm(desk, player)
    journal.record_command(desk, f"seat confirm {player.name}")


def take_orders(desk: Desk) -> None:
    """Whoever has given an order has read their role. Anyone can vote without."""
    awaited = [player for player in desk.seats.values() if not has_confirmed(desk, player)]
    if not (awaited and desk.options.attendance.confirm_within):
        return
    query = select(Entry.author_id, func.max(Entry.time)).join(Reading)
    query = query.where(
        Entry.game_id == desk.game.id,
        Entry.time >= desk.deal.opened_at,
        Entry.kind != "command",
        Reading.slot.not_in([VOTE, QUESTION]),
    )
    ordered = dict(desk.session.execute(query.group_by(Entry.author_id)).all())
    for player in awaited:
        if (at := ordered.get(player.account_id)) and at >= presence.seated_at(desk, player):
            confirm(desk, player)


def is_overdue(desk: Desk, player: Player) -> bool:
    within = desk.options.attendance.confirm_within
    if within is None or has_confirmed(desk, player):
        return False
    since = presence.seated_at(desk, player)
    return presence.time_in_play(desk, since, by_night_too=True) >= within
