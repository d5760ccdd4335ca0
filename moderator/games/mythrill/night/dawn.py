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
        night.refit(unit)
        night.log.step("gains", feature.key, None, unit)
        night.run(feature.effects, Scope(night, unit, unit, feature, unit, targets=(unit,)))


def unlock(night: Night) -> None:
    for unit in night.living():
        for feature in night.sheet(unit).locked:
            if feature.unlock and not unmet(feature.unlock, Scope(night, unit)):
                gain(night, unit, feature)


def wear(unit: Unit, new: Worn) -> None:
    """A status refreshes one that runs at the same time. It never stacks."""
    same = [worn for worn in unit.statuses if (worn.key, worn.wait) == (new.key, new.wait)]
    if same and same[0].turns > new.turns:
        new = replace(new, turns=same[0].turns)
    unit.statuses = (*(worn for worn in unit.statuses if worn not in same), new)


def age(night: Night) -> None:
    for unit in night.state.units.values():
        if unit.cooldowns:
            unit.cooldowns = {key: left - 1 for key, left in unit.cooldowns.items() if left > 1}
        statuses, unit.statuses = unit.statuses, ()
        for worn in statuses:
            if worn.wait:
                wear(unit, replace(worn, wait=worn.wait - 1))
            elif worn.turns > 1:
                wear(unit, replace(worn, turns=worn.turns - 1))
        if unit.form and unit.form.turns > 1:
            unit.form = replace(unit.form, turns=unit.form.turns - 1)
        elif unit.form:
            unit.hp, unit.max_hp, unit.form = unit.form.hp, unit.form.max_hp, None
            night.refit(unit)


def tell_changes(night: Night) -> None:
    """Only the net change is told, since each blow on its own would betray its source."""
    for seat, unit in night.state.units.items():
        old = night.opening.units[seat]
        for deed in night.deeds.of(unit):
            if deed.own:
                _tell_result(night, deed)
        if unit.hp != old.hp:
            night.log.tell(seat, "health", before=old.hp, after=unit.hp)
        if unit.role == old.role:
            had, has = _belongings(old), _belongings(unit)
            for key in has - had:
                night.log.tell(seat, "gained", key=key)
            for key in {*unit.lost} - {*old.lost} | (had - has if unit.alive else set()):
                night.log.tell(seat, "lost", key=key)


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
