"""Death and rebirth."""

from functools import partial

from moderator.games.mythrill.clock import Phase, Rank
from moderator.games.mythrill.night import newspaper
from moderator.games.mythrill.night.night import Night
from moderator.games.mythrill.state import Question, Unit
from moderator.games.mythrill.world import Scope


def check_deaths(night: Night) -> None:
    dying = []
    for unit in night.living():
        if unit.doubles:
            unit.doubles = tuple(double for double in unit.doubles if double.hp)
        if unit.hp <= 0:
            dying.append(unit)
    if dying:
        die(night, dying)
        night.at(night.cycle, Rank.DEATH, Phase.REPORT, partial(check_deaths, night))  # Revenge


def die(night: Night, dying: list[Unit], blow: Scope | None = None) -> None:
    """`blow` is what killed outright. Those who die together cannot answer each other."""
    for unit in dying:
        unit.alive = False
        night.deaths.append(unit)
        killers = [killer.seat for killer in night.killers(unit)]
        night.log.step("dies", blow.key if blow else "death", None, unit, killers=killers)
        newspaper.obituary(night, unit)
    for unit in dying:
        night.fire("death", blow.between(unit, None) if blow else Scope(night, unit))
        for killer in night.killers(unit):
            night.fire("kill", Scope(night, killer, unit))
        for mourner in night.living():
            if night.allied(mourner, unit):
                night.fire("ally_death", Scope(night, mourner, unit))
        _bury(night, unit)
    _queue_for_second_life(night, dying)


def remove(night: Night, unit: Unit) -> None:
    """By the host: with no killer, no answer to the death, and no way back."""
    state, seat = night.state, unit.seat
    if unit.alive:
        state.departed += (seat,)
    unit.alive, unit.removed, unit.named = False, True, True
    _bury(night, unit)
    state.rebirths = tuple(one for one in state.rebirths if one.seat != seat)
    state.questions = tuple(one for one in state.questions if one.seat != seat)
    state.petitions = tuple(one for one in state.petitions if one.seat != seat)


def reinstate(night: Night, unit: Unit, rule: str) -> None:
    """By the host, as though the unit had not died or been removed."""
    state, seat = night.state, unit.seat
    unit.removed = False
    revive(night, unit, rule)
    state.departed = tuple(one for one in state.departed if one != seat)
    state.fallen = tuple(one for one in state.fallen if one != seat)
    state.questions = tuple(q for q in state.questions if q != Question(seat, "second_life"))


def _bury(night: Night, unit: Unit) -> None:
    night.dress(unit, ())
    unit.doubles, unit.delayed = (), ()
    unit.inside, unit.form, unit.hp = False, None, 0
    night.refit(unit)


def _queue_for_second_life(night: Night, dead: list[Unit]) -> None:
    state = night.state
    passed_over = {*state.fallen, *(rebirth.seat for rebirth in state.rebirths)}
    waiting = [unit for unit in dead if unit.seat not in passed_over]
    while waiting:
        first = night.luck.one_of(waiting, "fallen")
        waiting.remove(first)
        state.fallen += (first.seat,)


def revive(night: Night, unit: Unit, rule: str) -> None:
    """At full hp, and outside unless it cannot be."""
    unit.alive = True
    unit.inside = night.immune(unit, "expulsion")
    unit.seen = "inside" if night.recruit(unit.seat, unit.role).inside else "outside"
    night.refit(unit)
    unit.hp = unit.max_hp
    night.state.rebirths = tuple(r for r in night.state.rebirths if r.seat != unit.seat)
    night.log.step("reborn", rule, None, unit, hp=unit.hp)
    night.log.publish("rebirth", seat=unit.seat, role=unit.role, rule=rule)


def rebirths(night: Night) -> None:
    """Those that were promised for this cycle."""
    for rebirth in night.state.rebirths:
        if (rebirth.turn, rebirth.cycle) == (night.state.turn, night.cycle):
            unit = night.state.units[rebirth.seat]
            unit.spent = {}
            revive(night, unit, rebirth.rule)
