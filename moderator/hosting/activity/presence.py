"""Who is in play, when each was last heard from, and how much of the time since has counted."""

import re
from collections import Counter
from datetime import datetime, timedelta
from itertools import takewhile

from sqlalchemy import ColumnElement, and_, case, func, or_, select

from moderator.hosting.desk import Desk
from moderator.hosting.errors import Declined
from moderator.hosting.threads.side_threads import VOTES
from state.tables import Entry, Player, Round, Turn


def living(desk: Desk) -> list[Player]:
    standings = desk.ruleset.standings(desk.state_at())
    return [player for seat, player in desk.seats.items() if standings[seat].alive]


def check_living(desk: Desk, player: Player) -> None:
    if player not in living(desk):
        raise Declined(f"{player.name} is dead, and nothing is expected of the dead")


def seated_at(desk: Desk, player: Player) -> datetime:
    """When the player who holds the seat now was sent its role."""
    return max(desk.deal.opened_at, player.seated_at or desk.deal.opened_at)


def is_away(desk: Desk, player: Player) -> bool:
    return has_leave(desk, player) and leave_begun_by(player, desk.now) is not None


def has_leave(desk: Desk, player: Player) -> bool:
    """Now, or still to begin."""
    return player.away_until is not None and player.away_until > desk.now


def leave_begun_by(player: Player, moment: datetime) -> datetime | None:
    """The end of their latest leave, unless it begins after this moment."""
    return None if player.away_from and player.away_from > moment else player.away_until


def has_days(desk: Desk) -> bool:
    return "day" in (desk.ruleset.phase(turn).kind for turn in (1, 2))


def is_quiet(desk: Desk, turn: Turn) -> bool:
    """Whether it is a night between days, in which some have nothing to do."""
    return has_days(desk) and desk.ruleset.phase(turn.number).kind == "night"


def last_heard(desk: Desk) -> dict[str, datetime]:
    """By account. Where only some act at night, to count messages would tell who they are."""
    heard = _is_public_post(desk) if has_days(desk) else Entry.kind.in_(["post", "message"])
    writer = _writer(desk)
    query = select(writer, func.max(Entry.time)).group_by(writer)
    query = query.where(Entry.game_id == desk.game.id, Entry.time >= desk.deal.opened_at, heard)
    return dict(desk.session.execute(query).all())


def posts(desk: Desk, since: datetime, until: datetime | None = None) -> Counter[str]:
    """By account, in the game's own thread."""
    writer = _writer(desk)
    # A renamed player's post may be in the journal under both names.
    query = select(writer, func.count(Entry.key.distinct())).group_by(writer)
    query = query.where(Entry.game_id == desk.game.id, Entry.kind == "post", Entry.thread.is_(None))
    query = query.where(Entry.time >= since, *([Entry.time < until] if until else []))
    return Counter(dict(desk.session.execute(query).all()))


def time_in_play(desk: Desk, since: datetime, *, by_night_too: bool = False) -> timedelta:
    """The time since then in which a turn was open, but for pauses, outages and skipped days."""
    lulls = sorted(tuple(map(datetime.fromisoformat, lull)) for lull in desk.game.lulls or [])
    total, until = timedelta(), min(desk.now, desk.game.paused_at or desk.now)
    for turn in desk.turns:
        start, end = max(since, turn.opened_at), min(until, turn.closed_at or until, turn.deadline)
        if start < end and (by_night_too or not is_quiet(desk, turn)):
            schedule = desk.schedule(turn.number)
            for began, ended in [*lulls, (end, end)]:
                if start < min(began, end):
                    total += schedule.between(start, min(began, end))
                start = max(start, ended)
    return total


def turns_missed(desk: Desk, player: Player, since: datetime) -> int:
    """Those that have been played from start to finish since then; of scenes, only their own."""
    if desk.rounds:
        query = select(Round.seats).filter_by(game_id=desk.game.id, is_due=True)
        query = query.where(Round.last_turn.is_not(None), Round.opened_at >= since)
        return sum(player.seat in seats for seats in desk.session.scalars(query))
    played = desk.closed_turns[1:]
    return sum(turn.opened_at >= since and not is_quiet(desk, turn) for turn in played)


def typed(name: str) -> str:
    """As a host must type it in a command."""
    return name if re.fullmatch(r"\w[\w.-]*", name) or '"' in name else f'"{name}"'


def _writer(desk: Desk) -> ColumnElement[str]:
    """An entry's account, as it is now. Whoever has taken a player's old name is not the player."""
    renamed = [
        ((Entry.author_id == old["account"]) & (Entry.id <= old["last_entry"]), player.account_id)
        for player in desk.game.players
        for old in takewhile(lambda one: one.get("renamed"), (player.predecessors or [])[::-1])
    ]
    return (case(*renamed, else_=Entry.author_id) if renamed else Entry.author_id).label("writer")


def _is_public_post(desk: Desk) -> ColumnElement[bool]:
    for_votes = [side.thread for side in desk.game.side_threads if side.purpose == VOTES]
    return and_(Entry.kind == "post", or_(Entry.thread.is_(None), Entry.thread.in_(for_votes)))
