"""Who is stopped, who is sent elsewhere, and who visits whom."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from moderator.games.mafia.deed import Deed
from moderator.games.mafia.state import Unit

if TYPE_CHECKING:
    from moderator.games.mafia.turn.turn import Turn


class Swap(NamedTuple):
    driver: Unit
    one: Unit
    other: Unit

    def across(self, unit: Unit) -> Unit:
        return self.other if unit is self.one else self.one


class Traffic:
    def __init__(self, turn: "Turn") -> None:
        self._turn = turn
        self.hidden: set[Unit] = set()
        self.blocked: dict[Unit, str] = {}  # by which rule
        self.detours: dict[Unit, dict[Unit, str]] = {}  # to whom, by which rule
        self.swaps: dict[Unit, list[Swap]] = {}
        self.visitors: dict[Unit, list[Deed]] = {}
        self.visited: dict[Unit, list[Deed]] = {}  # by their actor
        self._drawn: dict[frozenset[Swap], list[Swap]] = {}

    def route(self, deed: Deed) -> tuple[Unit, ...]:
        """Whom an action visits: a redirection changes its aim, and a swap where that lands."""
        if not (deed.chosen and (self.swaps or deed.actor in self.detours)):
            return deed.chosen
        turn, actor, key, aims = self._turn, deed.actor, deed.action.key, deed.chosen
        detours, swapped = self.detours.get(actor), is_swappable(deed)
        if not (detours or (swapped and any(aim in self.swaps for aim in aims))):
            return aims
        if turn.pierces(deed, "redirect"):
            return aims
        if detours:
            aims = (turn.luck.one_of(detours, "redirection", actor), *aims[1:])
            turn.log.step("redirected", key, actor, aims[0], by=detours[aims[0]])
        targets = []
        for aim in aims:
            target, drivers = self.landing(aim) if swapped else (aim, [])
            if drivers:
                by = [driver.seat for driver in drivers]
                turn.log.step("swapped", key, actor, target, by=by, **{"from": aim.seat})
            targets.append(target)
        return tuple(dict.fromkeys(targets))

    def landing(self, aim: Unit) -> tuple[Unit, list[Unit]]:
        """Where the swaps take an action, and the drivers who take it there."""
        taken: list[Swap] = []
        if aim in self.swaps and self._turn.settings.crossed_swaps == "lot":
            for swap in self._in_drawn_order(aim):
                if aim in (swap.one, swap.other):
                    aim = swap.across(aim)
                    taken.append(swap)
        else:
            # Each swap moves it once. Two that pull at the same time cancel out.
            while len(onward := [s for s in self.swaps.get(aim, ()) if s not in taken]) == 1:
                aim = onward[0].across(aim)
                taken += onward
        return aim, [swap.driver for swap in taken]

    def linked(self, start: Unit, more: Mapping[Unit, set[Unit]]) -> set[Unit]:
        """All whom swaps join to a unit. `more` holds links that may yet be made."""
        found, edge = {start}, [start]
        while edge:
            unit = edge.pop()
            for other in (*(s.across(unit) for s in self.swaps.get(unit, ())), *more.get(unit, ())):
                if other not in found:
                    found.add(other)
                    edge.append(other)
        return found

    def visit(self, deed: Deed) -> None:
        if deed.targets:
            self.visited.setdefault(deed.actor, []).append(deed)
        for unit in deed.targets:
            self.visitors.setdefault(unit, []).append(deed)

    def _in_drawn_order(self, aim: Unit) -> list[Swap]:
        crossed = frozenset(swap for unit in self.linked(aim, {}) for swap in self.swaps[unit])
        if crossed not in self._drawn:
            turn = self._turn
            drivers = {swap.driver for swap in crossed}
            first = min(drivers, key=lambda driver: turn.places[driver.seat])
            drawn = turn.luck.some_of(drivers, None, "swaps", first)
            self._drawn[crossed] = sorted(
                crossed, key=lambda s: (drawn.index(s.driver), s.one.seat, s.other.seat)
            )
        return self._drawn[crossed]


def is_swappable(deed: Deed) -> bool:
    """A swap names places, which no other swap moves."""
    return "swap" not in deed.action.does
