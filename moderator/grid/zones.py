"""Areas that last."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from moderator.grid.board import Square


@dataclass(frozen=True)
class Zone:
    name: str  # of the power or spell
    squares: frozenset[Square]
    rounds: int | None = None  # ends of rounds that it has yet to see; None for ever
    damage: int = 0  # what a walker should fear from it, so that careful routes go round
    owner: str | None = None  # a unit's id
    side: str | None = None
    pending: bool = False  # it marks where something will land
    ceiling: int = 0  # the greatest height that it harms
    data: dict[str, Any] = field(default_factory=dict)  # the game's own, as JSON
    overt: bool = False  # everyone knows where it is, even in the fog


class Hazard(NamedTuple):
    """It harms a walker once, however many of its squares are entered."""

    squares: frozenset[Square]
    damage: int


def aged(zones: Iterable[Zone]) -> tuple[list[Zone], list[Zone]]:
    """At the end of a round: the zones that last, and those whose time is up."""
    older = [z if z.rounds is None else replace(z, rounds=z.rounds - 1) for z in zones]
    lasting = [zone for zone in older if zone.rounds is None or zone.rounds > 0]
    return lasting, [zone for zone in older if zone.rounds is not None and zone.rounds <= 0]


def hazards(zones: Iterable[Zone], height: int = 0) -> list[Hazard]:
    """Zones of one name do not stack."""
    named: dict[str, Hazard] = {}
    for zone in zones:
        if zone.damage and height <= zone.ceiling:
            squares, damage = named.get(zone.name, Hazard(frozenset(), 0))
            named[zone.name] = Hazard(squares | zone.squares, max(damage, zone.damage))
    return list(named.values())
