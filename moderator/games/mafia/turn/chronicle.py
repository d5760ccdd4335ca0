"""The events of a turn, each with its audience."""

from typing import TYPE_CHECKING, Any

from moderator.engine.events import Event, Json
from moderator.games.mafia.events import PUBLIC
from moderator.games.mafia.state import Unit

if TYPE_CHECKING:
    from moderator.games.mafia.turn.turn import Turn

TRACE = "trace"
"""The kind of the host's event, whose steps explain a turn."""

_KINDS = {kind: place for place, kind in enumerate(PUBLIC)}


class Chronicle:
    def __init__(self, turn: "Turn") -> None:
        self._turn = turn
        self._public: list[Event] = []
        self._private: list[tuple[Unit, Event]] = []
        self._steps: list[Json] = []

    def publish(self, kind: str, **data: Any) -> None:
        self._public.append(Event(kind, "public", data))

    def tell(self, unit: Unit, kind: str, **data: Any) -> None:
        self._private.append((unit, Event(kind, (unit.seat,), data)))

    def step(
        self,
        kind: str,
        rule: str | None,
        actor: Unit | None,
        target: Unit | None = None,
        **data: Any,
    ) -> None:
        data["kind"], data["stage"], data["rule"] = kind, self._turn.clock.stage.label, rule
        data["actor"], data["target"] = actor and actor.seat, target and target.seat
        self._steps.append(data)

    def events(self) -> list[Event]:
        turn = self._turn
        public = self._public
        if turn.is_night:  # who died first would tell who killed them
            public = sorted(public, key=self._place)
        told = turn.settings.dead_get_results
        private = [event for unit, event in self._private if told or unit.alive]
        return [*public, *private, Event(TRACE, "host", {"steps": self._steps})]

    def _place(self, event: Event) -> tuple[int, int, str]:
        seat = self._turn.places.get(event.data.get("seat", ""), -1)
        return _KINDS[event.kind], seat, "" if event.kind == "died" else str(event.data)
