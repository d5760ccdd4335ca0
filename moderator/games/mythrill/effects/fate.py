"""The four effects that resist composition: Polymorph, Madness, new odds, and Return."""

from dataclasses import replace

from pydantic import Field, PositiveInt

from moderator.engine.effects import Effects, Percent
from moderator.games.mythrill.clock import Phase
from moderator.games.mythrill.deed import Command
from moderator.games.mythrill.entries import Action
from moderator.games.mythrill.night import course, life
from moderator.games.mythrill.night.effect import NightEffect
from moderator.games.mythrill.night.night import Night
from moderator.games.mythrill.odds import SUCCESS, listed_odds, percentages
from moderator.games.mythrill.state import Form, Unit
from moderator.games.mythrill.vocabulary import VOCABULARY
from moderator.games.mythrill.world import Scope

effect = VOCABULARY.effect


@effect("polymorph")
class Polymorph(NightEffect):
    turns: PositiveInt

    usual_phase = Phase.STANCE

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        if not (forms := night.book.of_kind("form")):
            return
        form = night.luck.lot(forms, scope.key, unit)
        night.log.publish("drawn", rule=scope.key, result=form)
        hp, max_hp = (unit.form.hp, unit.form.max_hp) if unit.form else (unit.hp, unit.max_hp)
        unit.form = Form(form, self.turns, hp, max_hp)
        unit.hp = unit.max_hp  # so that the form starts whole
        night.refit(unit)
        self._lash_out(night, scope, unit, form)

    def _lash_out(self, night: Night, scope: Scope, unit: Unit, form: str) -> None:
        """The form attacks whoever its orders were aimed at."""
        ordered = [deed for deed in night.deeds.pending(unit) if not deed.double]
        night.deeds.override(ordered, scope.key)
        aimed = [deed for deed in ordered if deed.targets and deed.targets[0] is not unit]
        attacks = night.book.parts(form, Action)
        if aimed and attacks:
            old = min(aimed, key=lambda deed: not deed.main)
            command = Command(attacks[0].key, (old.targets[0].seat,), old.command.stealth)
            night.deeds.plan(unit, [command], own=False)[0].failed_by = old.failed_by


@effect("madness")
class Madness(NightEffect):
    """Catches the targets, their visitors, those visitors' visitors... as a dry run finds them."""

    centre_idles: bool = False  # in the dry run
    centre: Effects
    others: Effects
    lots: PositiveInt  # how many times `drawn` falls on one of those caught
    drawn: Effects

    usual_phase = Phase.NOW
    reaches_the_dead = True
    can_be_delayed = False

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        if night.rehearsal or unit is not scope.targets[0]:  # several targets share one madness
            return
        centre = [target.seat for target in scope.targets]
        seats = course.rehearse(night, centre if self.centre_idles else ()).visits.closure(centre)
        caught = [one for one in night.living() if one.seat in seats]
        night.log.step("maddens", scope.key, None, caught=[one.seat for one in caught])
        for one in caught:
            night.run(self.centre if one.seat in centre else self.others, scope.onto(one))
        for _ in range(self.lots if caught else 0):
            night.run(self.drawn, scope.onto(night.luck.one_of(caught, scope.key)))


@effect("reroll_odds")
class RerollOdds(NightEffect):
    choices: tuple[Percent, ...] = Field(min_length=1)

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        choices = [f"{choice:g}" for choice in self.choices]
        for address in percentages(night, unit) or [SUCCESS]:
            unit.odds[address] = float(night.luck.lot(choices, scope.key, unit))
            night.log.step("new_odds", address, None, unit, chance=unit.odds[address])
        night.log.tell(unit.seat, "odds", odds=listed_odds(unit))


@effect("rewind")
class Rewind(NightEffect):
    """Back to how the unit was as the last turn opened, while the world moves on."""

    usual_phase = Phase.MOVE
    reaches_the_dead = True

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        past = night.opening.previous.get(unit.seat)
        if past is None or not past.alive:
            if past and unit.alive:
                life.die(night, [unit], scope)
            return
        if not unit.alive:
            life.revive(night, unit, scope.key)
            unit.seen = past.seen
        unit.hp, unit.max_hp, unit.inside = past.hp, past.max_hp, past.inside
        unit.doubles, unit.delayed = past.doubles, past.delayed
        unit.spent, unit.gifts, unit.resources = {**past.spent}, {**past.gifts}, {**past.resources}
        # Dawn is about to take a turn off each of these.
        night.dress(unit, [replace(worn, wait=worn.wait + 1) for worn in past.statuses])
        unit.cooldowns = {key: left + 1 for key, left in past.cooldowns.items()}
        unit.form = past.form and replace(past.form, turns=past.form.turns + 1)
        night.refit(unit)
        night.log.step("returns", scope.key, None, unit, hp=unit.hp)
