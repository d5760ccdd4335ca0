"""The events of a night.

Players' events are sorted by what they say, and not by when they happened. Otherwise their order
would betray seats, stealth and shifted cycles.
"""

from typing import Any

from moderator.engine.events import Event, Json, Seat
from moderator.games.mythrill.state import Unit
from moderator.games.mythrill.world import World

Fields = dict[str, tuple[str, ...]]

PUBLIC: Fields = {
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

PRIVATE: Fields = {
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
        self._public: dict[float, list[Event]] = {}  # by their kind's place
        self._private: dict[tuple[Seat, int], list[Event]] = {}
        self._trace: list[Event] = []

    def publish(self, kind: str, **data: Any) -> None:
        early = kind == "rebirth" and self._world.cycle <= 1
        place = _PUBLIC_PLACE["action"] - 0.5 if early else _PUBLIC_PLACE[kind]
        self._public.setdefault(place, []).append(Event(kind, "public", data))

    def tell(self, reader: Seat, kind: str, /, **data: Any) -> None:
        group = self._private.setdefault((reader, _PRIVATE_PLACE[kind]), [])
        group.append(Event(kind, (reader,), data))

    def trace(
        self, kind: str, rule: str, actor: Unit | None, target: Unit | None = None, **data: Any
    ) -> None:
        self._record(kind, rule, actor, target, data)

    def step(
        self, what: str, rule: str, actor: Unit | None, target: Unit | None = None, **data: Any
    ) -> None:
        data["what"] = what
        self._record("step", rule, actor, target, data)

    def _record(
        self, kind: str, rule: str, actor: Unit | None, target: Unit | None, data: Json
    ) -> None:
        data["cycle"], data["rule"] = self._world.cycle, rule
        if actor:
            data["actor"] = actor.seat
        if target:
            data["target"] = target.seat
        self._trace.append(Event(kind, "host", data))

    def events(self) -> list[Event]:
        public = self._in_order(self._public, PUBLIC)
        return public + self._in_order(self._private, PRIVATE) + self._trace

    def _in_order(self, groups: dict[Any, list[Event]], fields: Fields) -> list[Event]:
        ordered = []
        for _, events in sorted(groups.items()):
            if len(events) > 1:
                events.sort(key=lambda event: self._content(event, fields))
            ordered += events
        return ordered

    def _content(self, event: Event, fields: Fields) -> list[tuple[int, str]]:
        """Numbers by size, keys in the rulebook's order, and all else by its text."""
        place = self._world.book.place
        values = map(event.data.get, fields[event.kind])
        return [(v, "") if isinstance(v, int) else (place.get(str(v), -1), str(v)) for v in values]
