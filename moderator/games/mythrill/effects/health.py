"""Damage, healing, death and rebirth."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import NonNegativeInt, PositiveInt, model_validator

from moderator.engine.effects import Effects
from moderator.engine.vocabulary import word
from moderator.games.mythrill.clock import Phase
from moderator.games.mythrill.entries import ResourceKey
from moderator.games.mythrill.night import damage, life
from moderator.games.mythrill.night.effect import NightEffect
from moderator.games.mythrill.night.night import Night
from moderator.games.mythrill.state import Blow, Rebirth, Unit
from moderator.games.mythrill.vocabulary import VOCABULARY
from moderator.games.mythrill.world import Scope

effect = VOCABULARY.effect


@effect("hit")
class Hit(NightEffect):
    amount: NonNegativeInt
    up_to: PositiveInt | None = None
    type: Annotated[str, word("type")] = "b"
    then: Effects = ()  # riders, on whoever took it

    usual_phase = Phase.DAMAGE
    harmful = True

    @model_validator(mode="after")
    def _is_a_range(self) -> "Hit":
        if self.up_to is not None and self.up_to < self.amount:
            raise ValueError("up_to is less than amount")
        return self

    def blow(self, night: Night, scope: Scope, unit: Unit) -> Blow:
        scope.type = self.type
        return damage.wind_up(night, scope, unit, self._base(night, scope), self.address(scope.key))

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        scope.type, late = self.type, scope.late
        base = late.blow.amount if late and late.blow else self._base(night, scope)
        struck = damage.strike(night, scope, unit, base, self.address(scope.key))
        if struck and self.then:
            riders = scope.onto(struck)
            riders.late = replace(late, blow=None) if late and struck is unit else None
            night.run(self.then, riders)

    def _base(self, night: Night, scope: Scope) -> int:
        if self.up_to is None:
            return self.amount
        return night.luck.between(self.amount, self.up_to, self.address(scope.key), scope)


@effect("heal")
class Heal(NightEffect):
    amount: PositiveInt
    spends: ResourceKey | None = None  # it heals once for every `per` of this
    per: PositiveInt = 1

    usual_phase = Phase.HEAL

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        amount = int(night.reckon(scope, "amount", self.amount, self.address(scope.key)))
        if self.spends:
            times, unit.resources[self.spends] = divmod(night.resource(unit, self.spends), self.per)
            amount *= times
        if amount:
            damage.heal(night, scope, unit, amount)


@effect("kill")
class Kill(NightEffect):
    usual_phase = Phase.DAMAGE
    harmful = True
    can_be_delayed = False

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        damage.blame(night, scope, unit)
        life.die(night, [unit], scope)


@effect("restore")
class Restore(NightEffect):
    """Full hp and no ailments, for the living or the dead."""

    usual_phase = Phase.HEAL
    reaches_the_dead = True

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        if not unit.alive:
            life.revive(night, unit, scope.key)
            return
        damage.mend(night, scope, unit, unit.max_hp - unit.hp)
        ailments = {key for key, status in night.book.statuses.items() if status.harmful}
        night.dress(unit, [worn for worn in unit.statuses if worn.key not in ailments])


@effect("rebirth")
class PromiseRebirth(NightEffect):
    after: PositiveInt  # turns
    in_cycle: Literal[1, 11]

    usual_phase = Phase.NOW
    reaches_the_dead = True
    can_be_delayed = False

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        if not unit.alive:
            turn = night.state.turn + self.after
            night.state.rebirths += (Rebirth(unit.seat, turn, self.in_cycle, scope.key),)
