"""Who has come to whom tonight, and the effects that lie in wait for visitors."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from moderator.engine.events import Seat
from moderator.games.mythrill.night.effect import NightEffect
from moderator.games.mythrill.state import Unit
from moderator.games.mythrill.world import Scope

if TYPE_CHECKING:
    from moderator.games.mythrill.night.night import Night


class Watch(NamedTuple):
    """Selects the visitors of these units: those so far, and later ones as they come."""

    places: tuple[Unit, ...]
    only_one: bool = False


class Visits:
    def __init__(self, night: "Night") -> None:
        self._night = night
        self.visitors: dict[Seat, list[Seat]] = {}
        self.callers: dict[Seat, list[Seat]] = {}  # the visitors, and the camouflaged too
        self._watchers: dict[Seat, list[Callable[[Unit], None]]] = {}

    def pay(self, scope: Scope, place: Unit) -> None:
        """The action of `scope.me` reaches another's place."""
        night, visitor = self._night, scope.me
        self.callers.setdefault(place.seat, []).append(visitor.seat)
        if night.withheld(scope.between(visitor, place), "visiting"):
            return
        self.visitors.setdefault(place.seat, []).append(visitor.seat)
        night.log.step("visit", scope.key, visitor, place)
        for watcher in self._watchers.get(place.seat, ()):
            watcher(visitor)
        night.fire("visit", scope.between(place, visitor))

    def watch(self, watch: Watch, effect: NightEffect, scope: Scope) -> None:
        night = self._night
        caught: list[Unit] = []

        def catch(visitor: Unit) -> None:
            if not (visitor is scope.source or visitor in caught or (watch.only_one and caught)):
                caught.append(visitor)
                night.aim(effect, scope, visitor)

        def begin() -> None:
            seats = (seat for place in watch.places for seat in self.visitors.get(place.seat, ()))
            come = [u for s in seats if (u := night.state.units[s]) is not scope.source and u.alive]
            if come and watch.only_one:
                come = [night.luck.one_of(come, f"{scope.key}/visitor", scope.me)]
            for visitor in come:
                catch(visitor)
            for place in watch.places:
                self._watchers.setdefault(place.seat, []).append(catch)

        if watch.only_one:  # the lot waits until all of this cycle's visitors have come
            night.soon(effect.timing(night.book), begin)
        else:
            begin()

    def closure(self, places: Iterable[Seat]) -> set[Seat]:
        """These seats, their visitors, the visitors' visitors, and so on."""
        found, fresh = set[Seat](), set(places)
        while fresh:
            found |= fresh
            fresh = {seat for place in fresh for seat in self.visitors.get(place, ())} - found
        return found
