"""A day or a night in progress: how effects land, and what stops them."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from moderator.engine.dice import Dice
from moderator.engine.effects import Effect
from moderator.engine.kit import Kit
from moderator.engine.ruleset import Outcome
from moderator.engine.vocabulary import unmet
from moderator.games.mafia.book import Book
from moderator.games.mafia.deed import Deed
from moderator.games.mafia.entries import Held
from moderator.games.mafia.state import State, Unit
from moderator.games.mafia.turn.chronicle import Chronicle
from moderator.games.mafia.turn.clock import Clock, Stage, Step, Wave
from moderator.games.mafia.turn.effect import TurnEffect
from moderator.games.mafia.turn.life import Life
from moderator.games.mafia.turn.luck import Luck
from moderator.games.mafia.turn.traffic import Traffic
from moderator.games.mafia.turn.triggers import Triggers
from moderator.games.mafia.world import Scope, World


class Turn(World):
    """`opening` is the state that it was given, and is never changed; `state` is its copy."""

    def __init__(self, book: Book, opening: State, dice: Dice) -> None:
        super().__init__(book, opening.copy())
        self.opening = opening
        self.present = self.living()
        self.places = {seat: place for place, seat in enumerate(opening.units)}
        self.clock = Clock()
        self.log = Chronicle(self)
        self.luck = Luck(self, dice)
        self.traffic = Traffic(self)
        self.triggers = Triggers(self)
        self.life = Life(self)
        self._kits: dict[Unit, Kit[Held]] = {}
        for unit in self.state.units.values():
            self.refit(unit)
        self.uses: dict[tuple[Unit, str], None] = {}  # of rules; they count once the turn is over

    def kit(self, unit: Unit) -> Kit[Held]:
        return self._kits[unit]

    def refit(self, unit: Unit) -> None:
        """Follow a change in what a unit holds."""
        kit = self._kits[unit] = super().kit(unit)
        self.triggers.moments.update(kit.triggers)

    def at(self, stage: Stage, step: Step) -> None:
        self.clock.wave(stage).steps.append(step)

    def play(self) -> None:
        for wave in self.clock:
            for step in wave.steps:
                step()
            self._break(wave)

    def outcome(self) -> Outcome[State]:
        for unit, key in self.uses:
            self.spend(unit, key)
        return Outcome(self.state, self.log.events())

    def run(self, effects: Sequence[Effect], scope: Scope) -> None:
        """Those that change actions land now, and the rest wait for their stage."""
        for effect in cast("Sequence[TurnEffect]", effects):
            if effect.sways(self.book):
                for unit in self._chosen(effect, scope):
                    self._land(effect, scope, unit)
            else:
                self.clock.wave(effect.stage).effects.append((effect, scope))

    def evades(self, deed: Deed, unit: Unit) -> bool:
        """Whether an action fails on a unit as a whole."""
        actor, action = deed.actor, deed.action
        if unit is actor:
            return False
        if unit in self.traffic.hidden and not self.pierces(deed, "hide", unit):
            self.log.step("failed", action.key, actor, unit, by=None)
            return True
        if "acting" in (kit := self._kits[actor]).vetoes:
            scope = Scope(self, actor, unit, action, deed)
            for trait, veto in kit.stopping("acting", scope):
                if self.luck.passes(veto, trait.key, scope):
                    self.worked(actor, trait.key)
                    self.log.step("failed", action.key, actor, unit, by=trait.key)
                    return True
        guarded = "action" in self._kits[unit].vetoes
        return guarded and self.stopped(Scope(self, unit, actor, action, deed), "action")

    def pierces(self, deed: Deed | None, thing: str | None, unit: Unit | None = None) -> bool:
        """Asked only when the thing is in the way, since it uses up a shot."""
        if deed is None or (rule := self.piercer(deed, thing)) is None:
            return False
        self.worked(deed.actor, rule.key)
        self.log.step("pierced", deed.action.key, deed.actor, unit, through=thing)
        return True

    def veto(self, scope: Scope, thing: str) -> Held | None:
        """The trait of `scope.me` that stops a thing, if one does."""
        kit, me = self._kits[scope.me], scope.me
        for trait, veto in kit.stopping(thing, scope) if thing in kit.vetoes else ():
            pierced = self.pierces(scope.deed, veto.by, me)
            if not pierced and self.luck.passes(veto, trait.key, scope):
                rule = scope.key or None
                self.log.step("vetoed", rule, scope.other, me, thing=thing, by=trait.key)
                return trait
        return None

    def stopped(self, scope: Scope, thing: str) -> bool:
        if trait := self.veto(scope, thing):
            self.worked(scope.me, trait.key)
        return trait is not None

    def disguise(self, scope: Scope, stat: str) -> str | None:
        """What `scope.me` seems to be. The last counts, so a framed Godfather seems guilty."""
        kit = self._kits[scope.me]
        if stat not in kit.modifiers:
            return None
        for trait, modifier in reversed(kit.modifying(stat, scope, scope.key)):
            if modifier.becomes in self.book.held and self.luck.passes(modifier, trait.key, scope):
                self.worked(scope.me, trait.key)
                return modifier.becomes
        return None

    def worked(self, unit: Unit, trait: str) -> None:
        """A limited trait spends one shot for the whole turn, however often it works."""
        if trait in self.book.character(unit.role).limits:
            self.uses[unit, trait] = None

    def spend(self, unit: Unit, key: str) -> None:
        unit.used = unit.used | {key: (*unit.used.get(key, ()), self.state.turn)}

    def _break(self, wave: Wave) -> None:
        """Every effect finds its players before any lands, so that none comes first."""
        landings = []
        for effect, scope in wave.effects:
            for unit in self._chosen(effect, scope):
                if effect.is_contested(self, unit):
                    wave.contest(unit, scope.me, partial(self._land, effect, scope, unit))
                else:
                    landings.append((effect, scope, unit))
        for landing in landings:
            self._land(*landing)
        for unit, rivals in wave.rivals.items():
            if len(rivals) > 1:
                drawn = self.luck.some_of((rival for rival, _ in rivals), None, "first", unit)
                rivals.sort(key=lambda one: drawn.index(one[0]))
            for _, step in rivals:
                step()

    def _chosen(self, effect: TurnEffect, scope: Scope) -> Sequence[Unit]:
        units: Sequence[Unit] = effect.to.select(scope)
        if effect.when or effect.chance is not None:
            units = [unit for unit in units if self._applies(effect, scope, unit)]
        if effect.pick:
            return self.luck.some_of(units, effect.pick, effect.address(scope.key), scope.me)
        return units

    def _applies(self, effect: TurnEffect, scope: Scope, unit: Unit) -> bool:
        aimed = scope if effect.to.name == "self" else scope.between(scope.me, unit)
        return not unmet(effect.when, aimed) and self.luck.passes(effect, scope.key, aimed)

    def _land(self, effect: TurnEffect, scope: Scope, unit: Unit) -> None:
        if unit.death and not effect.reaches_the_dead:
            return
        deed = scope.deed
        if deed and unit not in deed.reached and self.evades(deed, unit):
            return
        vetoed = effect.do in self._kits[unit].vetoes and not effect.meets_its_own_vetoes
        if not (vetoed and self.stopped(scope.between(unit, scope.me), effect.do)):
            effect.apply(self, scope, unit)


def turn_of(scope: Scope) -> Turn:
    """Effects and their selectors run only while a turn resolves."""
    return cast("Turn", scope.world)
