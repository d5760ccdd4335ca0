"""A night in progress: the agenda, and how effects land and traits answer."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from moderator.engine.agenda import Agenda
from moderator.engine.dice import Dice
from moderator.engine.effects import Effect, Trigger
from moderator.engine.events import Json, Seat
from moderator.engine.orders import VOTE, Order
from moderator.engine.ruleset import BadSetting
from moderator.engine.vocabulary import unmet
from moderator.games.mythrill.book import Book
from moderator.games.mythrill.clock import DAWN, Phase, Rank, Time
from moderator.games.mythrill.entries import Held, Incident, Status
from moderator.games.mythrill.night.chronicle import Chronicle
from moderator.games.mythrill.night.deeds import Deeds
from moderator.games.mythrill.night.effect import NightEffect, effects_of
from moderator.games.mythrill.night.luck import Luck
from moderator.games.mythrill.night.visits import Visits, Watch
from moderator.games.mythrill.state import Delayed, State, Unit
from moderator.games.mythrill.world import Scope, World

_MOST_STEPS = 20_000  # a full table takes a few hundred


class Night(World):
    """`opening` is the state that it was given, and is never changed; `state` is its copy."""

    def __init__(self, book: Book, opening: State, orders: Sequence[Order], dice: Dice) -> None:
        units = {seat: unit.copy() for seat, unit in opening.units.items()}
        super().__init__(book, replace(opening, units=units))
        self.opening, self.orders = opening, orders
        self._slots = {(order.seat, order.slot): order.data for order in orders}
        self.votes = {s: vote for s in self.present if (vote := self.ordered(s, VOTE))}
        self.agenda: Agenda[Time, Callable[[], None]] = Agenda(Time(0, 0, 0))
        self.log = Chronicle(self)
        self.luck = Luck(self, dice)
        self.deeds = Deeds(self)
        self.visits = Visits(self)
        self.rehearsal = False  # a dry run for Madness
        self.verdict: tuple[Seat, str] | None = None  # the nominee, and the event
        self.absorbed: dict[tuple[Seat, str], int] = {}  # by each nightly reduction
        self.wounds: dict[Seat, list[tuple[Unit, bool]]] = {}  # by whom, and if answerably
        self.kicks: list[tuple[Unit | None, Unit, int]] = []  # who, whom, in which cycle
        self.deaths: list[Unit] = []
        self.minds: list[tuple[Unit, Unit]] = []  # who reads whose
        self._fired: set[tuple[Seat, str, Seat | None]] = set()

    def ordered(self, seat: Seat, slot: str) -> Json | None:
        return self._slots.get((seat, slot))

    def play(self) -> None:
        for taken, step in enumerate(self.agenda):
            if taken > _MOST_STEPS:
                raise BadSetting(f"house rules set each other off for ever in cycle {self.cycle}")
            self.cycle = self.agenda.now.cycle
            step()

    def at(self, cycle: int, rank: int, phase: Phase, step: Callable[[], None]) -> None:
        self.agenda.add(Time(cycle, rank, phase), step)

    def soon(self, phase: Phase, step: Callable[[], None]) -> None:
        """In this cycle: at that phase, or next if it has passed."""
        self.agenda.add(Time(self.cycle, self.agenda.now.rank, phase), step)

    def refit(self, unit: Unit) -> None:
        before = unit.max_hp
        super().refit(unit)
        if unit.max_hp != before and unit.alive:
            after = unit.max_hp
            self.log.trace(
                "sum", unit.face, None, unit, stat="max_hp", before=before, after=after, hp=unit.hp
            )

    def killers(self, victim: Unit, *, answerable: bool = False) -> list[Unit]:
        wounds = self.wounds.get(victim.seat, ())
        found = {by.seat: by for by, can in wounds if by is not victim and (can or not answerable)}
        return list(found.values())

    def run(self, effects: Sequence[Effect], scope: Scope) -> None:
        for effect in cast(Sequence[NightEffect], effects):
            chance = None if effect.rolls_its_own_chance else effect.chance
            if chance is None or self.luck.passes(scope, effect.address(scope.key), chance):
                chosen = effect.to.select(scope)
                if isinstance(chosen, Watch):
                    self.visits.watch(chosen, effect, scope)
                else:
                    for unit in chosen:
                        self.aim(effect, scope, unit)

    def aim(self, effect: NightEffect, scope: Scope, unit: Unit) -> None:
        """Conditions are read now, from the cycle's opening state; the effect waits its turn."""
        scope = scope.between(scope.me, unit)
        if not (effect.when and unmet(effect.when, scope)):
            self.send(effect, scope, unit)

    def send(self, effect: NightEffect, scope: Scope, unit: Unit) -> None:
        phase, land = effect.timing(self.book), partial(self._land, effect, scope, unit)
        if effect.cycle is not None and effect.cycle > self.cycle and not scope.late:
            self.at(effect.cycle, Rank.REST, phase, land)
        elif phase is Phase.DAWN:
            self.at(DAWN, Rank.OPENING, phase, land)
        elif phase is Phase.NOW:
            land()
        else:
            self.soon(phase, land)

    def _land(self, effect: NightEffect, scope: Scope, unit: Unit) -> None:
        is_reached = unit.alive or (effect.reaches_the_dead and not unit.removed)
        if not is_reached or self._put_off(effect, scope, unit):
            return
        if not (effect.harms(self.book) and self.spared(scope, unit)):
            effect.apply(self, scope, unit)

    def _put_off(self, effect: NightEffect, scope: Scope, unit: Unit) -> bool:
        if scope.late or not (unit.statuses and effect.can_be_delayed) or self.cycle == DAWN:
            return False
        if not (delay := self.substitute(unit, "night")):
            return False
        effects = effects_of(self.book.entries[scope.key])
        place = next(place for place, one in enumerate(effects) if one is effect)
        source = scope.source.seat if scope.source else None
        named = scope.deed.command.targets if scope.deed else ()
        pierces, blow = tuple(self.pierced(scope)), effect.blow(self, scope, unit)
        unit.delayed += (Delayed(scope.key, place, scope.origin, source, named, pierces, blow),)
        self.log.step("delayed", scope.key, scope.source, unit, by=delay.key)
        return True

    def spared(self, scope: Scope, unit: Unit) -> bool:
        """Whether harm is called off: its source would not hurt the unit, or nothing may."""
        if scope.source and self.withheld(scope.between(scope.source, unit), "harming"):
            return True
        return self.stopped(scope.between(unit, scope.source), "harm")

    def pierced(self, scope: Scope) -> Collection[str]:
        """What the acting rule goes through."""
        if scope.late:
            return scope.late.pierces
        if scope.origin != "action" or scope.deed is None:
            return ()
        actor = scope.deed.actor
        pierced = scope.deed.action.pierces
        for trait in self.acting_kit(actor, scope.deed).piercers(Scope(self, actor)):
            pierced += trait.pierces
        return pierced

    def stopped(self, scope: Scope, thing: str) -> bool:
        """Whether a trait of `scope.me` stops what the other is doing to it."""
        for trait, veto in self.kit(scope.me).stopping(thing, scope):
            pierced = self.pierced(scope)
            if veto.by in pierced or trait.kind in pierced:
                self.log.step("pierced", scope.key, scope.other, scope.me, through=trait.key)
            elif veto.chance is None or self.luck.passes(
                scope, veto.address(trait.key), veto.chance
            ):
                self.log.step("vetoed", scope.key, scope.other, scope.me, thing=thing, by=trait.key)
                return True
        return False

    def withheld(self, scope: Scope, thing: str) -> bool:
        """Whether a trait of `scope.me` stops what it is itself doing to the other."""
        deed = scope.deed if scope.origin == "action" else None
        for trait, veto in self.acting_kit(scope.me, deed).stopping(thing, scope):
            if veto.chance is None or self.luck.passes(scope, veto.address(trait.key), veto.chance):
                self.log.step("vetoed", scope.key, scope.me, scope.other, thing=thing, by=trait.key)
                return True
        return False

    def reckon(
        self, scope: Scope, stat: str, value: float, of: str = "", *, pierced: Collection[str] = ()
    ) -> float:
        """Apply the modifiers of `scope.me` to a number, rolling those that have a chance."""
        me = scope.me
        if stat not in self.kit(me).modifiers:
            return value
        for trait, modifier in self.modifiers(scope, stat, of):
            address = modifier.address(trait.key)
            if trait.kind in pierced:
                self.log.step("pierced", scope.key, scope.other, me, through=trait.key)
            elif modifier.chance is None or self.luck.passes(scope, address, modifier.chance):
                after = modifier.changed(value, me.odds.get(address) if stat == "chance" else None)
                self.log.trace(
                    "sum", trait.key, me, scope.other, stat=stat, before=value, after=after
                )
                value = after
        return value

    def fire(self, moment: str, scope: Scope, *, only: str | None = None) -> None:
        """Let the triggers of `scope.me` answer a moment; with `only`, those of one trait."""
        for trait, trigger in self.kit(scope.me).answering(moment, scope):
            if only in (None, trait.key):
                self._trigger(trait, trigger, scope)

    def primed(self, moment: str, scope: Scope) -> tuple[str, ...]:
        """The traits of `scope.me` that would answer a moment now."""
        answering = self.kit(scope.me).answering(moment, scope)
        return tuple(dict.fromkeys(trait.key for trait, _ in answering))

    def set_off(self, keys: Sequence[str], moment: str, scope: Scope) -> None:
        """Let traits that were primed answer, though they may have lapsed since."""
        for key in keys:
            entry = self.book.entries.get(key)
            trait = entry if isinstance(entry, Held) else self.book.statuses.get(key)
            if trait:
                for trigger in (one for one in trait.triggers if moment in one.on):
                    self._trigger(trait, trigger, scope)

    def fire_for_all(self, moment: str) -> None:
        for unit in self.living():
            if moment in self.kit(unit).triggers:
                self.fire(moment, Scope(self, unit))

    def _trigger(self, trait: Held, trigger: Trigger, scope: Scope) -> None:
        me, other, address = scope.me, scope.other, trigger.address(trait.key)
        firing = me.seat, address, other.seat if other and trigger.once == "each" else None
        if trigger.once and (firing in self._fired or trait.key in self.state.happened):
            return
        if trigger.chance is not None and not self.luck.passes(
            scope, address, trigger.chance, keep=trigger.once == "night"
        ):
            return
        if trigger.once:
            self._fired.add(firing)
        if trigger.once == "game":
            self.state.happened += (trait.key,)
        if isinstance(trait, Incident):
            self.log.step("incident", trait.key, me)
            if not (scope.deed and scope.deed.command.stealth):
                self.log.publish("incident", incident=trait.key)
        worn = me.status(trait.key) if isinstance(trait, Status) else None
        source, origin = (self.unit(worn.source), "status") if worn else (me, "passive")
        answer = Scope(self, me, other, trait, source, origin, scope.deed, (other or me,))
        answer.amount = scope.amount
        self.run(trigger.effects, answer)


def tonight(scope: Scope) -> Night:
    """Effects and their selectors run only at night."""
    return cast(Night, scope.world)
