"""Silent players: each is prodded in private, and the hosts hear of one who does not answer."""

from datetime import datetime, timedelta
from typing import Literal

from moderator.engine.events import Json
from moderator.hosting import journal
from moderator.hosting.activity import confirmations, presence
from moderator.hosting.alerting import concerns
from moderator.hosting.alerting.digests import ABSENT
from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from state.tables import Player

LABEL = "prod"
ON_LEAVE = "leave"  # a request for more of it, which lapses with the leave

_HABIT = 3  # prods


def given(desk: Desk, player: Player) -> list[Json]:
    """To this holder of the seat, since this deal."""
    since = presence.seated_at(desk, player)
    return [prod for prod in player.prods or () if datetime.fromisoformat(prod["at"]) >= since]


def unanswered(desk: Desk, player: Player) -> datetime | None:
    """When the player was sent a prod that they have yet to answer."""
    open_ones = [prod for prod in given(desk, player) if "answered" not in prod]
    return datetime.fromisoformat(open_ones[-1]["at"]) if open_ones else None


def answer(desk: Desk, player: Player, at: datetime) -> bool:
    """Any word is an answer, and so is leave. Returns whether there was a prod to answer."""
    if not unanswered(desk, player):
        return False
    player.prods = [{"answered": at.isoformat()} | prod for prod in player.prods or ()]
    settle(desk, player, "no-show")
    return True


def settle(desk: Desk, player: Player, lapse: str = "") -> None:
    """By default, whichever the hosts have been told of."""
    concerns.settle_all(desk, f"{ABSENT}{player.seat} {lapse}")


def by_host(desk: Desk, player: Player) -> None:
    presence.check_living(desk, player)
    if player.away_until and presence.is_away(desk, player):
        raise Declined(
            f"{player.name} is on leave until {concerns.dated(desk, player.away_until)}; "
            f"end that first with: mod seat back {presence.typed(player.name)}"
        )
    owes_confirmation = desk.options.attendance.confirm_within is not None
    owes_confirmation &= not confirmations.has_confirmed(desk, player)
    _prod(desk, player, "role" if owes_confirmation else "silence")
    settle(desk, player)
    journal.record_command(desk, f"seat prod {player.name}")


def silent_since(desk: Desk, player: Player, heard: dict[str, datetime]) -> datetime:
    """Their last word, or the end of their leave."""
    answers = [prod["answered"] for prod in given(desk, player) if "answered" in prod]
    moments = [heard.get(player.account_id), presence.leave_begun_by(player, desk.now)]
    moments += map(datetime.fromisoformat, answers)
    return max([presence.seated_at(desk, player), *filter(None, moments)])


def call_roll(desk: Desk) -> None:
    """Only a complete read can show that someone has said nothing."""
    confirmations.take_orders(desk)
    heard, keys = presence.last_heard(desk), []
    for player in presence.living(desk):
        if presence.has_leave(desk, player):
            keys.append(f"{ABSENT}{player.seat} {ON_LEAVE}")
        if presence.is_away(desk, player) or player.leaving_since:
            continue
        since = silent_since(desk, player, heard)
        if not desk.game.paused_at:
            _prod_if_due(desk, player, since)
        if lapse := _lapse(desk, player, since):
            kind, text = lapse
            keys.append(key := f"{ABSENT}{player.seat} {kind}")
            concerns.flag(desk, key, text)
    concerns.settle_all(desk, ABSENT, but=keys)


def _prod_if_due(desk: Desk, player: Player, since: datetime) -> None:
    if unanswered(desk, player):
        return
    if confirmations.is_overdue(desk, player) and not _asked_to_confirm(desk, player):
        _prod(desk, player, "role")
    elif _has_lasted(desk, since, desk.options.attendance.prod_after):
        _prod(desk, player, "silence")
        if len(given(desk, player)) == _HABIT:
            text = f"{player.name} has now needed {_HABIT} prods. {_remedy(desk, player)}"
            concerns.flag(desk, f"prods {player.account_id}", text, passing=True)


def _prod(desk: Desk, player: Player, about: Literal["role", "silence"]) -> None:
    player.prods = [*(player.prods or ()), {"at": desk.now.isoformat(), "about": about}]
    is_quiet = presence.is_quiet(desk, desk.turn)
    with desk.focus(desk.round_of(player.seat)):
        desk.write(
            player, LABEL, "desk/prod", about=about, turn=desk.turn.number, is_quiet=is_quiet
        )


def _lapse(desk: Desk, player: Player, since: datetime) -> tuple[str, str] | None:
    """Its kind, and what the hosts are told."""
    options, name, typed = desk.options.attendance, player.name, presence.typed(player.name)
    if prodded := unanswered(desk, player):
        if not _is_past_answering(desk, prodded):
            return None
        nor = ", nor confirmed their role" * confirmations.is_overdue(desk, player)
        text = f"{name} has not answered the prod of {concerns.dated(desk, prodded)}{nor}."
        return "no-show", f"{text} {_remedy(desk, player)}"
    missed = presence.turns_missed(desk, player, since)
    if _has_lasted(desk, since, options.silent_after) or 0 < (options.silent_turns or 0) <= missed:
        when = concerns.dated(desk, since)
        return "silent", f"{name} has been silent since {when}. Send: prod {typed}"
    asked = _asked_to_confirm(desk, player)
    if asked and confirmations.is_overdue(desk, player) and _is_past_answering(desk, asked):
        text = f"{name} is about, but has not confirmed their role. To let that pass, send: "
        return "role", f"{text}confirmed {typed}"
    return None


def _asked_to_confirm(desk: Desk, player: Player) -> datetime | None:
    asked = [prod["at"] for prod in given(desk, player) if prod["about"] == "role"]
    return datetime.fromisoformat(asked[-1]) if asked else None


def _is_past_answering(desk: Desk, prodded: datetime) -> bool:
    waited = presence.time_in_play(desk, prodded, by_night_too=True)
    return waited >= desk.options.attendance.prod_wait


def _has_lasted(desk: Desk, since: datetime, length: timedelta | None) -> bool:
    if length is None or desk.now - since < length:
        return False
    return presence.time_in_play(desk, since) >= length


def _remedy(desk: Desk, player: Player) -> str:
    substitute = next((presence.typed(one.name) for one in desk.game.reserves), "NAME")
    return f"To fill the seat, send: replace {presence.typed(player.name)} with {substitute}"
