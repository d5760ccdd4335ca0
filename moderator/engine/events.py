"""What happened in a turn, and who may know it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, Self

Seat = str
"""A place in a game. It keeps its id when its player is renamed or replaced."""

Json = dict[str, Any]

Audience = Literal["public", "host"] | tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class Event:
    kind: str
    audience: Audience
    data: Json  # holds nothing that the audience may not know

    def to_json(self) -> Json:
        audience = self.audience if isinstance(self.audience, str) else list(self.audience)
        return {"kind": self.kind, "audience": audience, "data": self.data}

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        audience = stored["audience"]
        if isinstance(audience, list):
            audience = tuple(audience)
        return cls(stored["kind"], audience, stored["data"])


def public(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.audience == "public"]


def private(events: Iterable[Event], seat: Seat) -> list[Event]:
    """The events addressed to a seat, without the public ones."""
    return [e for e in events if isinstance(e.audience, tuple) and seat in e.audience]
