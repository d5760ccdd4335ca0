"""Kills, what stands in their way, and deaths."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from moderator.games.mafia.state import Cause, Death, Unit
from moderator.games.mafia.turn.clock import Stage
from moderator.games.mafia.world import Scope

if TYPE_CHECKING:
    from moderator.games.mafia.turn.turn import Turn

_SUCCESSION = ("inherit", "become")


@dataclass(eq=False, slots=True)
class Cover:
    """What a doctor or a bodyguard gives."""

    scope: Scope  # of its giver
    kills: int | None  # that it can still stop
    strikes_back: bool = False

    def take_a_kill(self) -> None:
        if self.kills:
            self.kills -= 1


@dataclass(frozen=True, slots=True)
class Blow:
    scope: Scope  # of the killer
    passed: tuple[Cover, ...] = ()  # by these bodyguards, each to themselves
    answerable: bool = True  # an answer is not, or two elite guards might never stop


class Life:
    """Kills are simultaneous: one who dies tonight still protects, guards and kills."""

    def __init__(self, turn: "Turn") -> None:
        self._turn = turn
        self.protections: dict[Unit, list[Cover]] = {}
        self.guards: dict[Unit, list[Cover]] = {}
        self.followers: dict[Unit, list[Scope]] = {}  # who die if this unit is killed
        self.deaths: list[Unit] = []
        self._unmourned: list[Unit] = []

    def is_defended(self, unit: Unit) -> bool:
        vetoes = self._turn.kit(unit).vetoes
        return unit in self.protections or unit in self.guards or "kill" in vetoes

    def strike(self, blow: Blow, victim: Unit) -> None:
        turn, scope = self._turn, blow.scope
        if turn.opening.units[victim.seat].death:
            return
        if "attacked" in turn.triggers.moments:
            turn.triggers.fire("attacked", victim, [(scope.me, scope.deed)])
        if self.is_defended(victim) and self._is_stopped(blow, victim):
            return
        self.die(victim, scope)
        if victim in self.followers or "killed" in turn.triggers.moments:
            turn.at(Stage.KILL, partial(self._avenge, victim, scope))

    def die(self, unit: Unit, scope: Scope | None, cause: Cause | None = None) -> None:
        turn = self._turn
        rule, by = (scope.key, scope.me) if scope else (None, None)
        turn.log.step("dies", rule, by, unit)
        if not unit.alive:
            return
        self._fall(unit, cause or ("night" if turn.is_night else "day"))
        if "death" in turn.triggers.moments:
            turn.at(Stage.KILL, partial(turn.triggers.fire, "death", unit))
        if not self._unmourned:
            turn.at(Stage.MOURN, self._mourn)
        self._unmourned.append(unit)

    def remove(self, unit: Unit) -> None:
        """By the host. An heir succeeds, but nobody else pays for a player's absence."""
        if unit.alive:
            self._fall(unit, "removed")
            for heir in self._turn.living():
                self._turn.triggers.fire("other_death", heir, [(unit, None)], only=_SUCCESSION)

    def _fall(self, unit: Unit, cause: Cause) -> None:
        turn = self._turn
        death, seen = Death(turn.state.turn, cause), Scope(turn, unit)
        if turn.settings.flips != "none" and not turn.stopped(seen, "flip"):
            full = turn.settings.flips == "full"
            role = (turn.disguise(seen, "flip_role") or unit.role) if full else None
            death = Death(death.turn, cause, role, turn.disguise(seen, "flip_side") or unit.side)
        unit.death, turn.state.last_death = death, turn.state.turn
        turn.log.publish("died", seat=unit.seat, cause=cause, role=death.role, side=death.side)
        self.deaths.append(unit)

    def _is_stopped(self, blow: Blow, victim: Unit) -> bool:
        first, second = self._protected, self._guarded
        if self._turn.settings.first_defence == "bodyguard":
            first, second = second, first
        return first(blow, victim) or second(blow, victim) or self._armored(blow.scope, victim)

    def _protected(self, blow: Blow, victim: Unit) -> bool:
        turn = self._turn
        covers = [cover for cover in self.protections.get(victim, ()) if cover.kills != 0]
        if not covers or (blow.passed and not turn.settings.doctor_saves_bodyguard):
            return False
        if turn.pierces(blow.scope.deed, "protect", victim):
            return False
        cover = next((cover for cover in covers if cover.kills is None), covers[0])
        cover.take_a_kill()
        turn.log.step("saved", blow.scope.key, blow.scope.me, victim, by=cover.scope.me.seat)
        return True

    def _guarded(self, blow: Blow, victim: Unit) -> bool:
        turn, killer = self._turn, blow.scope.me
        covers = {
            cover.scope.me: cover
            for cover in self.guards.get(victim, ())
            if cover.kills != 0 and cover not in blow.passed and cover.scope.me is not victim
        }
        if not covers or turn.pierces(blow.scope.deed, "guard", victim):
            return False
        guard = turn.luck.one_of(covers, "guard", victim)
        cover = covers[guard]
        cover.take_a_kill()
        turn.log.step("intercepted", blow.scope.key, killer, victim, by=guard.seat)
        passed = replace(blow, passed=(*blow.passed, cover))
        turn.clock.wave(Stage.KILL).contest(guard, killer, partial(self.strike, passed, guard))
        if cover.strikes_back and blow.answerable:
            back = Blow(Scope(turn, guard, killer, cover.scope.rule), answerable=False)
            turn.clock.wave(Stage.KILL).contest(killer, guard, partial(self.strike, back, killer))
        return True

    def _armored(self, scope: Scope, victim: Unit) -> bool:
        """Each kill costs a limited vest a shot of its own."""
        turn = self._turn
        trait = turn.veto(scope.between(victim, scope.me), "kill")
        if trait and trait.key in turn.book.character(victim.role).limits:
            turn.spend(victim, trait.key)
            turn.refit(victim)
        return trait is not None

    def _avenge(self, victim: Unit, scope: Scope) -> None:
        turn = self._turn
        turn.triggers.fire("killed", victim, [(scope.me, scope.deed)])
        for follower in self.followers.pop(victim, ()):
            self.die(follower.me, follower)

    def _mourn(self) -> None:
        turn, dead, self._unmourned = self._turn, self._unmourned, []
        turn.triggers.fire_for_all("other_death", [(unit, None) for unit in dead])
