"""Leave of absence, during which a player is neither prodded nor reported."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from moderator.hosting import journal
from moderator.hosting.activity import presence, prods
from moderator.hosting.alerting import concerns
from moderator.hosting.alerting.digests import ABSENT
from moderator.hosting.clock import moments
from moderator.hosting.clock.time_words import BadTime
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.reading.attendance import Away, is_courtesy, is_reason
from state.tables import Entry, Player

LABEL = "leave"

_REST_OF_THE_DAY = timedelta(days=1)  # "until next Friday", said on a Friday, is a week


def ask(desk: Desk, entry: Entry, player: Player, away: Away) -> bool:
    """On a player's word. Returns whether the words were about leave and nothing else."""
    for words, rest in away.readings:
        try:
            until = moments.read(words, entry.time, desk.options.zone)
        except BadTime:
            continue
        _take(desk, entry, player, until, rest.strip(" ,.;") if is_reason(rest) else "")
        return is_courtesy(rest) or is_reason(rest)
    if away.is_certain:
        desk.write(player, LABEL, "desk/leave", news="unread", until=None)
    return away.is_certain and len(away.readings) <= 1


def grant(desk: Desk, player: Player, words: str) -> datetime:
    """On a host's word, for any length of time."""
    presence.check_living(desk, player)
    until = moments.read(words, desk.by.at or desk.now, desk.options.zone)
    _begin(desk, player, until)
    desk.write(player, LABEL, "desk/leave", news="granted", until=until)
    journal.record_command(desk, f"seat away {player.name} until {concerns.dated(desk, until)}")
    return until


def revoke(desk: Desk, player: Player) -> None:
    presence.check_living(desk, player)
    if not presence.is_away(desk, player):
        raise Declined(f"{player.name} is not on leave")
    end(desk, player)
    journal.record_command(desk, f"seat back {player.name}")


def end(desk: Desk, player: Player) -> None:
    player.away_until = desk.now  # and not None, since silence is counted from here
    prods.settle(desk, player)
    desk.write(player, LABEL, "desk/leave", news="ended", until=None)


def _take(desk: Desk, entry: Entry, player: Player, wanted: datetime, reason: str) -> None:
    longest = desk.options.attendance.longest_leave
    is_allowed = wanted - entry.time < longest + _REST_OF_THE_DAY
    until = wanted if is_allowed else max(entry.time + longest, player.away_until or entry.time)
    _begin(desk, player, until)
    desk.write(player, LABEL, "desk/leave", news="granted" if is_allowed else "cut", until=until)
    name, typed = player.name, presence.typed(player.name)
    why = f", {concerns.quoted(reason.strip('()'))}" * bool(reason)
    if is_allowed:
        text = f"{name} is on leave until {concerns.dated(desk, until)}{why}. To end it, send: "
        key = f"leave {entry.id}"
        concerns.flag(desk, key, f"{text}back {typed}", passing=True, secret=bool(why))
        return
    local = wanted.astimezone(ZoneInfo(desk.options.zone))
    text = (
        f"{name} asks for leave until {concerns.dated(desk, wanted)}{why}, and has it until "
        f"{concerns.dated(desk, until)}. To grant it all, send: "
        f"away {typed} until {local:%Y-%m-%d %H:%M}"
    )
    concerns.flag(desk, f"{ABSENT}{player.seat} {prods.ON_LEAVE}", text, secret=bool(why))


def _begin(desk: Desk, player: Player, until: datetime) -> None:
    player.away_until = until
    prods.answer(desk, player, desk.now)
    prods.settle(desk, player)
