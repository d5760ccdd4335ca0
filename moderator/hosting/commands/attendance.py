"""Whether players are there."""

from datetime import timedelta

from moderator.engine.events import Json
from moderator.hosting.activity import confirmations, leave, presence, prods
from moderator.hosting.alerting import concerns
from moderator.hosting.clock import deadlines, extending, moments, time_words
from moderator.hosting.command import Listing, command
from moderator.hosting.desk import Desk
from state.tables import Player

_HOUR = timedelta(hours=1)


@command("seat activity", short="activity", example="mod seat activity hall --json")
def activity(desk: Desk) -> Listing:
    """Show each living player's posts, silence, prods and leave, the most silent first."""
    this_turn = presence.posts(desk, deadlines.began(desk))
    confirmations.take_orders(desk)
    in_all, heard = presence.posts(desk, desk.deal.opened_at), presence.last_heard(desk)
    is_asked = desk.options.attendance.confirm_within is not None
    rows: list[Json] = []
    for player in presence.living(desk):
        silence = presence.time_in_play(desk, prods.silent_since(desk, player, heard))
        last, prodded = heard.get(player.account_id), prods.unanswered(desk, player)
        until = player.away_until if presence.is_away(desk, player) else None
        notes = [
            "not confirmed" if is_asked and not confirmations.has_confirmed(desk, player) else "",
            f"prodded {concerns.dated(desk, prodded)}" if prodded else "",
            f"away {leave.later_start(desk, player)}until {concerns.dated(desk, ends)}"
            if (ends := player.away_until) and presence.has_leave(desk, player)
            else "",
        ]
        rows.append(
            {
                "name": player.name,
                "posts": this_turn[player.account_id],
                "in_all": in_all[player.account_id],
                "silent": time_words.brief(silence // _HOUR * _HOUR) if silence >= _HOUR else None,
                "prods": len(prods.given(desk, player)),
                "note": ", ".join(filter(None, notes)),
                "silent_seconds": int(silence.total_seconds()),
                "last_heard": last and last.isoformat(),
                "confirmed": confirmations.has_confirmed(desk, player),
                "prodded_at": prodded and prodded.isoformat(),
                "away_until": until and until.isoformat(),
            }
        )
    rows.sort(key=lambda row: -row["silent_seconds"])
    unshown = ("silent_seconds", "last_heard", "confirmed", "prodded_at", "away_until")
    return Listing(rows, "Nobody is alive.", unshown)


@command("seat prod PLAYER", short="prod", example="mod seat prod hall Bob")
def prod(desk: Desk, player: Player) -> str:
    """Ask a player, in private, whether they are still there."""
    prods.by_host(desk, player)
    wait = moments.left(desk.options.attendance.prod_wait)
    return f"{player.name} is prodded. You will be told if there is no answer in {wait}."


@command("seat away PLAYER WHEN", short="away", example='mod seat away hall Bob "until Friday"')
def away(desk: Desk, player: Player, when: str) -> str:
    """Give a player leave, for a length of time or until a day. It moves no deadline."""
    until = extending.shown(desk, leave.grant(desk, player, when))
    later = leave.later_start(desk, player)
    return f"{player.name} is on leave {later}until {until}, and is told so."


@command("seat back PLAYER", short="back", example="mod seat back hall Bob")
def back(desk: Desk, player: Player) -> str:
    """End a player's leave."""
    leave.revoke(desk, player)
    return f"{player.name}'s leave is over, and they are told so."


@command("seat confirm PLAYER", short="confirmed", example="mod seat confirm hall Bob")
def confirm(desk: Desk, player: Player) -> str:
    """Record that a player has told you that they have read their role."""
    confirmations.vouch(desk, player)
    prods.answer(desk, player, desk.now)
    prods.settle(desk, player, "role")
    return f"{player.name} has confirmed."
