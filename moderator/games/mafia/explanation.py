"""The host's account of a turn: what happened in which order, and why."""

from collections.abc import Iterator, Sequence

from moderator.engine.events import Event, Json, Seat
from moderator.games.mafia.turn.chronicle import TRACE

_LISTS_OF_SEATS = ("targets", "for", "among", "by", "result")
_BY_A_SEAT = ("superseded", "saved", "intercepted")
_STAGES = {"mourn": "dawn"}


def paragraphs(events: Sequence[Event]) -> list[Json]:
    """Each step, with the seats that it concerns."""
    return [
        step
        | {
            "stage": _STAGES.get(step["stage"], step["stage"]),
            "seats": None if step["kind"] == "count" else list(dict.fromkeys(_seats(step))),
        }
        for event in events
        if event.kind == TRACE
        for step in event.data["steps"]
    ]


def _seats(step: Json) -> Iterator[Seat]:
    yield from filter(None, (step["actor"], step["target"], step.get("from")))
    if step["kind"] in _BY_A_SEAT:
        yield step["by"]
    for key in _LISTS_OF_SEATS:
        if isinstance(step.get(key), list):
            yield from step[key]
