"""How long a board's limits will keep the roles and the reports on their way."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from babel import Locale
from sqlalchemy import select

from moderator.hosting.desk import Desk
from moderator.hosting.forums import settings, stations
from moderator.hosting.forums.allowances import Ledger, time_to_send
from moderator.press.times import roughly
from scrapers.forum import Finding, Limits
from state.tables import Message

LONG = timedelta(minutes=10)

_CHECK = "pace"
_SHARE_OF_A_TURN = 1 / 4  # that its players may spend waiting to hear from the bot
_ENGLISH = Locale("en")


@dataclass(frozen=True)
class Forecast:
    """From the post that opens a turn to the last message, with every allowance unspent."""

    players: int
    deal: timedelta
    reports: timedelta

    @classmethod
    def of(cls, limits: Limits, players: int, now: datetime) -> "Forecast":
        deal = time_to_send(Ledger(limits), now, players, newcomers=players)
        return cls(players, deal, time_to_send(Ledger(limits), now, players))

    def __str__(self) -> str:
        if not self.deal:
            return f"Roles and reports for {self.players} players go out without a wait."
        return (
            f"With {self.players} players, dealing the roles takes about {_in_words(self.deal)}, "
            f"and each night's reports about {_in_words(self.reports)}."
        )


def of_board(limits: Limits, players: int, now: datetime) -> Finding:
    return Finding(_CHECK, "ok", f"{Forecast.of(limits, players, now)}{_caveat(limits)}")


def of_game(desk: Desk, limits: Limits) -> Finding:
    """During sign-ups, for as many as are likely to play."""
    players = len(desk.game.players)
    if desk.game.stage == "signups" and players < desk.ruleset.seats[0]:
        players = desk.ruleset.usual_seats
    forecast = Forecast.of(limits, players, desk.now)
    detail = f"{desk.game.name}: {forecast}{_caveat(limits)}"
    if desk.ruleset.scene_kinds and forecast.reports:
        detail += " That is if a round has news for all of them; only those with news get a report."
    lengths = _lengths(desk)
    if forecast.reports > (shortest := min(lengths)) * _SHARE_OF_A_TURN:
        detail += f" That is much of a turn of {_in_words(shortest)}, whose clock does not wait."
        fix = "Lengthen the turns with `mod game set`, or have the bot's limits lifted"
    elif desk.game.stage == "signups" and forecast.deal > lengths[0] * _SHARE_OF_A_TURN:
        detail += " The first turn will end late, since it is timed from the last role."
        fix = "Take fewer players, or have the bot's limits lifted"
    else:
        return Finding(_CHECK, "ok", detail)
    table = f"[forums.{desk.game.station.name}.limits]"
    return Finding(_CHECK, "warning", detail, f"{fix} and state them under {table}.")


def worth_saying(desk: Desk) -> Finding | None:
    """For a host who has not asked."""
    limits = limits_of(desk)
    if limits is None:
        return None
    finding = of_game(desk, limits)
    is_long = Forecast.of(limits, desk.ruleset.usual_seats, desk.now).deal >= LONG
    return finding if is_long or finding.verdict != "ok" else None


def backlog(desk: Desk) -> str:
    """What to tell the host if the game's private messages wait for an allowance, or else ""."""
    mail = select(Message.game_id, Message.recipient_id, Message.not_before)
    mail = mail.filter_by(station_id=desk.game.station_id, status="waiting", failures=0)
    waiting = desk.session.execute(mail.where(Message.recipient_id.is_not(None))).all()
    ours = [one for one in waiting if one.game_id == desk.game.id and one.not_before]
    if not ours or (limits := limits_of(desk)) is None:
        return ""
    known = select(Message.recipient_id).filter_by(station_id=desk.game.station_id, status="sent")
    readers = {one.recipient_id for one in waiting}
    newcomers = readers - set(desk.session.scalars(known.distinct()))
    ledger = Ledger.from_json(limits, desk.game.station.ledger)
    messages = len({(one.game_id, one.recipient_id) for one in waiting})
    left = time_to_send(ledger, desk.now, messages, newcomers=len(newcomers))
    return (
        f"Private messages that wait for the forum's allowance: {len(ours)}. "
        f"With mod run going, the last goes out in about {_in_words(left)}."
    )


def limits_of(desk: Desk) -> Limits | None:
    """None on the practice board, and where this home's settings do not name the forum."""
    name = desk.game.station.name
    forum = None if stations.is_practice(name) else settings.forums(desk.home).get(name)
    return stations.limits(forum) if forum else None


def _lengths(desk: Desk) -> list[timedelta]:
    """Of each kind of scene, whether or not one is open, or else of the next two turns."""
    if kinds := desk.ruleset.scene_kinds:
        return [desk.options.scene_schedule(*kind).length for kind in kinds.items()]
    first = desk.turns[-1].number if desk.turns else 1
    return [desk.length(first), desk.length(first + 1)]


def _caveat(limits: Limits) -> str:
    if not limits.pms_an_hour:
        return ""
    return (
        f" Receipts and reminders draw on the same {limits.pms_an_hour} messages an hour, "
        "which can add an hour."
    )


def _in_words(length: timedelta) -> str:
    return roughly(length, _ENGLISH)
