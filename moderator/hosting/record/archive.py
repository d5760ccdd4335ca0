"""The record of a game from which anyone can replay it. docs/fair-dice.md gives the format."""

from functools import cache
from importlib import metadata
from typing import Any

from sqlalchemy import and_, or_, select

from moderator.engine.events import Json
from moderator.engine.ruleset import Ruleset
from moderator.hosting.corrections import withdrawals
from moderator.hosting.desk import Desk
from moderator.hosting.record import seals
from moderator.hosting.record.records import settings_at
from moderator.hosting.seats import holders
from moderator.hosting.threads import former_threads
from state.tables import Entry, Player, Reading, Turn

FORMAT = 2


def version(ruleset: Ruleset[Any]) -> str:
    """The release, for the rules' code, and the digest of their data."""
    return f"{_release()}+{ruleset.version}"


def archive(desk: Desk) -> Json:
    game, last = desk.game, desk.turns[-1]
    afterword = _afterword(desk)
    return {
        "format": FORMAT,
        "dice_key": game.dice_key,
        "game": heading(desk),
        "turns": [record(desk, turn) | {"seal": turn.seal} for turn in desk.closed_turns],
        "withdrawn": withdrawals.records(game),
        "aborted": record(desk, last) | {"seal": last.seal} if game.stage == "aborted" else None,
        "afterword": afterword | {"seal": seals.seal(game.dice_key, heading(desk), afterword)},
    }


def heading(desk: Desk) -> Json:
    """What is fixed at the deal. The first seal covers it."""
    game = desk.game
    return {
        "name": game.name,
        "rules": game.rules,
        "settings": settings_at(desk, desk.deal),
        "thread": former_threads.first(game),
        "bot": game.station.account_id,
        "players": game.dealt_to,
        **_if_any(arrangement=game.arrangement),
    }


def record(desk: Desk, turn: Turn) -> Json:
    """A turn, as it is sealed. That of an aborted game's last turn has no outcome."""
    earlier = [other.last_entry_id or 0 for other in desk.turns if other.number < turn.number]
    entries = range(max(earlier, default=0) + 1, (turn.last_entry_id or 0) + 1)
    return {
        "scene": turn.scene,
        "number": turn.number,
        "deadline": turn.deadline.isoformat(),
        "rules_version": turn.rules_version,
        "journal": [_entry(entry) for entry in _journal(desk, turn, entries)],
        "orders": turn.orders,
        "rolls": turn.rolls,
        "events": turn.events,
        "state": turn.result,
        **_if_any(
            settings=turn is not desk.deal and turn.rules_settings,
            withdrawals=[one.model_dump() for one in withdrawals.made(desk.game, entries)],
        ),
    }


def follows(desk: Desk, turn: Turn) -> str | Json:
    """What a turn's seal covers besides its record."""
    if turn is desk.deal:
        return heading(desk)
    previous = desk.turns[desk.turns.index(turn) - 1].seal
    assert previous is not None
    return previous


def as_withdrawn(desk: Desk, turn: Turn) -> Json:
    """Out of its place, a record must say what it followed."""
    return record(desk, turn) | {"seal": turn.seal, "follows": follows(desk, turn)}


def _afterword(desk: Desk) -> Json:
    """What can still change after the last seal."""
    sealed = [turn for turn in desk.turns if turn.seal][-1]
    query = select(Entry).filter_by(game_id=desk.game.id, kind="command").order_by(Entry.id)
    since = desk.session.scalars(query.where(Entry.id > (sealed.last_entry_id or 0)))
    return {
        "number": sealed.number,
        "journal": [_entry(entry) for entry in since],
        "threads": _threads(desk),
        "seats": [_seat(player) for player in desk.seats.values()],
    }


def _seat(player: Player) -> Json:
    earlier = [
        {key: one[key] for key in ("account", "name", "until", "turn")}
        for one in holders.replaced(player)
    ]
    return {
        "seat": player.seat,
        "account": player.account_id,
        "name": player.name,
        "replaced": earlier,
    }


def _threads(desk: Desk) -> list[str]:
    return [*(former["thread"] for former in desk.game.former_threads or ()), desk.game.thread]


def _journal(desk: Desk, turn: Turn, entries: range) -> list[Entry]:
    """Of what is private, only accepted orders: letters stay anonymous, and chat stays private."""
    was_order = select(Reading.id).where(Reading.entry_id == Entry.id).exists()
    # Not by what a side thread is for: that can change after the turn is sealed.
    is_public = and_(Entry.kind != "message", Entry.thread.is_(None))
    in_turn = Entry.id >= entries.start
    # A character that was sent during sign-ups is accepted only after the deal is sealed.
    if turn is desk.deal:
        shown = is_public
    elif turn.number == desk.deal.number + 1:
        shown = or_(and_(is_public, in_turn), and_(~is_public, was_order))
    else:
        shown = and_(in_turn, or_(is_public, was_order))
    query = select(Entry).where(Entry.game_id == desk.game.id, Entry.id < entries.stop, shown)
    # Ids would set messages among posts as the polls happened to fall, which no restore can repeat.
    return list(desk.session.scalars(query.order_by(Entry.time, Entry.kind == "message", Entry.id)))


def _entry(entry: Entry) -> Json:
    return {
        "kind": entry.kind,
        "key": entry.key,
        "author_id": entry.author_id,
        "author": entry.author_name,
        "time": entry.time.isoformat(),
        "text": entry.body,
        **_if_any(why=entry.kind == "command" and entry.subject),
    }


def _if_any(**keys: object) -> Json:
    """A key that is left out when empty cannot break a seal that an earlier release has made."""
    return {key: value for key, value in keys.items() if value}


@cache
def _release() -> str:
    return metadata.version("forum-mod")
