"""The monsters' turn. Each goes for the nearest defender or villager."""

from itertools import islice

from moderator.games.siege import darkness, weighing
from moderator.games.siege.battle import Battle
from moderator.games.siege.scents import Scents
from moderator.games.siege.state import HORDE, Fighter
from moderator.grid.board import Square, reading_order
from moderator.grid.walking import Route, Walker

_LEAST_CAST = 3  # a spell worth less is not worth standing still for
_FAR = 1 << 30


class Horde:
    def __init__(self, battle: Battle) -> None:
        self._battle, self._book, self._field = battle, battle.book, battle.field
        self._have_cast: set[str] = set()
        self._scents = Scents(battle.book, battle.field)
        self._walkers: dict[tuple[int, int], Walker] = {}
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
        if seen := sum(battle.log.seen(monster) for monster, _ in routes):
            battle.log.announce("advance", monsters=seen)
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
        field = self._field
        around = field.units_in(monster.square.offset(-1, -1).block(monster.size + 2))
        foes = [unit for unit in around if unit.side != HORDE and field.adjacent(monster, unit)]
        return min(foes, key=self._scents.frailty, default=None)

    def _route(self, monster: Fighter) -> Route:
        walker, start, points = self._walker(monster), monster.square, self._book.move(monster)
        left = self._left(monster, start)
        if left in (0, _FAR):
            return Route((start,))
        route = walker.follow(start, self._scents.of(monster).downhill(start), points)
        if left <= points or route.halt != "too_far" or route.cost < points - 1:
            route = walker.route(start, [self._best_square(monster)], careful=False) or route
        way = self._battle.cut_where_fatal(monster, route.squares[1:])
        return walker.follow(start, way, points)

    def _best_square(self, monster: Fighter) -> Square:
        """Near the quarry, or in a crowd, the straight way may be taken or may not be the best."""
        reach = self._walker(monster).reach(monster.square, self._book.move(monster))
        perches = self._scents.perches(monster.size)

        def rank(square: Square) -> tuple[object, ...]:
            prey = perches.get(square)
            weakness = self._scents.frailty(prey) if prey else (0, 0)
            return self._left(monster, square), reach[square], weakness, reading_order(square)

        return min(reach, key=rank)

    def _obstacles(self, monster: Fighter) -> list[Square]:
        """What to break, of the squares next to it: a large monster strikes all that bars it."""
        field = self._field
        ahead = self._scents.of(monster).downhill(monster.square)
        # The second step too, since a blow reaches round a corner.
        for square in islice(ahead, 2):
            barring = [
                at
                for at in square.block(monster.size)
                if self._book.can_batter(monster, field.ground[at]) and field.adjacent(monster, at)
            ]
            if barring:
                return barring
        return []

    def _left(self, monster: Fighter, square: Square) -> int:
        left = self._scents.of(monster)[square]
        return _FAR if left is None else left

    def _walker(self, monster: Fighter) -> Walker:
        build = size, height = monster.size, monster.height
        if build not in self._walkers:
            ground, steps = self._field.ground, self._field.geometry.steps
            quarry = self._scents.quarry
            self._walkers[build] = Walker(
                ground, steps, size, quarry, self._taken, flying=height > 0
            )
        return self._walkers[build]
