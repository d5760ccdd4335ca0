"""What is settled once the cycles are over, and what each player is then told."""

from dataclasses import replace

from moderator.engine.vocabulary import unmet
from moderator.games.mythrill.deed import Deed
from moderator.games.mythrill.entries import Feature
from moderator.games.mythrill.night.night import Night
from moderator.games.mythrill.state import Unit, Worn
from moderator.games.mythrill.world import Scope


def gain(night: Night, unit: Unit, feature: Feature) -> None:
    if feature.key not in unit.gained:
        unit.gained += (feature.key,)
        night.log.step("gains", feature.key, None, unit)
        night.refit(unit)
        night.run(feature.effects, Scope(night, unit, unit, feature, unit, targets=(unit,)))


def unlock(night: Night) -> None:
    for unit in night.living():
        for feature in night.sheet(unit).unlockable:
            if not unmet(feature.unlock, Scope(night, unit)):
                gain(night, unit, feature)


def age(night: Night) -> None:
    for unit in night.state.units.values():
        if unit.cooldowns:
            unit.cooldowns = {key: left - 1 for key, left in unit.cooldowns.items() if left > 1}
        if unit.statuses:
            lasting = (worn for worn in unit.statuses if worn.wait or worn.turns > 1)
            night.dress(unit, map(_a_turn_later, lasting))
        if unit.form and unit.form.turns > 1:
            unit.form = replace(unit.form, turns=unit.form.turns - 1)
        elif unit.form:
            night.log.step("reverts", unit.form.key, None, unit, hp=unit.form.hp)
            unit.hp, unit.max_hp, unit.form = unit.form.hp, unit.form.max_hp, None
            night.refit(unit)


def _a_turn_later(worn: Worn) -> Worn:
    return replace(worn, wait=worn.wait - 1) if worn.wait else replace(worn, turns=worn.turns - 1)


def tell_changes(night: Night) -> None:
    """Only the net change is told, since each blow on its own would betray its source."""
    for seat, unit in night.state.units.items():
        old = night.opening.units[seat]
        for deed in night.deeds.of(unit):
            if deed.own:
                _tell_result(night, deed)
        if unit.hp != old.hp:
            night.log.tell(seat, "health", before=old.hp, after=unit.hp)
        if unit.role == old.role and _outfit(unit) != _outfit(old):
            had, has = _belongings(old), _belongings(unit)
            for key in has - had:
                night.log.tell(seat, "gained", key=key)
            for key in {*unit.lost} - {*old.lost} | (had - has if unit.alive else set()):
                night.log.tell(seat, "lost", key=key)


def _outfit(unit: Unit) -> tuple[object, ...]:
    return unit.gained, unit.lost, unit.gifts, unit.form, unit.doubles


def _belongings(unit: Unit) -> set[str]:
    form = [unit.form.key] if unit.form else []
    return {*unit.gained, *unit.gifts, *form, *(double.key for double in unit.doubles)}


def _tell_result(night: Night, deed: Deed) -> None:
    command = deed.command
    night.log.tell(
        deed.actor.seat,
        "order",
        action=command.action,
        targets=list(command.targets),
        marked=command.marked,
        stealth=command.stealth,
        result=deed.result,
    )
