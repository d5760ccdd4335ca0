"""Plans for monsters, and for characters that nobody plays: the best deed from the best square."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from moderator.engine.orders import Illegal
from moderator.engine.vocabulary import unmet
from moderator.games.d100.book import ATTACK, PRONE, STAND, Book
from moderator.games.d100.combat import cards, deeds, reactions
from moderator.games.d100.combat.defences import is_behind
from moderator.games.d100.combat.fray import values_of
from moderator.games.d100.combat.going import ACTION, MOVE, Going
from moderator.games.d100.entries.people import Mind
from moderator.games.d100.entries.powers import Action, Card, Poison, Power, Supply
from moderator.games.d100.profile import Profile
from moderator.games.d100.state import Fighter
from moderator.games.d100.vocabulary import D100Effect
from moderator.grid.board import Square, reading_order
from moderator.grid.walking import Walker
from moderator.tactics.field import Field
from moderator.tactics.orders.plan import Approach, Branch, Condition, Deed, Go, Pick, Plan, Who
from moderator.tactics.orders.situation import Act

_PLAIN = Mind(key="", name="")
_STANDS = 16  # the nearest squares, of which the best for a deed is sought
_RISK, _FLANK = 4, 2  # in points of damage: an attack of opportunity, and a foe's back
_THRIFT = 1.5  # what a card or a supply must be worth, to be used at all
_MANOEUVRE = 0.3  # of a contested action's worth, which would otherwise crowd out attacks


@dataclass(frozen=True)
class _Choice:
    worth: float
    stand: Square
    deed: Deed


class Planner:
    def __init__(self, book: Book, field: Field[Fighter], unit: Fighter, going: Going) -> None:
        self._book, self._field, self._unit, self._going = book, field, unit, going
        self._profile = Profile(book, unit)
        self._mind = book.minds.get(unit.mind, _PLAIN)
        self._profiles = {one.id: Profile(book, one) for one in field.living()}
        self._foes = [one for one in field.living() if one.side != unit.side and one.conscious]
        self._walker = field.walker(unit)
        self._values = values_of(self._profile)
        self._danger: dict[Square, bool] = {}
        self._gaps: dict[tuple[Square, str], int] = {}

    @property
    def is_routed(self) -> bool:
        """A cornered coward fights."""
        unit = self._unit
        afraid = unit.hp * 100 < self._mind.flees_below * unit.max_hp
        return afraid and not self._is_threatened(unit.square)

    def plan(self) -> Plan:
        unit, before = self._unit, self._preparations()
        best = self._best()
        if best is None or best.worth <= 0:
            return Plan((Branch(self._advance(), before=before),) if before or self._foes else ())
        move = (Go(best.stand),) if best.stand != unit.square else ()
        return Plan((Branch(move, best.deed, before=before),))

    def ahead(self) -> Plan:
        """For one who orders before the round begins, by when the target may have gone."""
        plan = self.plan()
        first = plan.branches[0] if plan.branches else Branch()
        if not self._foes or first.before:
            return plan if first.parts else Plan()
        nearest = Pick("nearest")
        closes = self._profile.arms.main.limit(self._book) <= 2 and self._steps
        instead = Branch((Approach(nearest),) if closes else first.move, Deed(ATTACK, nearest))
        if first.deed is None:
            return Plan((instead,))
        return Plan((replace(first, when=(Condition("possible"),)), instead))

    def _preparations(self) -> tuple[Deed, ...]:
        """Standing up, and the one free action."""
        chosen: list[Deed] = []
        if self._profile.stopped("moving") == PRONE and self._going.steps:
            self._going = replace(self._going, steps=0, spent={MOVE})
            chosen.append(Deed(STAND))
        for power in deeds.owned(self._book, self._unit):
            if self._is_worth_a_free_action(power):
                return (
                    *chosen,
                    Deed(power.key, None if power.at == "self" else Who.of(self._unit)),
                )
        return tuple(chosen)

    def _is_worth_a_free_action(self, power: Power) -> bool:
        unit = self._unit
        if power.cost != "free" or not self._is_at_hand(power):
            return False
        return self._worth(power, unit) > 0 and self._is_legal(power, unit, unit.square)

    def _best(self) -> _Choice | None:
        """The worthiest are tried first, since it is finding a square for one that takes time."""
        best = None
        for worth, power, target in sorted(self._options(), key=lambda option: -option[0]):
            if best and best.worth >= worth + _FLANK * self._mind.flanks:
                break
            choice = self._from_the_best_square(power, target, worth)
            if choice and (best is None or choice.worth > best.worth):
                best = choice
        return best

    def _options(self) -> Iterator[tuple[float, Power, Fighter]]:
        for power in filter(self._comes_to_mind, deeds.owned(self._book, self._unit)):
            for target in self._targets(power):
                subject = self._profiles[target.id].subject(self._unit)
                if not unmet(power.target_needs, subject) and (
                    (worth := self._worth(power, target)) > 0
                ):
                    yield worth, power, target

    def _comes_to_mind(self, power: Power) -> bool:
        if ACTION not in self._going.parts(power.cost) and power.cost != "either":
            return False
        is_trick = isinstance(power, Action) and (power.cost == "round" or power.test != "none")
        return (self._mind.cunning or not is_trick) and self._is_at_hand(power)

    def _is_at_hand(self, power: Power) -> bool:
        if isinstance(power, Supply):
            return power.key in self._unit.sheet.quick
        if isinstance(power, Card) and cards.payment(self._book, self._unit, power) is None:
            return False
        return not unmet(power.needs, self._profile.subject())

    def _targets(self, power: Power) -> list[Fighter]:
        if power.at == "self":
            return [self._unit]
        return self._field.living(self._unit.side) if power.at == "friend" else self._quarry

    @cached_property
    def _quarry(self) -> list[Fighter]:
        """The one foe that it goes for, of those that it can get at; or all, if there is none."""
        unit, field = self._unit, self._field
        limit = self._profile.arms.main.limit(self._book)

        def steps_to(foe: Fighter) -> int | None:
            if field.distance(unit, foe) > self._steps + limit:
                return None
            near = (at for at in self._reach if self._gap(at, foe) <= limit)
            seen = (at for at in near if field.has_line(replace(unit, square=at), foe))
            return next((self._reach[at] for at in seen), None)

        def rank(foe: Fighter) -> tuple[int, ...]:
            near = (steps[foe.id] or 0, field.distance(unit, foe))
            weak = self._mind.quarry == "weakest"
            return (foe.hp, *near, foe.number) if weak else (*near, foe.hp, foe.number)

        steps = {foe.id: steps_to(foe) for foe in self._foes}
        at_hand = [foe for foe in self._foes if steps[foe.id] is not None]
        return [min(at_hand, key=rank)] if at_hand else self._foes

    def _worth(self, power: Power, target: Fighter) -> float:
        if isinstance(power, Poison):
            return 0 if self._unit.coating else _RISK
        touched = [target]
        if power.radius:
            near = (u for u in self._field.living() if u.conscious)
            touched = [u for u in near if self._field.distance(u, target.square) <= power.radius]
            touched = [u for u in touched if power.at != "self" or u is not target]
        values = self._values | {"rank": power.rank if isinstance(power, Card) else 0}
        worth = sum(
            effect.worth(self._profile, self._profiles[one.id], values)
            for effect in power.effects
            if isinstance(effect, D100Effect)
            for one in (touched if effect.to.name == "target" else [self._unit])
        )
        if isinstance(power, Card | Supply):
            return worth - _THRIFT
        return worth * (1 if power.test == "none" else _MANOEUVRE)

    def _from_the_best_square(self, power: Power, target: Fighter, worth: float) -> _Choice | None:
        unit, limit = self._unit, deeds.limit(self._profile, power)
        stays = power.cost == "round" or target is unit
        stands = (
            [unit.square] if stays else [s for s in self._reach if self._gap(s, target) <= limit]
        )
        merits = {stand: self._merit(power, target, stand) for stand in stands[:_STANDS]}
        for stand in sorted(merits, key=merits.__getitem__, reverse=True):
            if self._is_legal(power, target, stand):
                aim = target.square if power.at == "square" else Who.of(target)
                deed = Deed(power.key, None if power.at == "self" else aim)
                return _Choice(max(worth + merits[stand], worth / 10), stand, deed)
        return None

    def _merit(self, power: Power, target: Fighter, stand: Square) -> float:
        unit, merit = self._unit, -self._reach.get(stand, 0) / 100
        leaves = stand != unit.square and self._is_threatened(unit.square)
        afar = self._gap(stand, target) > self._profile.arms.main.weapon.reach
        provokes = (isinstance(power, Card) and power.is_spell) or (
            power.range == "weapon" and afar
        )
        if self._mind.wary:
            merit -= _RISK * (leaves + (provokes and self._is_threatened(stand)))
        if self._mind.flanks and not leaves and is_behind(replace(unit, square=stand), target):
            merit += _FLANK
        return merit

    def _is_legal(self, power: Power, target: Fighter, stand: Square) -> bool:
        unit = replace(self._unit, square=stand)
        act = Act(power.key, stand, target.square, target.id)
        try:
            deeds.check(self._book, self._going, self._field, unit, act)
        except Illegal:
            return False
        return True

    def _advance(self) -> tuple[Go, ...]:
        """Toward the foe that is nearest by path. If others bar every way, up behind them."""
        field, unit = self._field, self._unit
        sides = [at for foe in self._foes for at in field.beside(foe, unit.size)]
        unhindered = Walker(field.ground, field.geometry.steps, unit.size)
        for walker in (self._walker, unhindered) if self._steps else ():
            if route := walker.route(unit.square, filter(walker.can_stop, sides)):
                end = self._walker.follow(unit.square, route.squares[1:], self._steps).end
                return (Go(end),) if end != unit.square else ()
        return ()

    @property
    def _steps(self) -> int:
        return 0 if self._profile.stopped("moving") else self._going.steps

    @cached_property
    def _reach(self) -> dict[Square, int]:
        """The cheapest first."""
        costs = self._walker.reach(self._unit.square, self._steps)
        return dict(sorted(costs.items(), key=lambda item: (item[1], reading_order(item[0]))))

    def _gap(self, stand: Square, other: Fighter) -> int:
        if (stand, other.id) not in self._gaps:
            body = stand.block(self._unit.size)
            self._gaps[stand, other.id] = self._field.geometry.range.gap(body, other.squares)
        return self._gaps[stand, other.id]

    def _is_threatened(self, square: Square) -> bool:
        if square not in self._danger:
            there = replace(self._unit, square=square)
            foes = (self._profiles[foe.id] for foe in self._foes)
            self._danger[square] = any(reactions.threat(self._field, foe, there) for foe in foes)
        return self._danger[square]
