"""Replays all restored games of one station together, since they share its inbox."""

from collections import deque
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from moderator.hosting.desk import Desk
from moderator.hosting.home import Home
from moderator.hosting.mail.routing import Router
from moderator.hosting.recovery import aftermath, recognition
from moderator.hosting.recovery.replay import Replay
from moderator.hosting.recovery.traces import Traces
from state.tables import Entry, Game, Message

# Private messages follow the posts of their round, at the pace that the forum allows.
_TIME_TO_SEND = timedelta(minutes=30)


def restored(session: Session, station_id: int) -> list[Game]:
    query = select(Game).where(Game.station_id == station_id, Game.recovery.is_not(None))
    return list(session.scalars(query.order_by(Game.id)))


def relive(home: Home, session: Session, station_id: int, traces: Traces, now: datetime) -> None:
    """Leaves in each game's `recovery` the private messages that may have gone out already."""
    journal = select(Entry.key, Entry.kind, Entry.time, Entry.seen_at)
    entries = session.execute(journal.filter_by(station_id=station_id)).all()
    known = {entry.key for entry in entries if entry.kind == "message"}
    # No step goes back before what the journal holds, which would then seem deleted.
    floor = max((max(entry.time, entry.seen_at) for entry in entries), default=None)
    last_own = session.scalar(select(Message.id).order_by(Message.id.desc()).limit(1)) or 0
    replays = []
    for game in restored(session, station_id):
        gap = None if (game.recovery or {}).get("complete") else traces.gap_until(known, now)
        replays.append(Replay(Desk(home, session, game, now), traces, gap))
    mail = deque(sorted((m for m in traces.inbox if m.id not in known), key=lambda m: m.time))
    while mail or any(replay.pending for replay in replays):
        first = min(
            (r for r in replays if r.pending), key=lambda r: r.pending[0].time, default=None
        )
        if first and not (mail and mail[0].time <= first.pending[0].time):
            shown = first.pending[0]
            first.reach(shown, max(shown.time, floor or shown.time))
            continue
        message = mail.popleft()
        moment = max(message.time, floor or message.time)
        for replay in replays:
            if replay.has_posts_before(moment):
                replay.take(moment)
        Router(home, session, station_id, moment).file(message)
        filed = select(Entry.game_id).filter_by(station_id=station_id, kind="message")
        addressed = set(session.scalars(filed.filter_by(key=message.id)))
        for replay in replays:
            if replay.desk.game.id in addressed:
                replay.take(moment)
    for replay in replays:
        _finish(replay, now, last_own)


def _finish(replay: Replay, now: datetime, last_own: int) -> None:
    desk, game = replay.desk, replay.desk.game
    replay.finish(now)
    if alive_at := replay.last_sign_of_life:
        replayed = [one for one in recognition.waiting_mail(desk) if one.id > last_own]
        recognition.take_as_sent(replayed, before=alive_at - _TIME_TO_SEND)
    doubtful = [message.id for message in recognition.waiting_mail(desk)]
    game.recovery = {"doubtful": doubtful, "last_own": last_own}
    game.first_failure = game.last_failure = game.swept_at = None
    aftermath.conclude(desk, replay.findings)
