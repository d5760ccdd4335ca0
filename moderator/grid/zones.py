"""Areas that last."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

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


def aged(zones: Iterable[Zone]) -> tuple[list[Zone], list[Zone]]:
    """At the end of a round: the zones that last, and those whose time is up."""
    older = [z if z.rounds is None else replace(z, rounds=z.rounds - 1) for z in zones]
    lasting = [zone for zone in older if zone.rounds is None or zone.rounds > 0]
    return lasting, [zone for zone in older if zone.rounds is not None and zone.rounds <= 0]


def hazards(zones: Iterable[Zone], height: int = 0) -> dict[Square, int]:
    """The damage on each square. Zones of one name do not stack."""
    worst: dict[tuple[Square, str], int] = {}
    for zone in zones:
        for square in zone.squares if zone.damage and height <= zone.ceiling else ():
            worst[square, zone.name] = max(zone.damage, worst.get((square, zone.name), 0))
    total: dict[Square, int] = {}
    for (square, _), damage in worst.items():
        total[square] = total.get(square, 0) + damage
    return total
