"""A round's events. The host has them whole; the public, only as the party saw them."""

from collections.abc import Callable, Iterable
from typing import Any

from moderator.engine.events import Event, Json
from moderator.games.dungeon.creatures import PARTY, Creature
from moderator.games.dungeon.items import Item
from moderator.grid.board import Square
from moderator.grid.regions import spell_region
from moderator.tactics.chronicle import label
from moderator.tactics.field import Field

KINDS: dict[str, tuple[str, ...]] = {}
"""The keys of each kind. All also have their `part` of the round, their `line` of the log, the
`unit` that they are about, and perhaps a `variant`, which picks the wording `log.KIND.VARIANT`."""


def event(kind: str, *keys: str) -> str:
    """Declare a kind of event."""
    assert KINDS.setdefault(kind, keys) == keys, kind
    return kind


class Chronicle:
    """A fact may be a creature, an item, a square, or a list of those."""

    def __init__(
        self, field: Field[Creature], notice: Callable[[Creature], None] = lambda unit: None
    ) -> None:
        """`notice` is called with each creature before the public hear of it."""
        self.events: list[Event] = []
        self.part = PARTY
        self._field, self._notice, self._line = field, notice, 0
        self._public_lines: dict[int, int] = {}  # counted apart, or gaps would tell of the dark

    def new_line(self) -> None:
        self._line += 1

    def tell(
        self, kind: str, unit: Creature, target: Creature | None = None, /, **facts: Any
    ) -> None:
        """It is public if its target is in sight; without one, if the unit is."""
        facts = {"target": target, **facts} if "target" in KINDS[kind] else facts
        self._record(kind, unit, facts, self.seen(target or unit))

    def tell_at(self, kind: str, unit: Creature | None, square: Square, /, **facts: Any) -> None:
        """Of something that shows on its square, whoever does it."""
        own = unit is not None and unit.side == PARTY and unit.id in self._field.units
        self._record(kind, unit, facts | {"square": square}, own or self.seen(square))

    def tell_of_squares(self, kind: str, squares: Iterable[Square], /, **facts: Any) -> None:
        covered = list(squares)
        seen = spell_region(at for at in covered if self.seen(at))
        if covered:
            whole = facts | {"squares": spell_region(covered)}
            self._record(kind, None, whole, bool(seen), {"squares": seen})

    def announce(self, kind: str, unit: Creature | None = None, /, **facts: Any) -> None:
        """To everyone, wherever it happens."""
        self._record(kind, unit, facts, True)

    def trace(self, kind: str, unit: Creature | None, /, **facts: Any) -> None:
        """For the host alone."""
        self._record(kind, unit, facts, False)

    def hoist(self, since: int, place: int) -> None:
        """Put the events from `since` on back at `place`: a move, before what was met on it."""
        self.events[place:] = [*self.events[since:], *self.events[place:since]]

    def seen(self, thing: Creature | Square | None) -> bool:
        return thing is not None and self._field.visible(PARTY, thing)

    def _record(
        self, kind: str, unit: Creature | None, facts: Json, public: bool, shown: Json | None = None
    ) -> None:
        assert kind in KINDS, kind
        facts = {"unit": unit, **facts}
        if public:
            line = self._public_lines.setdefault(self._line, len(self._public_lines))
            known = {key: self._plain(value, False) for key, value in facts.items()}
            place = {"part": self.part, "line": line}
            self.events.append(Event(kind, "public", place | known | (shown or {})))
        whole = {key: self._plain(value, True) for key, value in facts.items()}
        place = {"part": self.part, "line": self._line, "hidden": not (public or self.seen(unit))}
        self.events.append(Event(kind, "host", place | whole))

    def _plain(self, fact: object, whole: bool) -> object:
        if isinstance(fact, Creature):
            if not whole and self.seen(fact):
                self._notice(fact)
            return label(fact) if whole or self.seen(fact) else None
        if isinstance(fact, Item):
            return fact.label()
        if isinstance(fact, Square):
            return str(fact)
        if isinstance(fact, list | tuple):
            return [self._plain(part, whole) for part in fact]
        return fact
