"""One character's choice for a round: to mend, fight, loot, explore or go home."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice, takewhile

from moderator.engine.dice import Dice
from moderator.engine.events import Seat
from moderator.games.dungeon import pack
from moderator.games.dungeon.actions import offering
from moderator.games.dungeon.actions.base import usable
from moderator.games.dungeon.creatures import MONSTERS, Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.effects.general import Heal
from moderator.games.dungeon.improviser.wayfinding import Wayfinder
from moderator.games.dungeon.improviser.whims import Whims
from moderator.games.dungeon.orders import perils
from moderator.games.dungeon.round.opening import has_key
from moderator.games.dungeon.round.sea import SEA
from moderator.grid.board import Square, reading_order
from moderator.tactics.orders.aiming import obstacle
from moderator.tactics.orders.plan import Branch, Condition, Deed, Pick, Plan, Ware, Who

PATIENCE = 60
"""The round from which anyone goes home, on a map without the Sea."""

# Shares of 100.
_HURT = 65  # of HP, at which one rests, or without food goes home
_DIRE = 40  # at which one drinks a potion, or else goes home
_TAINTED = 70  # of Corruption
_FLOODED = 35  # of a map
_WHIM, _WHIM_IN_A_FIGHT = 12, 30

# Distances, in squares.
_NEAR = 12  # of a monster that is worth a fight
_LEASH = 8  # from the nearest friend
_STRIDE = 3  # of a corner that is not worth a move of its own

_MOST_WHIMS = 3


class Adventurer:
    def __init__(self, delve: Delve, seat: Seat, dice: Dice) -> None:
        self._truth, self._dice = delve, dice  # only `perils` may look at the truth
        self._outlook = outlook = offering.situation(delve, delve.field.units[seat])
        self._delve, self._field, self._me = outlook.delve, outlook.known, outlook.unit
        self._health = _health(self._me)
        foes = [
            foe
            for foe in self._field.living(MONSTERS)
            if self._field.distance(self._me, foe) <= _NEAR
            and self._delve.may_choose(self._me, foe)
        ]
        self._foes = sorted(foes, key=lambda foe: (self._field.distance(self._me, foe), foe.hp))

    @cached_property
    def _ways(self) -> Wayfinder:
        return Wayfinder(self._outlook)

    def plan(self) -> Plan:
        if self._delve.stopped(self._me, "acting"):
            return Plan()
        if self._delve.in_pit(self._me):
            return self._climb()
        if plan := self._step_clear() or self._mend():
            return plan
        if self._has_had_enough(self._me) and (plan := self._go_home()):
            return plan
        urgent = (self._whim, self._fight, self._help)
        at_leisure = (self._arm, self._loot, self._rejoin, self._explore, self._go_home)
        plans = (choose() for choose in (*urgent, *at_leisure))
        return next(filter(None, plans), Plan.of(deed=Deed("search")))

    def _can(self, deed: Deed, origin: Square | None = None) -> bool:
        return not obstacle(self._outlook, deed, origin or self._me.square)

    def _climb(self) -> Plan:
        home = self._delve.squares("portal") or {self._me.square}
        banks = [at for at in self._field.beside(self._me) if self._delve.tile(at).role != "pit"]
        banks.sort(key=lambda at: self._field.geometry.range.gap([at], list(home)))
        return Plan.of(deed=next(filter(self._can, (Deed("climb", at) for at in banks)), None))

    def _step_clear(self) -> Plan | None:
        """Of fire and the like, which is worst for one who stands still."""
        clouds = self._delve.book.zones
        bad = [
            zone.squares
            for zone in self._field.zones
            if zone.name != SEA and zone.name in clouds and clouds[zone.name].danger
        ]
        if not any(self._me.square in squares for squares in bad):
            return None
        around = self._field.geometry.range.within(self._me.square, _LEASH)
        route = self._ways.route(at for at in around if not any(at in squares for squares in bad))
        return self._ways.along(route) if route else None

    def _mend(self) -> Plan | None:
        weary = self._health < _HURT or self._me.has("exhausted")
        calm = weary and not self._foes and self._me.square not in self._ways.flooded
        if calm and self._can(Deed("rest")):
            return Plan.of(deed=Deed("rest"))
        if self._health >= _DIRE:
            return None
        deeds = (
            Deed(action.key, Who.of(self._me) if action.aim == "unit" else None)
            for action in self._outlook.actions
            if action.owned
        )
        cure = next((deed for deed in deeds if self._is_cure(deed) and self._can(deed)), None)
        return Plan.of(deed=cure) if cure else None

    def _is_cure(self, deed: Deed) -> bool:
        entry = self._delve.book.held.get(deed.action)
        return bool(entry and entry.use and all(isinstance(e, Heal) for e in entry.use.effects))

    def _sea_is_near(self) -> bool:
        """By the calendar, which is public. The portal is at the far end from it."""
        sea, ground = self._delve.site.sea, self._field.ground
        if sea is None:
            return False
        across = ground.width if sea.side in "EW" else ground.height
        return 100 * (self._field.round - sea.round) >= _FLOODED * across

    def _has_had_enough(self, unit: Creature) -> bool:
        """It must stay true on the way home, or one would turn back."""
        figures = self._delve.book.figures
        return (
            self._sea_is_near()
            or self._field.round >= PATIENCE
            or _health(unit) < (_DIRE if usable(self._delve, unit, "food") else _HURT)
            or 100 * unit.corruption >= _TAINTED * figures.most_corruption
        )

    def _go_home(self) -> Plan | None:
        portal = sorted(self._delve.squares("portal"), key=reading_order)
        route = self._ways.route(at for one in portal for at in (one, *self._field.beside(one)))
        return self._ways.along(route, [Deed("leave")]) if route else None

    def _whim(self) -> Plan | None:
        chance = _WHIM_IN_A_FIGHT if self._foes else _WHIM
        if not self._dice.chance(chance, "whimsy", self._me.id):
            return None
        whims = (one for one in Whims(self._outlook, self._dice).deeds() if not self._is_cure(one))
        for deed in islice(whims, _MOST_WHIMS):
            plan, action = Plan.of(deed=deed), self._outlook.action(deed.action)
            if action and action.free:
                rest = self._fight() or self._explore() or Plan((Branch(),))
                plan = Plan(tuple(replace(one, before=(deed,)) for one in rest.branches))
            tried = perils.trials(self._truth, self._outlook, plan)
            if not any(trial.fate or trial.victims for trial in tried):
                return plan
        return None

    def _fight(self) -> Plan | None:
        pressed = any(self._field.adjacent(self._me, foe) for foe in self._foes)
        armed = self._delve.is_armed(self._me)
        for foe in self._foes:
            shot = Deed("shoot", Who.of(foe))
            if not (pressed and armed) and self._can(shot):
                return _with_fallback(Plan.of(deed=shot))
        for foe in self._foes[:3]:
            blow = Deed("attack", Who.of(foe))
            posts = [at for at in self._field.beside(foe) if self._can(blow, at)]
            route = self._ways.route(self._my_share(posts, foe)) or self._ways.route(posts)
            if route and route.cost <= _NEAR and not route.damage:
                return _with_fallback(self._ways.along(route, [blow]))
        return None

    def _help(self) -> Plan | None:
        """A friend who has met something."""
        field, foes = self._field, self._field.living(MONSTERS)
        for friend in self._delve.site.characters:
            if friend.id != self._me.id and any(field.adjacent(friend, foe) for foe in foes):
                return self._go_near(friend.square)
        return None

    def _go_near(self, square: Square) -> Plan | None:
        route = self._ways.route(self._field.geometry.range.within(square, 2))
        return self._ways.along(route) if route else None

    def _my_share(self, posts: list[Square], foe: Creature) -> list[Square]:
        """What is left once the friends who are nearer have each taken the nearest."""
        field, left = self._field, [at for at in posts if not self._field.unit_at(at)]
        friends = sorted(self._delve.site.characters, key=lambda u: (field.distance(u, foe), u.id))
        for friend in takewhile(lambda one: one.id != self._me.id, friends):
            if left and not field.adjacent(friend, foe):
                left.remove(min(left, key=partial(field.distance, friend)))
        return [self._me.square] if self._me.square in posts else left

    def _arm(self) -> Plan | None:
        book, me = self._delve.book, self._me
        for item in me.items:
            if item.key in book.gear and not item.worn:
                rival = pack.worn(book, me, pack.slot(book, item))
                hands = [one for one in me.items if one.worn and pack.slot(book, one) != pack.BODY]
                has_room = len(hands) < pack.HANDS or pack.slot(book, item) == pack.BODY
                better = book.price(item) > book.price(rival) if rival else has_room
                deed = Deed("equip", wares=(Ware(item.key),))
                if better and (not rival or rival.key != item.key) and self._can(deed):
                    return Plan.of(deed=deed)
        return None

    def _loot(self) -> Plan | None:
        prizes: dict[Square, Deed] = {}
        for square, deed in self._prizes():
            posts = [at for at in self._field.beside(square) if self._field.ground[at].enter]
            near = self._field.distance(self._me, square) <= _NEAR
            if posts and near and self._can(deed, posts[0]):
                prizes = dict.fromkeys(posts, deed) | prizes
        route = self._ways.route(prizes)
        if route is None or route.cost > 2 * _NEAR:
            return None
        return self._ways.along(route, [prizes[route.end]])

    def _prizes(self) -> Iterator[tuple[Square, Deed]]:
        delve = self._delve
        yield from ((square, Deed("pick_up", square)) for square in delve.site.floor)
        for square in sorted(delve.squares("chest"), key=reading_order):
            if any(square in trap.triggers for trap in delve.site.traps):
                yield square, Deed("disarm", square)
            elif delve.tile(square).opens or has_key(delve, square):
                yield square, Deed("open", square)
            elif usable(delve, self._me, "lockpick"):
                yield square, Deed("pick_lock", square)

    @cached_property
    def _leader(self) -> Creature:
        """The toughest of those who mean to stay."""
        party = self._delve.site.characters
        return max(party, key=lambda one: (not self._has_had_enough(one), one.max_hp, one.id))

    def _rejoin(self) -> Plan | None:
        is_far = self._field.distance(self._me, self._leader) > _LEASH
        return self._go_near(self._leader.square) if is_far else None

    def _explore(self) -> Plan | None:
        """All make for the place that is nearest to the leader."""
        ways, start = self._ways, self._leader.square
        strides = [
            at
            for at in ways.frontier()
            if self._field.distance(self._leader, at) > _STRIDE or not self._field.ground[at].enter
        ]
        route = ways.route(strides, start) or ways.route(ways.frontier(), start)
        if route and start != self._me.square:
            route = ways.route([route.end])
        return ways.along(route) if route else None


def _health(unit: Creature) -> int:
    return 100 * unit.hp // unit.max_hp


def _with_fallback(plan: Plan) -> Plan:
    """A friend may kill the victim first."""
    branch = plan.branches[0] if plan.branches else Branch()
    if not (branch.deed and isinstance(branch.deed.target, Who)):
        return plan
    other = replace(branch, deed=replace(branch.deed, target=Pick("nearest")))
    return Plan((replace(branch, when=(Condition("possible"),)), other))
