"""The commands in a game's journal: who gave each, when and why."""

from bisect import bisect_left
from zoneinfo import ZoneInfo

from sqlalchemy import select

from moderator.engine.events import Json
from moderator.hosting.corrections import withdrawals
from moderator.hosting.desk import Desk
from state.tables import Entry

# Any other command may name an order, a role or who has written to the bot.
_HOLD_NO_SECRET = (
    *("game start", "game pause", "game resume", "game extend", "game set", "game move"),
    *("game redeal", "game abort", "game cancel", "game say", "host ", "outbox ", "rules update"),
    *("night close", "night undo", "night approve", "night editorial", "deadline of ", "turn "),
    *("seat add", "seat drop", "seat import", "seat replace", "seat rename", "seat remove"),
    *("seat prod", "seat away", "seat back", "seat confirm", "night deadline", "night extend"),
    *("game end", "seat icon", "game takeover", "game thread", "order vote", "votes ", "letters "),
)


def log(desk: Desk, *, secrets: bool) -> list[Json]:
    """A command that was given before the deal has the turn of the deal."""
    query = select(Entry).filter_by(game_id=desk.game.id, kind="command").order_by(Entry.id)
    spans, zone = _spans(desk), ZoneInfo(desk.options.zone)
    rows = []
    for entry in desk.session.scalars(query):
        is_shown = secrets or entry.body.startswith(_HOLD_NO_SECRET)
        place = bisect_left(spans, (entry.id, 0))
        turn = spans[place][1] if place < len(spans) else _latest(desk)
        rows.append(
            {
                "when": entry.time.astimezone(zone).isoformat(" ", "seconds"),
                "turn": turn,
                "who": entry.author_name,
                "who_id": entry.author_id,
                "command": entry.body if is_shown else f"{' '.join(entry.body.split()[:2])} …",
                "why": entry.subject if is_shown else "…" * bool(entry.subject),
            }
        )
    return rows


def _spans(desk: Desk) -> list[tuple[int, int]]:
    """The last entry of each stretch of the journal, and the turn that was open during it."""
    sealed = [(turn.last_entry_id, turn.number) for turn in desk.turns if turn.last_entry_id]
    return sorted([*sealed, *withdrawals.spans(desk.game)])


def _latest(desk: Desk) -> int:
    return desk.turns[-1].number if desk.turns else 0
