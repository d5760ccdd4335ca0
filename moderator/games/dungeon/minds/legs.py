"""Where a creature is willing to go in one move, and by which way."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import Any

from moderator.games.dungeon.book import Book
from moderator.games.dungeon.creatures import PARTY, Creature
from moderator.games.dungeon.entries.ground import Tile
from moderator.games.dungeon.footing import Footing, footing
from moderator.games.dungeon.minds.dread import shunned
from moderator.games.dungeon.minds.senses import temper
from moderator.games.dungeon.round import attacks, opening, sea, walking
from moderator.games.dungeon.round.play import Round
from moderator.grid.board import Square, reading_order
from moderator.grid.geometry import Metric
from moderator.grid.terrain import Ground, Terrains
from moderator.grid.walking import Route, Walker
from moderator.grid.zones import hazards


class Legs:
    """Good until anything moves. The party's own plan by what the party knows."""

    def __init__(self, play: Round, unit: Creature) -> None:
        self._play, self._unit, self._temper = play, unit, temper(play, unit)
        self._start, self.points = unit.square, play.move(unit)

    @cached_property
    def _walker(self) -> Footing:
        play, unit = self._play, self._unit
        walker = footing(play.as_known() if unit.side == PARTY else play, unit)
        barred = (shunned(play, unit) | walker.pits).difference(unit.squares)
        if barred:
            walker = replace(walker, enemies=barred.union(walker.enemies))
        if self._temper.lurks and play.tile(unit.square).role == "water":
            walker = replace(walker, ground=_relaid(walker.ground, play.book, _for_swimmers))
        if unit.side != PARTY:
            zones = [zone for zone in play.field.zones if zone.name != sea.SEA]
            feared = [] if self._temper.wits == "mindless" else hazards(zones, unit.height)
            walker = replace(walker, hazards=feared)
        return walker

    @cached_property
    def spots(self) -> dict[Square, int]:
        """With the steps to each. Water may yet cut some of those moves short."""
        if not self.points:
            return {self._start: 0}
        within = Walker.reach(self._walker, self._start, self.points)
        return {at: cost for at, cost in within.items() if not cost or self._is_in_leash(at)}

    def best(self, spots: Iterable[Square], rank: Callable[[Square], Any]) -> Route | None:
        """The way to the lowest in rank that it can get to; of equals, the safest and nearest."""

        def order(at: Square) -> tuple[Any, ...]:
            return rank(at), self.danger(at), self.spots[at], reading_order(at)

        for spot in sorted(filter(self.spots.__contains__, spots), key=order):
            if spot == self._start:
                return Route((spot,))
            for careful in (True, False):
                way = self._walker.route(self._start, [spot], careful)
                if way and self._cut(way).end == spot:
                    return way
        return None

    def way_to(self, goals: Collection[Square]) -> Route | None:
        """However long. If every goal that it can get to is taken, it queues."""
        if not self._walker.might_reach(self._start, goals):
            return None
        free = [at for at in goals if at == self._start or self._walker.can_stop(at)]
        return self._walker.route(self._start, free) or self._walker.route(self._start, goals)

    def go(self, way: Route | None) -> bool:
        """As far along it as it can. Gives whether it moved."""
        squares = self._cut(way).squares[1:] if way and len(way.squares) > 1 else ()
        if squares:
            walking.walk(self._play, self._unit, squares)
        return bool(squares)

    def head_for(self, goals: Collection[Square]) -> bool:
        """Gives whether it has spent its action, on a door or a Ward in its way."""
        if way := self.way_to(goals):
            self.go(way)
            return False
        return self.force_a_way(goals) and self._play.doings(self._unit).acted

    def force_a_way(self, goals: Collection[Square]) -> bool:
        """Up to the first thing that bars it, to open or attack that. Gives whether one does."""
        play, unit, walker = self._play, self._unit, self._walker
        if self._temper.lurks:
            return False
        runner = unit.side == PARTY and not unit.owner
        handy = unit.size == 1 and (runner or self._temper.wits == "clever")
        ground = _relaid(walker.ground, play.book, _past_doors if handy else _past_wards)
        barred = {at for at in walker.enemies if not play.tile(at).attackable}
        forcing = replace(walker, ground=ground, enemies=barred)
        hopeful = len(barred) < len(walker.enemies) or not walker.might_reach(self._start, goals)
        hopeful = hopeful and forcing.might_reach(self._start, goals)
        way = forcing.route(self._start, goals) if hopeful else None
        if way is None:
            return False
        self.go(way)
        ahead = (at for square in way.squares for at in square.block(unit.size))
        bar = next((at for at in ahead if play.tile(at).opens or play.tile(at).attackable), None)
        if bar and unit.alive and play.field.adjacent(unit, bar):
            play.doings(unit).acted = True
            if play.tile(bar).opens:
                opening.open_(play, unit, bar)
            elif unit.side != PARTY and play.is_armed(unit):
                attacks.hack(play, unit, bar, play.stat(unit, "melee"))
        return True

    def perches(self, target: Creature | Square) -> list[Square]:
        return self._play.field.beside(target, self._unit.size)

    def _cut(self, way: Route) -> Route:
        allowed = takewhile(self._is_in_leash, way.squares[1:])
        return self._walker.follow(self._start, allowed, self.points)

    def _is_in_leash(self, square: Square) -> bool:
        """One that has been dragged beyond it may go no further out."""
        leash, lair = self._temper.leash, self._unit.mind.lair
        if leash is None or lair is None or self._unit.side == PARTY:
            return True
        distance = Metric.MANHATTAN.distance
        return distance(square, lair) <= max(leash, distance(self._start, lair))

    def danger(self, square: Square) -> int:
        body = square.block(self._unit.size)
        return sum(damage for some, damage in self._walker.hazards if not some.isdisjoint(body))


@lru_cache(maxsize=8)
def _relaid(ground: Ground, book: Book, terrains: Callable[[Book], Terrains]) -> Ground:
    return Ground(ground.board, book.derived(terrains))


def _for_swimmers(book: Book) -> Terrains:
    return Terrains(
        replace(tile.terrain(), enter=tile.role == "water") for tile in book.tiles.values()
    )


def _past_wards(book: Book) -> Terrains:
    return _through(book, lambda tile: tile.attackable)


def _past_doors(book: Book) -> Terrains:
    return _through(book, lambda tile: tile.attackable or bool(tile.opens and not tile.role))


def _through(book: Book, yields: Callable[[Tile], bool]) -> Terrains:
    return Terrains(
        replace(tile.terrain(), enter=True) if yields(tile) else tile.terrain()
        for tile in book.tiles.values()
    )
