"""The way to anywhere that is known, through whatever a character can open or clear."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache

from moderator.games.dungeon.actions.base import usable
from moderator.games.dungeon.actions.offering import Outlook
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.round import sea
from moderator.games.dungeon.round.opening import has_key
from moderator.grid.board import Square
from moderator.grid.geometry import Metric
from moderator.grid.terrain import UNKNOWN, Ground, Terrains
from moderator.grid.walking import Route
from moderator.grid.zones import Hazard
from moderator.tactics.orders.aiming import obstacle
from moderator.tactics.orders.plan import Deed, Go, Leg, Pick, Plan, Steps

_WORK = 3  # what a route will pay to go round a lock or rubble
_WADING = 4  # what a route will pay for a square of water
_AHEAD = 4  # rounds, for which the Sea is foreseen
_HEADINGS = {(0, -1): "N", (1, 0): "E", (0, 1): "S", (-1, 0): "W"}
_CLEARING = ("open", "pick_lock", "excavate", "attack")


class Wayfinder:
    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self._here = outlook, outlook.unit.square
        delve, unit, ground = outlook.delve, outlook.unit, outlook.known.ground
        picks, digs = (bool(usable(delve, unit, tag)) for tag in ("lockpick", "digging"))
        doors, toil = [], []
        for square in _barriers(ground):
            tile = delve.tile(square)
            if tile.opens or (tile.unlocks and has_key(delve, square)):
                doors.append(square)
            elif (tile.unlocks and picks) or (tile.hp and digs) or tile.attackable:
                toil.append(square)
        self.flooded = frozenset(sea.covered(delve.site, delve.field.round + _AHEAD))
        self._ground = _cleared(ground, delve.book, (*doors, *toil))
        self._planner = replace(
            outlook.walker,
            ground=self._ground,
            enemies=frozenset(),
            allies=frozenset(),
            hazards=[*outlook.walker.hazards, Hazard(frozenset(toil), _WORK)],
        )

    def frontier(self) -> list[Square]:
        """From where something new would be seen."""
        return _frontier(self._ground)

    def route(self, goals: Iterable[Square], start: Square | None = None) -> Route | None:
        """To the nearest on which nobody else stands."""
        delve, known, start = self._outlook.delve, self._outlook.known, start or self._here
        free = [at for at in goals if at == start or not known.unit_at(at)]
        safe = [at for at in free if delve.tile(at).role != "pit"]
        dry = [at for at in safe if at not in self.flooded or delve.tile(at).role == "portal"]
        return self._planner.route(start, dry)

    def along(self, route: Route, deeds: Collection[Deed] = ()) -> Plan:
        """As far as one move goes; then one of the deeds, or whatever clears the way."""
        outlook = self._outlook
        walked = outlook.walker.follow(self._here, route.squares[1:], outlook.points)
        if not deeds and (ahead := self._ahead_of_me(walked.end)):
            # They want the same square, so fall in behind.
            shorter = walked.squares[1 : max(2, len(walked.squares) - ahead)]
            walked = outlook.walker.follow(self._here, shorter, outlook.points)
        choices = list(deeds)
        if walked.halt == "terrain" and walked.halt_at:
            choices += [Deed(key, walked.halt_at) for key in _CLEARING]
        choices += [Deed("attack", Pick("nearest")), Deed("shoot", Pick("nearest")), Deed("search")]
        deed = next((one for one in choices if not obstacle(outlook, one, walked.end)), None)
        return Plan.of(*self._legs(walked), deed=deed)

    def _ahead_of_me(self, goal: Square) -> int:
        known, me = self._outlook.known, self._outlook.unit
        mine = known.distance(me, goal), me.id
        friends = self._outlook.delve.site.characters
        return sum((known.distance(one, goal), one.id) < mine for one in friends)

    def _legs(self, walked: Route) -> list[Leg]:
        east, south = walked.end.column - self._here.column, walked.end.row - self._here.row
        length = len(walked.squares) - 1
        if length and length in (abs(east), abs(south)):
            return [Steps(_HEADINGS[east // length, south // length], length)]
        return [Go(walked.end)] if length else []


@lru_cache(maxsize=8)  # a party's members all ask of the same ground
def _barriers(ground: Ground) -> list[Square]:
    """Doors, rubble and wards, with the walls left out."""
    return [
        at
        for at in ground.squares(ground.layer(lambda one: not (one.enter or one.fly)))
        if ground[at] is not UNKNOWN and ground[at].name != "wall"
    ]


@lru_cache(maxsize=8)
def _cleared(ground: Ground, book: Book, squares: tuple[Square, ...]) -> Ground:
    terrains = book.derived(_slow_water)
    return Ground(ground.changed(dict.fromkeys(squares, terrains.plain.name)).board, terrains)


def _slow_water(book: Book) -> Terrains:
    return Terrains(
        replace(tile.terrain(), cost=_WADING if tile.role == "water" else 1)
        for tile in book.tiles.values()
    )


@lru_cache(maxsize=8)
def _frontier(ground: Ground) -> list[Square]:
    return [
        at
        for at in ground.squares(ground.layer(lambda terrain: terrain.enter))
        if any(
            near in ground and ground[near] is UNKNOWN for near in Metric.MANHATTAN.neighbours(at)
        )
    ]
