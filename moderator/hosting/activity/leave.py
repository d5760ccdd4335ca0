"""Leave of absence, during which a player is neither prodded nor reported."""

from datetime import datetime, time, timedelta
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


def ask(desk: Desk, entry: Entry, player: Player, away: Away) -> str | None:
    """On a player's word. Returns what else the words say, or None if they are not about leave."""
    for words, rest in away.readings:
        try:
            until = moments.read(words, entry.time, desk.options.zone)
        except BadTime:
            continue
        since = None if presence.is_away(desk, player) else _start(desk, entry, away, until)
        reason = rest.strip(" ,.;()") if is_reason(rest) else ""
        _take(desk, entry, player, since, until, reason)
        return "" if is_courtesy(rest) or reason else rest.lstrip(" ,.;!—–-")
    if away.is_certain:
        _tell(desk, player, "unread")
    return "" if away.is_certain and len(away.readings) <= 1 else None


def grant(desk: Desk, player: Player, words: str) -> datetime:
    """On a host's word, for any length of time."""
    presence.check_living(desk, player)
    until = moments.read(words, desk.by.at or desk.now, desk.options.zone)
    booked = player.away_from
    _begin(desk, player, booked if booked and desk.now < booked < until else None, until)
    _tell(desk, player, "granted")
    journal.record_command(desk, f"seat away {player.name} until {concerns.dated(desk, until)}")
    return until


def revoke(desk: Desk, player: Player) -> None:
    presence.check_living(desk, player)
    if not presence.has_leave(desk, player):
        raise Declined(f"{player.name} is not on leave")
    end(desk, player)
    journal.record_command(desk, f"seat back {player.name}")


def end(desk: Desk, player: Player) -> None:
    player.away_from, player.away_until = None, desk.now  # silence is counted from here
    prods.settle(desk, player)
    _tell(desk, player, "ended")


def later_start(desk: Desk, player: Player) -> str:
    """The words to put before "until", for a leave that has yet to begin."""
    since = player.away_from
    return f"from {concerns.dated(desk, since)} " if since and since > desk.now else ""


def _start(desk: Desk, entry: Entry, away: Away, until: datetime) -> datetime | None:
    """The midnight that opens the first day, if one is named and is still to come."""
    zone = ZoneInfo(desk.options.zone)
    try:
        if away.beginning.isdecimal():  # "6-9 March"
            day = until.astimezone(zone).replace(day=int(away.beginning))
        else:
            day = moments.read(away.beginning, entry.time, desk.options.zone).astimezone(zone)
    except (BadTime, ValueError):
        return None
    start = datetime.combine(day.date(), time(), zone)
    return start if entry.time < start < until else None


def _take(
    desk: Desk, entry: Entry, player: Player, since: datetime | None, wanted: datetime, reason: str
) -> None:
    longest, start = desk.options.attendance.longest_leave, since or entry.time
    is_allowed = wanted - start < longest + _REST_OF_THE_DAY
    granted = presence.leave_begun_by(player, start) or start
    until = wanted if is_allowed else max(start + longest, granted)
    _begin(desk, player, since, until)
    _tell(desk, player, "granted" if is_allowed else "cut", reason)
    later = later_start(desk, player)
    name, typed = player.name, presence.typed(player.name)
    why = f", {concerns.quoted(reason)}" * bool(reason)
    if is_allowed:
        text = f"{name} is on leave {later}until {concerns.dated(desk, until)}{why}."
        text += f" To end it, send: back {typed}"
        concerns.flag(desk, f"leave {entry.id}", text, passing=True, secret=bool(why))
        return
    local = wanted.astimezone(ZoneInfo(desk.options.zone))
    text = (
        f"{name} asks for leave {later}until {concerns.dated(desk, wanted)}{why}, and has it "
        f"until {concerns.dated(desk, until)}. To grant it all, send: "
        f"away {typed} until {local:%Y-%m-%d %H:%M}"
    )
    concerns.flag(desk, f"{ABSENT}{player.seat} {prods.ON_LEAVE}", text, secret=bool(why))


def _tell(desk: Desk, player: Player, news: str, reason: str = "") -> None:
    since, until = player.away_from, player.away_until
    desk.write(player, LABEL, "desk/leave", news=news, since=since, until=until, reason=reason)


def _begin(desk: Desk, player: Player, since: datetime | None, until: datetime) -> None:
    player.away_from, player.away_until = since, until
    prods.answer(desk, player, desk.now)
    prods.settle(desk, player)
