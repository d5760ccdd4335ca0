"""A round's log, in which an event names its units, its `part` of the round and its `line`."""

from collections.abc import Iterable
from itertools import groupby
from typing import overload

from moderator.engine.events import Event, Json
from moderator.tactics.units import Unit


@overload
def label(unit: Unit) -> Json: ...
@overload
def label(unit: None) -> None: ...
def label(unit: Unit | None) -> Json | None:
    """All that templates need to name a unit."""
    if unit is None:
        return None
    return {"key": unit.id, "kind": unit.kind, "number": unit.number, "name": unit.name}


def lines(events: Iterable[Event]) -> list[Json]:
    """The host's events by their lines of the log, each with the units that it concerns."""
    found = []
    whole = (one for one in events if one.audience == "host" and "line" in one.data)
    for _, run in groupby(whole, lambda one: (one.data.get("scene"), one.data["line"])):
        told = list(run)
        parties = (one.data.get(role) for one in told for role in ("unit", "target"))
        found.append(
            {
                "part": told[0].data["part"],
                "seats": list(dict.fromkeys(party["key"] for party in parties if party)),
                "events": [{"kind": one.kind, "data": one.data} for one in told],
            }
        )
    return found
