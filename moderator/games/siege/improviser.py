"""A sensible defender, for the demo and the simulator. It knows only what the thread does."""

from collections.abc import Iterator
from typing import NamedTuple

from moderator.engine.dice import Dice
from moderator.games.siege import weighing
from moderator.games.siege.book import Book
from moderator.games.siege.deeds import ATTACK, DEFEND, OPEN, REPAIR
from moderator.games.siege.entries import Spell
from moderator.games.siege.state import DEFENDERS, HORDE, Fighter
from moderator.grid.board import Square, reading_order
from moderator.grid.terrain import Ground
from moderator.grid.walking import Walker
from moderator.tactics.orders.aiming import obstacle, standing_on
from moderator.tactics.orders.plan import Branch, Condition, Deed, Go, Pick, Plan, Who
from moderator.tactics.orders.situation import Situation

# All are worths, which are roughly in HP.
_MP = 1.0
_ITEM = 8.0
_RESCUE = 6.0  # of striking a monster that is near a villager
_EXPOSURE = 1.5  # of each further monster next to the square that one strikes from
_LEAST = 2.0

_NEAR = 4  # squares from a villager
_DOOR = 4  # the steps that opening one is reckoned at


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

    def plan(self) -> Plan:
        best = max([*self._powers(), *self._blows()], key=lambda one: one.worth, default=None)
        if best and best.worth >= _LEAST:
            return best.plan
        return self._chore() or self._advance()

    def _powers(self) -> Iterator[_Option]:
        book, field, me = self._book, self._field, self._me
        for power in weighing.affordable(book, me):
            near = [unit for unit in field.living() if field.distance(me, unit) <= power.range + 2]
            if power.helps and not self._is_pressed():
                near = [unit for unit in near if unit.hp < unit.max_hp or unit.mp < unit.max_mp]
                if any(effect.do == "attach" for effect in power.effects):
                    continue
            if use := weighing.best_use(book, field, me, power, near):
                there = field.unit_at(use.centre)
                target = Who.of(there) if there and power.shape == "single" else use.centre
                deed = Deed(power.key, target if power.range else None, use.shape)
                price = _MP * power.mp if isinstance(power, Spell) else _ITEM
                yield _Option(use.worth - price, Plan.of(deed=deed))

    def _is_pressed(self) -> bool:
        return any(self._field.distance(self._me, one) <= _NEAR for one in self._monsters)

    def _blows(self) -> Iterator[_Option]:
        field, me = self._field, self._me
        points = self._situation.points
        near = [one for one in self._monsters if field.distance(me, one) <= points + 2]
        reach = self._walker.reach(me.square, points) if near else {}
        targets: dict[Square, list[Fighter]] = {}
        for monster in near:
            for square in field.beside(monster):
                if square in reach and not field.ground[square].damage:
                    targets.setdefault(square, []).append(monster)
        for square, monsters in targets.items():
            victim = max(monsters, key=self._kill_worth)
            worth = self._kill_worth(victim) - _EXPOSURE * (len(monsters) - 1)
            # A whim keeps two players from always wanting the same square.
            whim = self._dice.roll(10, "whim", me.id) / 10 if square != me.square else 1.5
            route = self._walker.route(me.square, [square])
            if route and route.cost <= points and route.damage < me.hp / 4:
                yield _Option(worth + whim - route.damage, self._assault(square, victim))

    def _kill_worth(self, monster: Fighter) -> float:
        rescue = any(self._field.distance(monster, one) <= _NEAR for one in self._villagers)
        return weighing.blow_worth(self._book, self._me, monster) + _RESCUE * rescue

    def _assault(self, square: Square, victim: Fighter) -> Plan:
        """A friend may kill the victim first."""
        move = (Go(square),) if square != self._me.square else ()
        first = Branch(move, Deed(ATTACK, Who.of(victim)), when=(Condition("possible"),))
        others = [one for one in self._monsters if one is not victim]
        if any(self._field.adjacent(standing_on(self._me, square), one) for one in others):
            return Plan((first, Branch(move, Deed(ATTACK, Pick("nearest")))))
        return Plan((first, Branch(move, Deed(DEFEND))))

    def _chore(self) -> Plan | None:
        """With nothing to fight, make good what is at hand."""
        field, me = self._field, self._me
        if self._monsters:
            return None
        for square in sorted(field.beside(me.square), key=reading_order):
            deed = Deed(REPAIR, square)
            if not obstacle(self._situation, deed, me.square):
                return Plan.of(deed=deed)
        return None

    def _advance(self) -> Plan:
        """Towards the monster that is nearest to doing harm, or else back to the rallying point."""
        field, me = self._field, self._me
        quarry = min(self._monsters, key=self._urgency, default=None)
        if quarry:
            goals = field.beside(quarry)
        elif field.distance(me, self._rally) > 3:
            goals = field.geometry.range.within(self._rally, 2)
        else:
            return Plan.of(deed=Deed(DEFEND))
        ground = Ground(field.board, self._book.firm_terrains)
        planner = Walker(ground, field.geometry.steps, 1, self._walker.enemies, breach=_DOOR)
        route = planner.route(me.square, goals)
        if route is None:
            return Plan.of(deed=Deed(DEFEND))
        walked = self._walker.follow(me.square, route.squares[1:], self._situation.points)
        move = [Go(walked.end)] if walked.end != me.square else []
        if walked.halt == "terrain" and walked.halt_at:
            for deed in (Deed(OPEN, walked.halt_at), Deed(ATTACK, walked.halt_at)):
                if not obstacle(self._situation, deed, walked.end):
                    return Plan.of(*move, deed=deed)
        return Plan.of(*move, deed=Deed(DEFEND))

    def _urgency(self, monster: Fighter) -> tuple[int, int]:
        field = self._field
        peril = min((field.distance(monster, one) for one in self._villagers), default=0)
        return field.distance(self._me, monster) + 2 * peril, monster.number
