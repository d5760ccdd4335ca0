"""The events of a night.

Players' events are sorted by what they say, and not by when they happened. Otherwise their order
would betray seats, stealth and shifted cycles.
"""

from typing import Any

from moderator.engine.events import Event, Seat
from moderator.games.mythrill.state import Unit
from moderator.games.mythrill.world import World

PUBLIC = {
    "execution": ("seat", "event"),
    "no_execution": (),
    "drawn": ("rule", "result"),
    "action": ("cycle", "actor", "action", "targets"),
    "entry": ("actor", "admitted"),
    "exposed": ("actor",),
    "death": ("role", "seat", "causes", "event"),
    "rebirth": ("role", "seat", "rule"),
    "incident": ("incident",),
    "joined": ("role", "team"),
    "host": ("team", "previous"),
    "altar": ("team",),
    "unmasked": ("role", "seat"),
}
"""Each kind with its data, in the order that they are told and sorted."""

PRIVATE = {
    "order": ("action", "result", "targets", "marked", "stealth"),
    "health": ("before", "after"),
    "drawn": ("rule", "result"),
    "gained": ("key",),
    "lost": ("key",),
    "odds": ("odds",),
    "check": ("seat", "role"),
    "overheard": ("turn", "seat", "role"),
    "recognized": ("seat", "role"),
    "mind": ("seat",),
    "joining": ("team", "accepted"),
    "defected": ("team",),
}

_PUBLIC_PLACE = {kind: float(place) for place, kind in enumerate(PUBLIC)}
_PRIVATE_PLACE = {kind: place for place, kind in enumerate(PRIVATE)}


class Chronicle:
    def __init__(self, world: World) -> None:
        self._world = world
        self._public: list[tuple[float, Event]] = []
        self._private: list[Event] = []
        self._trace: list[Event] = []

    def publish(self, kind: str, **data: Any) -> None:
        early = kind == "rebirth" and self._world.cycle <= 1
        place = _PUBLIC_PLACE["action"] - 0.5 if early else _PUBLIC_PLACE[kind]
        self._public.append((place, Event(kind, "public", data)))

    def tell(self, reader: Seat, kind: str, /, **data: Any) -> None:
        self._private.append(Event(kind, (reader,), data))

    def trace(
        self, kind: str, rule: str, actor: Unit | None, target: Unit | None = None, **data: Any
    ) -> None:
        head = {"cycle": self._world.cycle, "rule": rule}
        if actor:
            head["actor"] = actor.seat
        if target:
            head["target"] = target.seat
        self._trace.append(Event(kind, "host", head | data))

    def step(
        self, what: str, rule: str, actor: Unit | None, target: Unit | None = None, **data: Any
    ) -> None:
        self.trace("step", rule, actor, target, what=what, **data)

    def events(self) -> list[Event]:
        public = sorted(self._public, key=lambda told: (told[0], self._content(told[1], PUBLIC)))
        private = sorted(
            self._private,
            key=lambda e: (e.audience, _PRIVATE_PLACE[e.kind], self._content(e, PRIVATE)),
        )
        return [event for _, event in public] + private + self._trace

    def _content(self, event: Event, fields: dict[str, tuple[str, ...]]) -> list[tuple[int, str]]:
        """Numbers by size, keys in the rulebook's order, and all else by its text."""
        place = self._world.book.place
        values = (event.data[name] for name in fields[event.kind])
        return [(v, "") if isinstance(v, int) else (place.get(str(v), -1), str(v)) for v in values]
