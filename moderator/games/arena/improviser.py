"""Orders for a fighter that nobody plays: take the dais, keep out of harm, and hit what pays."""

from collections.abc import Iterator
from dataclasses import dataclass

from moderator.engine.dice import Dice
from moderator.engine.orders import Illegal
from moderator.games.arena import actions
from moderator.games.arena.book import GUARD, Book
from moderator.games.arena.bout import DIE, Use, wounds
from moderator.games.arena.ground import GEOMETRY, daises
from moderator.games.arena.powers import covered
from moderator.games.arena.state import Fighter, State
from moderator.grid.areas import Shape
from moderator.grid.board import Square
from moderator.grid.distances import Distances
from moderator.grid.lines import touched
from moderator.tactics.orders.plan import Branch, Condition, Deed, Go, Pick, Plan, Who
from moderator.tactics.orders.situation import Act

_STANDS = 3  # the best squares from which attacks are weighed
_TARGETS = 3
_distance = GEOMETRY.range.distance


@dataclass(frozen=True)
class _Choice:
    worth: float  # in hit points, roughly
    stand: Square
    deed: Deed


class Improviser:
    def __init__(self, book: Book, state: State, fighter: Fighter, dice: Dice) -> None:
        self._book, self._field, self._me, self._dice = book, state.field, fighter, dice
        self._foes = [one for one in self._field.living() if one.side != fighter.side]
        # A team shares the daises out among its fighters.
        team = [one for one in self._field.units.values() if one.side == fighter.side]
        posts = daises(self._field.board) or [[]]
        self._dais = posts[(team.index(fighter) + 1) % len(posts)]

    def plan(self) -> Plan:
        best = max(self._choices(), key=lambda choice: choice.worth)
        move = (Go(best.stand),) if best.stand != self._me.square else ()
        if not isinstance(best.deed.target, Who) or best.deed.target.unit == self._me.id:
            return Plan.of(*move, deed=best.deed)
        # The target may have moved by the time that the turn comes.
        weapon = actions.weapon(self._book, self._me)
        instead = Deed(weapon, Pick("nearest")) if weapon else Deed(GUARD)
        attempt = Branch(move, best.deed, when=(Condition("possible"),))
        return Plan((attempt, Branch(move, instead)))

    def _choices(self) -> Iterator[_Choice]:
        me = self._me
        ready = [
            Use(me, key, power)
            for key, power in self._book.powers_of(me).items()
            if not me.wait(key, self._field.round)
        ]
        whims = {use.key: 0.7 + self._dice.roll(6, "whim", me.id, use.key) / 10 for use in ready}
        for stand, footing in self._stands().items():
            yield _Choice(footing + 1, stand, Deed(GUARD))
            for use in ready:
                for deed, worth in self._deeds(use, stand):
                    yield _Choice(footing + worth * whims[use.key], stand, deed)

    def _stands(self) -> dict[Square, float]:
        field, me = self._field, self._me
        walker = field.walker(me)
        goals = self._dais or [at for foe in self._foes for at in field.beside(foe)]
        distances = Distances(walker, goals)
        lean = self._dice.roll(1000, "lean", me.id)

        def footing(square: Square) -> float:
            away = distances[square]
            # Friends would otherwise all make for the same square.
            taste = (square.column * 31 + square.row * 17 + 1) * lean % 101 / 101
            return taste - self._danger(square) - (20 if away is None else away + 2 * bool(away))

        ranked = sorted(walker.reach(me.square, me.stride), key=footing, reverse=True)
        close = [at for at in ranked if any(_distance(at, foe.square) == 1 for foe in self._foes)]
        stands = {}
        for square in dict.fromkeys((*ranked[:_STANDS], *close[:1], me.square)):
            route = walker.route(me.square, [square])
            if route and route.cost <= me.stride:
                stands[square] = footing(square) - route.damage
        return stands

    def _danger(self, square: Square) -> float:
        danger = 0.0
        for zone in self._field.zones:
            power = self._book.power(self._field.units[zone.owner or ""], zone.name)
            if (
                power
                and power.area
                and square in zone.squares
                and power.area.touches(self._me.height)
            ):
                soon = 0.3 if zone.pending and zone.rounds != 1 else 1
                danger += soon * (-1 if power.helpful else power.potency)
        return danger

    def _deeds(self, use: Use, stand: Square) -> Iterator[tuple[Deed, float]]:
        power = use.power
        targets = self._field.living(self._me.side) if power.helpful else self._foes
        urgency = sorted(
            targets, key=lambda t: t.hp - t.max_hp if power.helpful else _distance(stand, t.square)
        )
        for target in urgency[: _TARGETS if power.limit else 1]:
            there = stand if target is self._me else target.square
            square = self._towards(stand, there, power.limit) if power.area else there
            try:
                aim = actions.aimed(self._field, power, Act(use.key, stand, square, target.id))
            except Illegal:
                continue
            # What falls or lies in wait is aimed at the place.
            follows = square == there and not (power.duration or (power.area and power.area.timer))
            deed = Deed(use.key, Who.of(target) if follows else square)
            if not power.limit:
                deed = Deed(use.key)
            elif not follows and power.area and power.area.shape is Shape.TRAIL:
                deed = Deed(use.key, trail=aim)
            yield deed, self._worth(use, stand, aim)

    @staticmethod
    def _towards(stand: Square, there: Square, limit: int) -> Square:
        way = [square for square in touched(stand, there) if _distance(stand, square) <= limit]
        return way[-1] if way else stand

    def _worth(self, use: Use, stand: Square, aim: tuple[Square, ...]) -> float:
        power, me = use.power, self._me
        if power.builds:
            return 1.5 if stand in self._dais and me.hp * 2 < me.max_hp else 0
        absorbed, worth = covered(self._field, use, stand, aim).absorbed, 0.0
        for fighter in self._field.living():
            square = stand if fighter is me else fighter.square
            if square in absorbed and (not power.area or power.area.touches(fighter.height)):
                harm = self._harm(use, fighter, use.potency - absorbed[square])
                worth += -1.3 * harm if fighter.side == me.side else harm
        dodged = 0.8**power.area.timer if power.area else 1
        return worth * dodged * (1.3 if power.duration else 1)

    def _harm(self, use: Use, target: Fighter, potency: int) -> float:
        me, power = self._me, use.power
        if power.helpful:
            return -0.7 * min(potency, target.max_hp - target.hp)
        damage, worn = wounds(power, target, potency)
        harm = min(damage, target.hp) + 5 * (damage >= target.hp) + worn / 3
        sure = power.hits == "victim" or (
            power.hits == "touch" and me.accuracy + me.awareness > target.evasion
        )
        chance = 1 if sure else min(max(DIE + 1 + me.accuracy - target.evasion, 0) / DIE, 1)
        return chance * (harm + power.push + power.slow / 2)
