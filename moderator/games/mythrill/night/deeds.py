"""The way of an action: planned, launched, arrived."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from moderator.engine.events import Seat
from moderator.engine.vocabulary import unmet
from moderator.games.mythrill.clock import LAST_CYCLE, Phase, Rank, Time
from moderator.games.mythrill.deed import Command, Deed, Result
from moderator.games.mythrill.night import newspaper
from moderator.games.mythrill.night.effect import does
from moderator.games.mythrill.odds import SUCCESS
from moderator.games.mythrill.state import Unit
from moderator.games.mythrill.world import Scope

if TYPE_CHECKING:
    from moderator.games.mythrill.night.night import Night

STEALTH = "stealth"
STEALTH_DELAY = 2  # cycles
EXPOSURE = 6.25  # per cent


class Deeds:
    def __init__(self, night: "Night") -> None:
        self._night = night
        self._by_seat: dict[Seat, list[Deed]] = {}
        self.skipping: dict[Seat, str] = {}  # by which rule
        self.blocked: dict[Seat, tuple[int, str]] = {}  # since which cycle, by which rule
        self.detours: dict[Seat, list[tuple[int, Unit]]] = {}  # since which cycle, to whom
        self.attackers: dict[Seat, list[Unit]] = {}  # those not yet answered
        self.in_print: dict[Seat, list[Deed]] = {}  # open attacks, by target
        self._chosen_detours: dict[tuple[Seat, int], Unit] = {}
        self._waiting: list[Deed] = []  # for the other half of a joint action

    def of(self, unit: Unit) -> list[Deed]:
        return self._by_seat.get(unit.seat, [])

    def pending(self, unit: Unit) -> list[Deed]:
        return [deed for deed in self.of(unit) if deed.ticket and deed.ticket.waiting]

    def plan(self, unit: Unit, commands: Sequence[Command], *, own: bool = True) -> list[Deed]:
        known = self._night.book.actions
        deeds = [self._deed(unit, command, own) for command in commands if command.action in known]
        mains = [deed for deed in deeds if deed.main and not deed.double]
        for extra in mains[1:]:
            extra.needs = next((deed for deed in deeds if deed.action.slots > 1), None)
        # The order of the lines in a message must not matter either.
        for deed in sorted(deeds, key=lambda deed: self._night.book.place[deed.action.key]):
            deed.ticket = self._night.agenda.add(self._time(deed), partial(self._launch, deed))
            self._by_seat.setdefault(unit.seat, []).append(deed)
        return deeds

    def reschedule(self, deed: Deed) -> int:
        assert deed.ticket
        self._night.agenda.move(deed.ticket, self._time(deed))
        return deed.ticket.key.cycle

    def override(self, deeds: Sequence[Deed], rule: str) -> None:
        for deed in deeds:
            assert deed.ticket
            self._night.agenda.cancel(deed.ticket)
            self._end(deed, "overridden", rule)

    def _deed(self, unit: Unit, command: Command, own: bool) -> Deed:
        night = self._night
        action = night.book.actions[command.action]
        deed = Deed(unit, action, command, night.book.double_of.get(action.key), own)
        deed.main = not night.together(unit, action)
        if action.aim == "orders":
            control = night.granting(unit, action.key)
            seats: Sequence[Seat | None] = [control.about if control else None]
        else:
            seats = command.targets[: {"ballot": 0, "detour": 1}.get(action.aim)]
        if command.marked and (mark := night.substituting(unit, "target")):
            deed.mark, seats = night.unit(mark.about), [mark.about, *seats]
        deed.targets = [target for seat in dict.fromkeys(seats) if (target := night.unit(seat))]
        shift = night.reckon(Scope(night, unit, deed=deed), "cycle", 0)
        deed.cycle, deed.shift = action.cycle, int(shift) + STEALTH_DELAY * command.stealth
        return deed

    def _time(self, deed: Deed) -> Time:
        earliest = max(self._night.cycle, 1)
        cycle = deed.action.cycle and min(max(deed.cycle + deed.shift, earliest), LAST_CYCLE)
        rank = deed.action.rank if cycle == 1 else Rank.REST
        if self._night.book.settings.blocks_stop_own_cycle and _is_block(deed):
            rank = min(rank, Rank.BLOCKS)
        return Time(cycle, rank, Phase.LAUNCH)

    def _launch(self, deed: Deed) -> None:
        night, actor = self._night, deed.actor
        scope = Scope(night, actor, None, deed.action, actor, "action", deed)
        if lapse := self._lapse(deed, scope):
            self._end(deed, *lapse)
            return
        actor.sneaked |= deed.command.stealth
        failure = self._failure(deed, scope)
        if not failure or night.book.settings.failed_actions_spend:
            self._pay(deed)
        if failure:
            self._end(deed, *failure)
            return
        self._redirect(deed)
        if deed.action.joint and not self._paired(deed):
            return
        if deed.targets:
            night.soon(Phase.ARRIVE, partial(self._arrive, deed, scope))
        else:
            self._set_out(deed)
            night.run(deed.action.effects, scope)

    def _lapse(self, deed: Deed, scope: Scope) -> tuple[Result, str] | None:
        """Why the action is not even attempted, and so costs nothing."""
        night, actor, action = self._night, deed.actor, deed.action
        if not actor.alive:
            return "stopped", "death"
        if actor.seat in self.skipping and "skip" not in action.pierces:
            return "skipped", self.skipping[actor.seat]
        if deed.needs and deed.needs.result not in ("pending", "done"):
            return "skipped", deed.needs.action.key
        if action.key not in night.actions(actor) or unmet(action.when, scope):
            return "stopped", "unavailable"
        return None

    def _failure(self, deed: Deed, scope: Scope) -> tuple[Result, str] | None:
        night, actor = self._night, deed.actor
        if deed.failed_by:
            return "stopped", deed.failed_by
        if block := self._block(deed, scope):
            return "stopped", block
        if deed.command.stealth:
            chance = EXPOSURE if deed.double else night.reckon(scope, "exposure", EXPOSURE)
            if night.luck.test(chance, STEALTH, actor, None):
                night.log.publish("exposed", actor=deed.face)
                return "exposed", STEALTH
        if not deed.double:
            if SUCCESS in actor.odds and not night.luck.passes(scope, SUCCESS, 100):
                return "stopped", SUCCESS
            night.fire("launch", scope)
        return ("stopped", deed.failed_by) if deed.failed_by else None

    def _block(self, deed: Deed, scope: Scope) -> str | None:
        night = self._night
        if deed.actor.seat not in self.blocked:
            return None
        since, rule = self.blocked[deed.actor.seat]
        same_cycle = night.book.settings.blocks_stop_own_cycle and not _is_block(deed)
        if since == night.cycle and not same_cycle:
            return None
        if deed.command.stealth or "block" in night.pierced(scope):
            night.log.step("pierced", deed.action.key, deed.actor, through=rule)
            return None
        return rule

    def _pay(self, deed: Deed) -> None:
        night, actor, action = self._night, deed.actor, deed.action
        if actor.gifts.get(action.key):
            actor.gifts[action.key] -= 1
        elif action.charges is not None:
            actor.spent[action.key] = actor.spent.get(action.key, 0) + 1
        if action.cooldown and (cooldown := night.cooldown(actor, action)):
            actor.cooldowns[action.key] = cooldown + 1  # dawn takes one off
        for resource, cost in action.cost.items():
            before = night.resource(actor, resource)
            after = actor.resources[resource] = max(before - cost, 0)
            night.log.trace(
                "sum", action.key, None, actor, stat=resource, before=before, after=after
            )

    def _redirect(self, deed: Deed) -> None:
        night, seat = self._night, deed.actor.seat
        rivals = [to for since, to in self.detours.get(seat, ()) if since < night.cycle]
        if not (rivals and deed.main and deed.targets):
            return
        if (seat, len(rivals)) not in self._chosen_detours:
            chosen = night.luck.one_of(rivals, "redirection", deed.actor)
            self._chosen_detours[seat, len(rivals)] = chosen
        self.retarget(deed, self._chosen_detours[seat, len(rivals)], "redirection")

    def retarget(self, deed: Deed, target: Unit, rule: str) -> None:
        deed.targets = [target, *(unit for unit in deed.targets[1:] if unit is not target)]
        self._night.log.step("retargeted", deed.action.key, deed.actor, target, by=rule)

    def _paired(self, deed: Deed) -> bool:
        """The first half of a joint action waits, and has failed unless the second comes."""
        for first in self._waiting:
            alike = first.action is deed.action and set(first.targets) == set(deed.targets)
            if alike and first.actor.alive:
                self._waiting.remove(first)
                deed.partner = first
                return True
        self._waiting.append(deed)
        deed.result = "stopped"
        self._night.log.step("waits", deed.action.key, deed.actor)
        return False

    def _arrive(self, deed: Deed, scope: Scope) -> None:
        night = self._night
        deed.targets = [target for target in deed.targets if target.alive]
        if not deed.targets:
            self._end(deed, "stopped", "death")
            return
        self._set_out(deed)
        actors = [deed.actor, deed.partner.actor] if deed.partner else [deed.actor]
        for actor in actors:
            for target in deed.targets:
                if target is not actor:
                    night.visits.pay(scope.between(actor, None), target)
        if deed.failed_by:
            night.log.step("stopped", deed.action.key, deed.actor, by=deed.failed_by)
            return
        answerable = does(deed.action, "hit") and "counter" not in deed.action.pierces
        for target in deed.targets:
            if target is deed.actor:
                continue
            if night.stopped(scope.between(target, deed.actor), "arrival"):
                deed.spared.append(target)
            elif answerable and "attacked" in night.kit(target).triggers:
                self._provoke(target, actors)
        scope.other, scope.targets = deed.targets[0], tuple(deed.targets)
        night.run(deed.action.effects, scope)

    def _provoke(self, target: Unit, actors: list[Unit]) -> None:
        def answer() -> None:
            self._night.fire("attacked", Scope(self._night, target))
            del self.attackers[target.seat]

        if target.seat not in self.attackers:
            self._night.soon(Phase.COUNTER, answer)
        attackers = self.attackers.setdefault(target.seat, [])
        attackers += [actor for actor in actors if actor not in attackers]

    def _set_out(self, deed: Deed) -> None:
        for half in filter(None, (deed, deed.partner)):
            half.result = "done"
            targets = [target.seat for target in deed.targets]
            self._night.log.step(
                "acts", deed.action.key, half.actor, targets=targets, stealth=half.command.stealth
            )
        newspaper.report(self._night, deed)

    def _end(self, deed: Deed, result: Result, rule: str) -> None:
        deed.result = result
        self._night.log.step(result, deed.action.key, deed.actor, by=rule)


def _is_block(deed: Deed) -> bool:
    return any(effect.do == "block" for effect in deed.action.effects)
