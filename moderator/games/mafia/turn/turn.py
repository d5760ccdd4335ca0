"""A day or a night in progress: the agenda, and how effects land and traits answer."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from moderator.engine.agenda import Agenda
from moderator.engine.dice import Dice
from moderator.engine.effects import Effect, Trigger
from moderator.engine.ruleset import Outcome
from moderator.engine.vocabulary import unmet
from moderator.games.mafia.book import Book
from moderator.games.mafia.deed import Deed
from moderator.games.mafia.entries import Entry, Held
from moderator.games.mafia.state import State, Unit
from moderator.games.mafia.turn.chronicle import Chronicle
from moderator.games.mafia.turn.clock import Stage, Time
from moderator.games.mafia.turn.effect import TurnEffect
from moderator.games.mafia.turn.life import Life
from moderator.games.mafia.turn.luck import Luck
from moderator.games.mafia.turn.traffic import Traffic
from moderator.games.mafia.world import Scope, World

Step = Callable[[], None]


class Turn(World):
    """`opening` is the state that it was given, and is never changed; `state` is its copy."""

    def __init__(self, book: Book, opening: State, dice: Dice) -> None:
        units = {seat: unit.copy() for seat, unit in opening.units.items()}
        super().__init__(book, replace(opening, units=units))
        self.opening = opening
        self.present = self.living()
        self.agenda: Agenda[Time, Step] = Agenda(Time(Stage.DAY))
        self.log = Chronicle(self)
        self.luck = Luck(self, dice)
        self.traffic = Traffic(self)
        self.life = Life(self)
        self._waves: dict[Time, list[Step]] = {}
        self._rivals: dict[tuple[Time, Unit], list[tuple[Unit, Step]]] = {}
        self._fired: set[tuple[Unit, int, Unit | None]] = set()
        self._worked: dict[tuple[Unit, str], None] = {}

    def play(self) -> None:
        for step in self.agenda:
            step()

    def outcome(self) -> Outcome[State]:
        for unit, key in self._worked:
            self.spend(unit, key)
        return Outcome(self.state, self.log.events())

    def at(self, stage: Stage, step: Step) -> None:
        """At that stage; or in a further wave, if it has begun."""
        self._schedule(self._next(stage), step)

    def contest(self, stage: Stage, unit: Unit, rival: Unit, step: Step) -> None:
        """Like `at`; but of the steps that meet on one unit, the dice say whose comes first."""
        now = self.agenda.now
        when = now if now.stage is stage and not now.landing else self._next(stage)
        when = Time(stage, when.wave, landing=True)
        if (when, unit) not in self._rivals:
            self._schedule(when, partial(self._settle, when, unit))
        self._rivals.setdefault((when, unit), []).append((rival, step))

    def run(self, effects: Sequence[Effect], scope: Scope) -> None:
        for effect in cast(Sequence[TurnEffect], effects):
            if effect.sways(self.book):
                for unit in self._chosen(effect, scope):
                    self._land(effect, scope.between(scope.me, unit), unit)
            else:
                self.at(effect.stage, partial(self._aim, effect, scope))

    def pierces(self, deed: Deed | None, thing: str | None, unit: Unit | None = None) -> bool:
        """Asked only when the thing is in the way, since it uses up a shot."""
        if deed is None or (rule := self.piercer(deed, thing)) is None:
            return False
        self.worked(deed.actor, rule)
        self.log.step("pierced", deed.action.key, deed.actor, unit, through=thing)
        return True

    def veto(self, scope: Scope, thing: str) -> Held | None:
        """The trait of `scope.me` that stops a thing, if one does."""
        kit = self.kit(scope.me)
        if thing not in kit.vetoes:
            return None
        for trait, veto in kit.stopping(thing, scope):
            if not self.pierces(scope.deed, veto.by, scope.me) and self.luck.passes(
                veto, trait.key, scope
            ):
                self.log.step(
                    "vetoed", scope.key or None, scope.other, scope.me, thing=thing, by=trait.key
                )
                return trait
        return None

    def stopped(self, scope: Scope, thing: str) -> bool:
        if trait := self.veto(scope, thing):
            self.worked(scope.me, trait)
        return trait is not None

    def fire(
        self, moment: str, unit: Unit, others: Sequence[tuple[Unit, Deed | None]] | None = None
    ) -> None:
        """Let a unit's triggers answer a moment, in which it meets all the others at once."""
        kit = self.kit(unit)
        if moment not in kit.triggers:
            return
        answers: dict[int, tuple[Held, Trigger, dict[Unit | None, Scope]]] = {}
        for other, deed in [(None, None)] if others is None else others:
            scope = Scope(self, unit, other, deed.action if deed else None, deed)
            for trait, trigger in kit.answering(moment, scope):
                answers.setdefault(id(trigger), (trait, trigger, {}))[2][other] = scope
        for trait, trigger, met in answers.values():
            self._trigger(moment, trait, trigger, unit, list(met))

    def fire_for_all(self, moment: str) -> None:
        for unit in self.living():
            self.fire(moment, unit)

    def worked(self, unit: Unit, rule: Entry) -> None:
        """A limited trait spends one shot for the whole turn, however often it works."""
        if rule.key in self.book.character(unit.role).limits or rule.kind == "action":
            self._worked[unit, rule.key] = None

    def spend(self, unit: Unit, key: str) -> None:
        unit.used = unit.used | {key: (*unit.used.get(key, ()), self.state.turn)}

    def _next(self, stage: Stage) -> Time:
        now = self.agenda.now
        return Time(stage, now.wave + 1 if stage <= now.stage else 0)

    def _schedule(self, when: Time, step: Step) -> None:
        if when not in self._waves:
            self.agenda.add(when, partial(self._break, when))
        self._waves.setdefault(when, []).append(step)

    def _break(self, wave: Time) -> None:
        for step in self._waves.pop(wave):
            step()

    def _settle(self, when: Time, unit: Unit) -> None:
        rivals = self._rivals.pop((when, unit))
        if len(rivals) > 1:
            drawn = self.luck.some_of((rival for rival, _ in rivals), None, "first", unit)
            rivals.sort(key=lambda one: drawn.index(one[0]))
        for _, step in rivals:
            step()

    def _chosen(self, effect: TurnEffect, scope: Scope) -> list[Unit]:
        units = list(effect.to.select(scope))
        if effect.when or effect.chance is not None:
            aimed = (scope.between(scope.me, unit) for unit in units)
            units = [
                unit
                for unit, one in zip(units, aimed, strict=True)
                if not unmet(effect.when, one) and self.luck.passes(effect, scope.key, one)
            ]
        if effect.pick:
            return self.luck.some_of(units, effect.pick, effect.address(scope.key), scope.me)
        return units

    def _aim(self, effect: TurnEffect, scope: Scope) -> None:
        landing = Time(effect.stage, self.agenda.now.wave, landing=True)
        for unit in self._chosen(effect, scope):
            land = partial(self._land, effect, scope.between(scope.me, unit), unit)
            if effect.is_contested(self, unit):
                self.contest(effect.stage, unit, scope.me, land)
            else:
                self._schedule(landing, land)

    def _land(self, effect: TurnEffect, scope: Scope, unit: Unit) -> None:
        if not (unit.alive or effect.reaches_the_dead):
            return
        deed = scope.deed
        if deed and unit is not scope.me and unit not in deed.reached and self.evades(deed, unit):
            return
        if effect.meets_its_own_vetoes or not self.stopped(
            scope.between(unit, scope.me), effect.do
        ):
            effect.apply(self, scope, unit)

    def evades(self, deed: Deed, unit: Unit) -> bool:
        """Whether an action fails on a unit as a whole."""
        actor, action = deed.actor, deed.action
        if unit is actor:
            return False
        if unit in self.traffic.hidden and not self.pierces(deed, "hide", unit):
            self.log.step("failed", action.key, actor, unit, by=None)
            return True
        if trait := self.withheld(deed, unit):
            self.worked(actor, trait)
            self.log.step("failed", action.key, actor, unit, by=trait.key)
            return True
        return self.stopped(Scope(self, unit, actor, action, deed), "action")

    def withheld(self, deed: Deed, unit: Unit) -> Held | None:
        kit, scope = self.kit(deed.actor), Scope(self, deed.actor, unit, deed.action, deed)
        if "acting" not in kit.vetoes:
            return None
        stopping = kit.stopping("acting", scope)
        return next((t for t, veto in stopping if self.luck.passes(veto, t.key, scope)), None)

    def _trigger(
        self, moment: str, trait: Held, trigger: Trigger, unit: Unit, met: list[Unit | None]
    ) -> None:
        """It answers each player once a turn at most, so triggers cannot echo for ever."""
        address, mark = f"{trigger.address(trait.key)}/once", id(trigger)
        met = [other for other in met if (unit, mark, other) not in self._fired]
        if trigger.once in ("night", "game"):
            if (unit, mark, None) in self._fired or address in unit.used:
                return
            if len(met) > 1:
                met = [self.luck.one_of(filter(None, met), trigger.address(trait.key), unit)]
        for other in met:
            self._fired.add((unit, mark, other))
            scope = Scope(self, unit, other, trait)
            if not self.luck.passes(trigger, trait.key, scope):
                continue
            if trigger.once in ("night", "game"):
                self._fired.add((unit, mark, None))
            if trigger.once == "game":
                self.spend(unit, address)
            self.worked(unit, trait)
            self.log.step("trigger", trait.key, unit, other, moment=moment)
            self.run(trigger.effects, scope)


def turn_of(scope: Scope) -> Turn:
    """Effects and their selectors run only while a turn resolves."""
    return cast(Turn, scope.world)
