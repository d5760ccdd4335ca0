"""A turn's events. Nothing in a fight is secret, so all but a few are public."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from moderator.engine.events import Event, Json
from moderator.games.d100.percentile import Roll
from moderator.games.d100.state import Fighter
from moderator.games.d100.sums import Sum
from moderator.tactics.chronicle import label

COMMON = ("line", "unit", "target", "what", "how", "at_once")
"""Of every event: its line of the log, whom it concerns, an entry's key, its variety,
and, if it was told before the close, that it was."""

KINDS: dict[str, tuple[str, ...]] = {
    "encounter": (),
    "initiative": ("order",),
    "move": ("square",),
    "hold": (),
    "fizzle": ("reason", "details"),
    "helpless": (),
    "compelled": (),
    "power": ("square",),
    "traded": ("cards",),
    "draw": (),
    "provoked": ("square",),
    "forfeit": (),
    "attack": ("roll",),
    "defence": ("roll", "steps"),
    "roll": ("roll",),
    "tie": ("result",),
    "fortune": ("left",),
    "undefended": (),
    "hit": (),
    "miss": ("grounds",),
    "damage": ("sum", "amount"),
    "absorbed": ("amount",),
    "hearts": ("left", "tapped"),
    "body": ("left",),
    "injury": ("location", "result", "ability", "amount"),
    "sapped": ("sum", "amount", "left"),
    "blood": ("amount",),
    "healed": ("sum", "amount", "left"),
    "status": ("size", "turns"),
    "status_over": (),
    "immune": (),
    "pushed": ("square",),
    "fumble": (),
    "death": (),
    "won": ("xp",),
    "fallen": (),
    "lapsed": (),
    "channel": ("turns",),
    "mustered": (),
    "built": (),
    "unbuilt": ("reason", "details"),
    "grown": ("changes", "xp"),
    "handed": ("things",),
    "time": ("days",),
    "rested": ("hearts", "body", "sapped"),
    "dressed": (),
    "complications": ("result", "chance"),
    "recovery": ("sum", "days"),
    "recovered": (),
    "lasting": ("amount", "left"),
    "want": (),
    "wasted": ("abilities", "amount"),
    "check": ("contact", "words", "difficulty"),
    "karma": ("contact", "sum", "karma", "fame", "adjusted"),
    "mystery": ("name", "chance"),
    "award": ("amount", "things"),
    "ruled": ("turns", "difficulty"),
    "adjusted": ("amount",),
}
"""With their further keys."""


class Chronicle:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self._line = self._last = 0

    def new_line(self) -> int:
        self._line = self._last = self._last + 1
        return self._line

    def resume(self, line: int) -> None:
        self._line = line

    def tell(
        self, kind: str, unit: Fighter | None, target: Fighter | None = None, /, **facts: Any
    ) -> None:
        told = {"line": self._line, "unit": label(unit), "target": label(target)}
        shown = {k: v.to_json() if isinstance(v, Roll | Sum) else v for k, v in facts.items()}
        self.events.append(Event(kind, "public", {"what": "", "how": ""} | told | shown))

    def whisper(self, kind: str, player: Fighter, **facts: Any) -> None:
        self.events.append(Event(kind, (player.id,), facts))


def lines(events: Sequence[Event]) -> list[Json]:
    """The lines of the log, each with the units that it concerns."""
    found = []
    logged = (event for event in events if event.audience == "public" and "line" in event.data)
    for _, run in groupby(logged, lambda event: event.data["line"]):
        told = list(run)
        parties = (event.data[role] for event in told for role in ("unit", "target"))
        found.append(
            {
                "seats": list(dict.fromkeys(party["key"] for party in parties if party)),
                "events": [{"kind": event.kind, "data": event.data} for event in told],
            }
        )
    return found
