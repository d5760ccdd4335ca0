"""The record of a game from which anyone can replay it. docs/fair-dice.md gives the format."""

from functools import cache
from importlib import metadata
from typing import Any

from sqlalchemy import and_, or_, select

from moderator.engine.events import Json
from moderator.engine.ruleset import Ruleset
from moderator.hosting.desk import Desk
from moderator.hosting.records import settings_at
from state.tables import Entry, Reading, Turn

FORMAT = 1


def version(ruleset: Ruleset[Any]) -> str:
    """The release, for the rules' code, and the digest of their data."""
    return f"{_release()}+{ruleset.version}"


def archive(desk: Desk) -> Json:
    game = desk.game
    return {
        "format": FORMAT,
        "dice_key": game.dice_key,
        "game": heading(desk),
        "turns": [record(desk, turn) | {"seal": turn.seal} for turn in desk.closed_turns],
    }


def heading(desk: Desk) -> Json:
    """What is fixed at the deal. The first seal covers it."""
    game = desk.game
    return {
        "name": game.name,
        "rules": game.rules,
        "settings": settings_at(desk, desk.turns[0]),
        "thread": game.thread,
        "bot": game.station.account_id,
        "players": game.dealt_to,
    }


def record(desk: Desk, turn: Turn) -> Json:
    """A closed turn, as it is sealed."""
    changed = {"settings": turn.rules_settings} if turn.number and turn.rules_settings else {}
    return {
        "scene": turn.scene,
        "number": turn.number,
        "deadline": turn.deadline.isoformat(),
        "rules_version": turn.rules_version,
        "journal": [_entry(entry) for entry in _journal(desk, turn)],
        "orders": turn.orders,
        "rolls": turn.rolls,
        "events": turn.events,
        "state": turn.result,
        **changed,
    }


def _journal(desk: Desk, turn: Turn) -> list[Entry]:
    """Of what is private, only accepted orders: letters stay anonymous, and chat stays private."""
    earlier = [other.last_entry_id or 0 for other in desk.turns if other.number < turn.number]
    was_order = select(Reading.id).where(Reading.entry_id == Entry.id).exists()
    # Not by what a side thread is for: that can change after the turn is sealed.
    is_public = and_(Entry.kind != "message", Entry.thread.is_(None))
    query = select(Entry).where(
        Entry.game_id == desk.game.id,
        Entry.id.between(max(earlier, default=0) + 1, turn.last_entry_id),
        or_(is_public, was_order),
    )
    return list(desk.session.scalars(query.order_by(Entry.id)))


def _entry(entry: Entry) -> Json:
    return {
        "kind": entry.kind,
        "key": entry.key,
        "author_id": entry.author_id,
        "author": entry.author_name,
        "time": entry.time.isoformat(),
        "text": entry.body,
    }


@cache
def _release() -> str:
    return metadata.version("forum-mod")
