"""Effects on the actions that have yet to happen."""

from typing import Literal

from moderator.games.mythrill.clock import Phase
from moderator.games.mythrill.entries import Cycle
from moderator.games.mythrill.night.effect import NightEffect
from moderator.games.mythrill.night.night import Night
from moderator.games.mythrill.state import Unit
from moderator.games.mythrill.vocabulary import VOCABULARY
from moderator.games.mythrill.world import Scope

effect = VOCABULARY.effect


@effect("block")
class Block(NightEffect):
    usual_phase = Phase.ALTER
    harmful = True

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        if not night.stopped(scope.between(unit, scope.source), "block"):
            night.deeds.blocked.setdefault(unit.seat, (night.cycle, scope.key))
            night.log.step("blocks", scope.key, scope.source, unit)


@effect("redirect")
class Redirect(NightEffect):
    onto: Literal["self", "destination"]

    usual_phase = Phase.ALTER
    harmful = True

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        named = scope.deed.command.targets[1:] if scope.deed else ()
        destination = night.state.units[named[0]] if self.onto != "self" and named else scope.me
        if not night.stopped(scope.between(unit, scope.source), "redirection"):
            night.deeds.detours.setdefault(unit.seat, []).append((night.cycle, destination))
            night.log.step("redirects", scope.key, scope.source, unit, onto=destination.seat)


@effect("disrupt")
class Disrupt(NightEffect):
    """Its chance is rolled for each action."""

    usual_phase = Phase.ALTER
    harmful = True
    rolls_its_own_chance = True

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        for deed in night.deeds.pending(unit):
            if self.chance is None or night.luck.passes(
                scope, self.address(scope.key), self.chance
            ):
                deed.failed_by = scope.key


@effect("shift")
class Shift(NightEffect):
    by: int = 0
    into: Cycle | None = None  # other shifts still count, from this cycle

    usual_phase = Phase.STANCE

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        for deed in night.deeds.pending(unit):
            deed.cycle = deed.cycle if self.into is None else self.into
            deed.shift += self.by
            cycle = night.deeds.reschedule(deed)
            night.log.step("shifted", deed.action.key, unit, into=cycle, by=scope.key)


class _AtOnce(NightEffect):
    usual_phase = Phase.NOW
    can_be_delayed = False


@effect("skip")
class Skip(_AtOnce):
    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        night.deeds.skipping.setdefault(unit.seat, scope.key)


@effect("fail")
class Fail(_AtOnce):
    """The action that set off the trigger."""

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        if scope.deed:
            scope.deed.failed_by = scope.key


@effect("stray")
class Stray(_AtOnce):
    """The action that set off the trigger goes to someone else, by lot."""

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        if deed := scope.deed:
            others = [one for one in night.living() if one not in (deed.actor, *deed.targets)]
            if others and deed.targets:
                stranger = night.luck.one_of(others, f"{scope.key}/target", deed.actor)
                night.deeds.retarget(deed, stranger, scope.key)


@effect("command")
class TakeCommand(NightEffect):
    """The orders that came with the action replace the target's own."""

    usual_phase = Phase.ALTER
    harmful = True
    can_be_delayed = False

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        if scope.deed:
            night.deeds.override(night.deeds.pending(unit), scope.key)
            night.deeds.plan(unit, scope.deed.command.orders, own=False)


@effect("decree")
class Decree(_AtOnce):
    """The nominee and event that came with the action replace the vote's."""

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        if scope.deed and scope.deed.command.event:
            night.verdict = scope.deed.command.targets[0], scope.deed.command.event
