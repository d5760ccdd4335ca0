"""A round's events. The host has them whole; the public, only as the defenders saw them."""

from collections.abc import Sequence
from typing import Any

from moderator.engine.events import Event, Json
from moderator.games.siege.state import DEFENDERS, Fighter
from moderator.grid.board import Square, reading_order
from moderator.tactics.chronicle import label
from moderator.tactics.field import Field

KINDS = {
    "move": ("square", "halt", "halt_at", "damage", "hp"),
    "flee": ("square", "halt", "halt_at", "damage", "hp"),
    "attack": ("target", "damage", "least", "most", "hp", "defended"),
    "batter": ("square", "terrain", "damage", "left"),
    "defend": (),
    "power": ("power", "square", "target", "shape"),
    "open": ("square", "terrain"),
    "close": ("square", "terrain"),
    "build": ("square", "terrain"),
    "repair": ("square", "terrain", "amount", "left"),
    "fizzle": ("action",),  # and for templates, its `reason` and `details`
    "helpless": ("status",),
    "harm": ("by", "damage", "hp"),
    "heal": ("by", "amount", "hp"),
    "refresh": ("by", "amount"),
    "status": ("status", "until"),
    "status_over": ("status",),
    "immune": ("status",),
    "resisted": (),
    "burnt": ("squares",),
    "death": ("square",),
    "xp": ("amount",),
    "loot": ("item",),
    "level": ("level", "spells"),
    "advance": ("monsters",),
    "wave": ("wave", "gates"),
    "arrival": ("square",),
    "fallen": (),
    "lapsed": (),
}
"""Each also has its `part` of the round, its `line` of the log, and the `unit` that it is about."""


class Chronicle:
    def __init__(self, field: Field[Fighter]) -> None:
        self.events: list[Event] = []
        self.part = DEFENDERS
        self._field, self._line = field, 0
        self._public_lines: dict[int, int] = {}  # counted apart, or gaps would tell of the dark

    def new_line(self) -> None:
        self._line += 1

    def tell(
        self, kind: str, unit: Fighter, target: Fighter | None = None, /, **facts: Any
    ) -> None:
        """Of a unit. If it is in the dark, only what it does to someone in sight is public."""
        self._record(kind, unit, target, facts, self.seen(unit) or self.seen(target))

    def tell_at(self, kind: str, unit: Fighter, square: Square, **facts: Any) -> None:
        """Of a deed that shows on its square, whoever does it."""
        self._record(kind, unit, None, facts | {"square": str(square)}, self.seen(square))

    def tell_aimed(
        self, unit: Fighter, centre: Square, target: Fighter | None, lit: bool, **facts: Any
    ) -> None:
        """Of a power. `lit` says whether any square that it covers is in sight."""
        known = unit.side == DEFENDERS or self.seen(centre)
        whole = facts | {"square": str(centre)}
        shown = whole if known else facts | {"square": None, "shape": None}
        self._record("power", unit, target, whole, lit or self.seen(unit), shown)

    def tell_of_squares(self, kind: str, squares: Sequence[Square]) -> None:
        ordered = sorted(squares, key=reading_order)
        whole: Json = {"squares": [str(at) for at in ordered]}
        seen = [str(at) for at in ordered if self.seen(at)]
        if ordered:
            self._record(kind, None, None, whole, bool(seen), {"squares": seen})

    def announce(self, kind: str, **facts: Any) -> None:
        self._record(kind, None, None, facts, True)

    def whisper(self, kind: str, player: Fighter) -> None:
        self.events.append(Event(kind, (player.id,), {}))

    def trace(self, kind: str, unit: Fighter, **facts: Any) -> None:
        """For the host alone."""
        self._record(kind, unit, None, facts, False)

    def seen(self, thing: Fighter | Square | None) -> bool:
        return thing is not None and self._field.visible(DEFENDERS, thing)

    def _record(
        self,
        kind: str,
        unit: Fighter | None,
        target: Fighter | None,
        facts: Json,
        public: bool,
        shown: Json | None = None,
    ) -> None:
        parties = {"unit": unit, "target": target} if "target" in KINDS[kind] else {"unit": unit}
        if public:
            line = self._public_lines.setdefault(self._line, len(self._public_lines))
            place = {"part": self.part, "line": line}
            known = {role: label(one if self.seen(one) else None) for role, one in parties.items()}
            self.events.append(Event(kind, "public", place | known | (shown or facts)))
        whole = {role: label(one) for role, one in parties.items()}
        place = {"part": self.part, "line": self._line, "hidden": not (public or self.seen(unit))}
        self.events.append(Event(kind, "host", place | whole | facts))
