"""The monsters' turn. They scent the living through any wall, and go for the nearest."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from moderator.games.siege import darkness, weighing
from moderator.games.siege.battle import Battle
from moderator.games.siege.state import DEFENDERS, HORDE, Fighter
from moderator.grid.board import Square, reading_order
from moderator.grid.distances import Distances
from moderator.grid.terrain import Ground
from moderator.grid.walking import Route, Walker

# The detour, in steps, that a monster would sooner make than stop to break something.
_BREACH, _BREAKERS_BREACH = 8, 3
_LEAST_CAST = 3  # a spell worth less is not worth standing still for
_FAR = 1 << 30


@dataclass(frozen=True)
class _Scent:
    """One search, shared by all monsters of a build."""

    walker: Walker
    distances: Distances


class Horde:
    def __init__(self, battle: Battle) -> None:
        self._battle, self._book, self._field = battle, battle.book, battle.field
        self._have_cast: set[str] = set()
        self._scents: dict[tuple[int, bool, bool], _Scent] = {}
        self._grounds: dict[int, dict[Square, Fighter]] = {}
        self._taken: set[Square] = set()  # by monsters; the walkers read it as it changes

    def cast(self) -> None:
        book, field = self._book, self._field
        for monster in self._monsters():
            if not (monster.alive and (powers := weighing.affordable(book, monster))):
                continue
            span = max(power.range for power in powers) + 2 * monster.size
            near = field.units_in(field.geometry.range.within(monster.square, span))
            uses = (weighing.best_use(book, field, monster, power, near) for power in powers)
            use = max(filter(None, uses), key=lambda use: use.worth, default=None)
            prey = self._prey(monster)
            blow = weighing.blow_worth(book, monster, prey) if prey else 0
            if use and use.worth >= max(blow, _LEAST_CAST):
                self._have_cast.add(monster.id)
                self._battle.log.new_line()
                self._battle.use(monster, use.power, use.centre, use.shape)

    def advance(self) -> None:
        """The nearest go first, so that a column does not trip over its own head."""
        battle = self._battle
        self._taken.update(at for unit in self._field.living(HORDE) for at in unit.squares)
        routes = []
        for monster in sorted(self._monsters(), key=lambda m: self._left(m, m.square)):
            self._taken.difference_update(monster.squares)
            route = self._route(monster)
            self._field.move(monster, route.squares)
            self._taken.update(monster.squares)
            if len(route.squares) > 1:
                routes.append((monster, route))
        darkness.number_newcomers(self._field)
        battle.log.new_line()
        for monster, route in routes:
            if monster.alive:
                battle.arrive(monster, "move", route.damage, halt=None, halt_at=None)

    def attack(self) -> None:
        battle = self._battle
        for monster in sorted(self._monsters(), key=lambda unit: unit.number or _FAR):
            if not monster.alive:
                continue
            battle.log.new_line()
            if prey := self._prey(monster):
                battle.strike(monster, prey)
            else:
                for square in self._obstacles(monster):
                    battle.batter(monster, square)

    def _monsters(self) -> list[Fighter]:
        """Those that can still do something."""
        return [
            unit
            for unit in self._field.living(HORDE)
            if unit.acts and unit.id not in self._have_cast and not self._book.veto(unit, "acting")
        ]

    def _prey(self, monster: Fighter) -> Fighter | None:
        beside = self._field.units_in(self._field.beside(monster))
        return self._weakest(unit for unit in beside if unit.side != HORDE)

    def _weakest(self, units: Iterable[Fighter]) -> Fighter | None:
        return min(units, key=lambda unit: (unit.hp, self._rank[unit.id]), default=None)

    @cached_property
    def _rank(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self._field.units)}

    def _route(self, monster: Fighter) -> Route:
        scent, start, points = self._scent(monster), monster.square, self._book.move(monster)
        left = self._left(monster, start)
        if left in (0, _FAR):
            return Route((start,))
        route = scent.walker.follow(start, scent.distances.downhill(start), points)
        if left <= points or route.halt != "too_far" or route.cost < points - 1:
            route = scent.walker.route(start, [self._best_square(monster)], careful=False) or route
        way = self._battle.cut_where_fatal(monster, route.squares[1:])
        return scent.walker.follow(start, way, points)

    def _best_square(self, monster: Fighter) -> Square:
        """Near the quarry, or in a crowd, the straight way may be taken or may not be the best."""
        reach = self._scent(monster).walker.reach(monster.square, self._book.move(monster))
        hunting = self._hunting_grounds(monster.size)

        def rank(square: Square) -> tuple[object, ...]:
            prey = hunting.get(square)
            weakness = (prey.hp, self._rank[prey.id]) if prey else (0, 0)
            return self._left(monster, square), reach[square], weakness, reading_order(square)

        return min(reach, key=rank)

    def _obstacles(self, monster: Fighter) -> list[Square]:
        """What to break, of the squares next to it: a large monster strikes all that bars it."""
        field, book = self._field, self._book

        def breakable(squares: Iterable[Square]) -> list[Square]:
            return [at for at in squares if book.can_batter(monster, field.ground[at])]

        beside = breakable(field.beside(monster))
        if not beside:
            return []
        ahead = self._scent(monster).distances.downhill(monster.square)
        # The second step too, since a blow reaches round a corner.
        for _, square in zip(range(2), ahead, strict=False):
            if barring := [at for at in square.block(monster.size) if at in beside]:
                return barring
        return []

    def _left(self, monster: Fighter, square: Square) -> int:
        left = self._scent(monster).distances[square]
        return _FAR if left is None else left

    def _scent(self, monster: Fighter) -> _Scent:
        build = size, flying, breaker = (
            monster.size,
            monster.height > 0,
            self._book.breaks_walls(monster),
        )
        if build not in self._scents:
            ground, steps = self._field.ground, self._field.geometry.steps
            foes = {at for unit in self._field.living(DEFENDERS) for at in unit.squares}
            walker = Walker(ground, steps, size, foes, self._taken, flying=flying)
            planner = Walker(
                ground if breaker else Ground(ground.board, self._book.firm_terrains),
                steps,
                size,
                foes,
                flying=flying,
                breach=_BREAKERS_BREACH if breaker else _BREACH,
            )
            goals = [at for at in self._hunting_grounds(size) if self._is_perch(at, monster, foes)]
            self._scents[build] = _Scent(walker, Distances(planner, goals))
        return self._scents[build]

    def _is_perch(self, square: Square, monster: Fighter, foes: set[Square]) -> bool:
        """Whether it could stand there, once anything in the way is broken."""
        ground = self._field.ground
        return all(
            at not in foes
            and (ground[at].bears(monster.height > 0) or self._book.can_batter(monster, ground[at]))
            for at in square.block(monster.size)
        )

    def _hunting_grounds(self, size: int) -> dict[Square, Fighter]:
        """Each square from which a monster of that size could strike, with the weakest there."""
        if size not in self._grounds:
            prey = sorted(self._field.living(DEFENDERS), key=lambda u: (u.hp, self._rank[u.id]))
            self._grounds[size] = {
                at: unit for unit in reversed(prey) for at in self._field.beside(unit, size)
            }
        return self._grounds[size]
