"""A sensible defender, for the demo and the simulator. It knows only what the thread does."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from moderator.engine.dice import Dice
from moderator.games.siege import weighing
from moderator.games.siege.book import Book
from moderator.games.siege.deeds import ATTACK, BUILD, DEFEND, OPEN, REPAIR
from moderator.games.siege.entries import Spell
from moderator.games.siege.state import DEFENDERS, HORDE, Fighter
from moderator.grid.board import Square, reading_order
from moderator.grid.terrain import Ground
from moderator.grid.walking import Walker
from moderator.tactics.orders.aiming import obstacle
from moderator.tactics.orders.plan import Branch, Condition, Deed, Go, Pick, Plan, Who
from moderator.tactics.orders.situation import Situation

# Worths, which are roughly in HP.
_MP = 1.0
_ITEM = 8.0
_RESCUE = 6.0  # of striking a monster that is near a villager
_EXPOSURE = 1.5  # of each further monster next to the square that one strikes from
_STANDING = 1.5  # of a square that nobody else can take first
_LEAST = 2.0

# Distances, in steps.
_NEAR = 4
_DOOR = 4  # what opening one is reckoned at
_LEASH = 5  # from the rallying point, while the monsters are coming anyway
_ERRAND = 8


class _Option(NamedTuple):
    worth: float
    plan: Plan


class Improviser:
    def __init__(self, book: Book, situation: Situation, rally: Square, dice: Dice) -> None:
        self._book, self._situation, self._rally, self._dice = book, situation, rally, dice
        self._field = field = situation.known
        self._me: Fighter = field.units[situation.unit.id]
        self._monsters: list[Fighter] = field.living(HORDE)
        self._villagers = [unit for unit in field.living(DEFENDERS) if unit.is_villager]
        self._walker = field.walker(self._me)
        self._ranges = {unit.id: field.distance(self._me, unit) for unit in field.living()}

    def plan(self) -> Plan:
        best = max([*self._powers(), *self._blows()], key=lambda one: one.worth, default=None)
        if best and best.worth >= _LEAST:
            return best.plan
        return self._hunt() if self._monsters else self._chore() or self._regroup()

    def _powers(self) -> Iterator[_Option]:
        book, field, me = self._book, self._field, self._me
        pressed = any(self._ranges[monster.id] <= _NEAR for monster in self._monsters)
        for power in weighing.affordable(book, me):
            if power.helps and not pressed and any(e.do == "attach" for e in power.effects):
                continue
            near = [
                field.units[name] for name, far in self._ranges.items() if far <= power.range + 2
            ]
            if use := weighing.best_use(book, field, me, power, near):
                there = field.unit_at(use.centre)
                target = Who.of(there) if there and power.shape == "single" else use.centre
                deed = Deed(power.key, target if power.range else None, use.shape)
                price = _MP * power.mp if isinstance(power, Spell) else _ITEM
                yield _Option(use.worth - price, Plan.of(deed=deed))

    def _blows(self) -> Iterator[_Option]:
        """The best, if there is any."""
        field, me, points = self._field, self._me, self._situation.points
        near = [one for one in self._monsters if self._ranges[one.id] <= points + 2]
        reach = self._walker.reach(me.square, points) if near else {}
        worths = {monster.id: self._blow_worth(monster) for monster in near}
        targets: dict[Square, list[Fighter]] = {}
        for monster in near:
            for square in field.beside(monster):
                if square in reach:
                    targets.setdefault(square, []).append(monster)

        def worth(square: Square) -> float:
            # A whim keeps two players from always wanting the same square.
            whim = _STANDING if square == me.square else self._dice.roll(10, "whim", me.id) / 10
            crowd = _EXPOSURE * (len(targets[square]) - 1)
            return max(worths[one.id] for one in targets[square]) - crowd + whim

        for hope, square in sorted(((worth(at), at) for at in targets), reverse=True):
            route = self._walker.route(me.square, [square])
            if route and route.cost <= points and not route.damage:
                victim = max(targets[square], key=lambda one: worths[one.id])
                yield _Option(hope, self._assault(square, victim, len(targets[square]) > 1))
                return

    def _blow_worth(self, monster: Fighter) -> float:
        rescue = _RESCUE if self._peril(monster) <= _NEAR else 0
        return weighing.blow_worth(self._book, self._me, monster) + rescue

    def _peril(self, monster: Fighter) -> int:
        return min((self._field.distance(monster, one) for one in self._villagers), default=0)

    def _assault(self, square: Square, victim: Fighter, more: bool) -> Plan:
        """A friend may kill the victim first."""
        move = (Go(square),) if square != self._me.square else ()
        first = Branch(move, Deed(ATTACK, Who.of(victim)), when=(Condition("possible"),))
        return Plan((first, Branch(move, Deed(ATTACK, Pick("nearest")) if more else Deed(DEFEND))))

    def _hunt(self) -> Plan:
        """Towards the monster that is nearest to doing harm, but not alone into the fields."""
        quarry = min(
            self._monsters, key=lambda m: (self._ranges[m.id] + 2 * self._peril(m), m.number)
        )
        urgent = self._peril(quarry) <= _NEAR + 1 or self._ranges[quarry.id] <= _NEAR
        return self._approach(
            self._field.beside(quarry), leashed=len(self._monsters) > 2 and not urgent
        )

    def _chore(self) -> Plan | None:
        """With nothing to fight, mend what is damaged, or stop a breach."""
        field, me, book = self._field, self._me, self._book
        jobs = {at: REPAIR for at, wear in field.wear.items() if wear > 0}
        if any(key in book.materials for key in me.items):
            rubble = {tile.breaks for tile in book.tiles.values()}
            around = field.geometry.range.within(me.square, _ERRAND)
            jobs |= {at: BUILD for at in around if field.ground[at].name in rubble}
        near = [at for at in jobs if field.distance(me, at) <= _ERRAND and not field.unit_at(at)]
        if not near:
            return None
        site = min(near, key=lambda at: (field.distance(me, at), reading_order(at)))
        return self._approach(field.beside(site), Deed(jobs[site], site))

    def _regroup(self) -> Plan:
        if self._field.distance(self._me, self._rally) <= _NEAR:
            return Plan.of(deed=Deed(DEFEND))
        return self._approach(self._field.geometry.range.within(self._rally, 2))

    def _approach(
        self, goals: Iterable[Square], deed: Deed | None = None, leashed: bool = False
    ) -> Plan:
        """As far as one move goes; then the deed, or the door in the way, or else defend."""
        field, me = self._field, self._me
        ground = Ground(field.board, self._book.firm_terrains)
        planner = Walker(ground, field.geometry.steps, 1, self._walker.enemies, breach=_DOOR)
        route = planner.route(me.square, goals)
        ahead = route.squares[1:] if route else ()
        if leashed:
            slack = max(_LEASH, field.distance(me, self._rally))
            ahead = tuple(
                takewhile(lambda at: field.geometry.range.distance(at, self._rally) <= slack, ahead)
            )
        walked = self._walker.follow(me.square, ahead, self._situation.points)
        deeds = [deed] if deed else []
        if walked.halt == "terrain" and walked.halt_at:
            deeds += [Deed(OPEN, walked.halt_at), Deed(ATTACK, walked.halt_at)]
        doable = (one for one in deeds if not obstacle(self._situation, one, walked.end))
        move = [Go(walked.end)] if walked.end != me.square else []
        return Plan.of(*move, deed=next(doable, Deed(DEFEND)))
