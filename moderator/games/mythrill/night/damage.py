"""The arithmetic of a hit, from the dodge to the last point of hp."""

from dataclasses import replace

from moderator.games.mythrill.night.night import Night
from moderator.games.mythrill.state import Blow, Unit
from moderator.games.mythrill.world import Scope


def strike(night: Night, scope: Scope, victim: Unit, base: int, address: str) -> Unit | None:
    """Who took the hit, even if it came to nothing; None if it was dodged or parried.

    A `base` of 0 only carries riders: it can be dodged, but nothing adds to it.
    """
    if base and (guard := _guard(night, victim)):
        night.log.step("diverted", scope.key, victim, guard)
        if night.spared(scope, guard):
            return None
        victim = guard
    sent = scope.late.blow if scope.late else None
    attack, defence = scope.between(scope.me, victim), scope.between(victim, scope.source)
    attack.type = defence.type = sent.type if sent else _type(night, attack, address)
    night.log.step("hit", scope.key, scope.source, victim, amount=base, type=attack.type)
    if night.stopped(defence, "hit"):
        return None
    if base:
        _land(night, scope, defence, sent.amount if sent else _force(night, attack, base, address))
        if sent:
            night.set_off(sent.riders, "hit", attack)
        elif scope.in_person:
            night.fire("hit", attack)
    return victim


def wind_up(night: Night, scope: Scope, victim: Unit, base: int, address: str) -> Blow:
    """The sender's side of a hit that will land another night."""
    attack = scope.between(scope.me, victim)
    attack.type = _type(night, attack, address)
    riders = night.primed("hit", attack) if scope.in_person else ()
    return Blow(base and _force(night, attack, base, address), attack.type, riders)


def _type(night: Night, attack: Scope, address: str) -> str:
    kind = attack.type
    for trait, modifier in night.modifiers(attack, "type", address) if attack.in_person else ():
        kind = modifier.becomes or kind
        night.log.step("retyped", attack.key, attack.me, attack.other, type=kind, by=trait.key)
    return kind


def _force(night: Night, attack: Scope, base: int, address: str) -> int:
    amount = night.reckon(attack, "amount", base, address)
    return int(night.reckon(attack, "damage_dealt", amount) if attack.in_person else amount)


def _land(night: Night, scope: Scope, defence: Scope, force: int) -> None:
    victim = defence.me
    amount = night.reckon(defence, "damage_doubled", force)
    amount = night.reckon(defence, "damage_taken", amount)
    if inversion := night.substitute(victim, "sign"):
        night.log.step("inverted", scope.key, scope.source, victim, by=inversion.key)
        mend(night, scope, victim, int(amount))
    else:
        amount = night.reckon(defence, "armor", amount, pierced=night.pierced(scope))
        wound(night, scope, victim, int(amount))


def _guard(night: Night, victim: Unit) -> Unit | None:
    worn = night.substituting(victim, "recipient") if victim.statuses else None
    guard = night.unit(worn.source) if worn else None
    return guard if guard and guard.alive and guard is not victim else None


def heal(night: Night, scope: Scope, unit: Unit, amount: int) -> None:
    if inversion := night.substitute(unit, "sign"):
        night.log.step("inverted", scope.key, scope.source, unit, by=inversion.key)
        wound(night, scope, unit, amount)
    else:
        mend(night, scope, unit, amount)


def mend(night: Night, scope: Scope, unit: Unit, amount: int) -> None:
    before, unit.hp = unit.hp, min(unit.hp + amount, unit.max_hp)
    night.log.trace(
        "sum", scope.key, scope.source, unit, stat="hp", before=before, after=unit.hp, amount=amount
    )


def wound(night: Night, scope: Scope, victim: Unit, amount: int) -> None:
    amount = _reduced(night, scope.between(victim, scope.source), amount)
    if amount <= 0:
        return
    left = _absorbed(night, scope, victim, amount)
    if left:
        before, victim.hp = victim.hp, victim.hp - left
        night.log.trace(
            "sum", scope.key, scope.source, victim, stat="hp", before=before, after=victim.hp
        )
    blame(night, scope, victim)
    if scope.in_person:
        dealt = scope.between(scope.me, victim)
        dealt.amount = amount
        night.fire("dealt", dealt)
    if scope.origin != "passive":  # counters never draw counters
        night.fire("wounded", scope.between(victim, scope.source))


def blame(night: Night, scope: Scope, victim: Unit) -> None:
    """Count the source among the victim's killers, should it die tonight."""
    deed = scope.deed if scope.origin == "action" else None
    answerable = not (deed and "counter" in deed.action.pierces)
    for source in (scope.source, deed and deed.partner and deed.partner.actor):
        if source:
            night.wounds.setdefault(victim.seat, []).append((source, answerable))


def _reduced(night: Night, defence: Scope, amount: int) -> int:
    """Each nightly reduction takes what it has left."""
    victim = defence.me
    for trait, modifier in night.modifiers(defence, "budget"):
        used = night.absorbed.get((victim.seat, trait.key), 0)
        taken = min(amount, int(modifier.changed(0)) - used)
        if taken > 0:
            night.absorbed[victim.seat, trait.key] = used + taken
            before, amount = amount, amount - taken
            night.log.trace(
                "sum", trait.key, victim, defence.other, stat="budget", before=before, after=amount
            )
    return amount


def _absorbed(night: Night, scope: Scope, victim: Unit, amount: int) -> int:
    """What is left after fields and double-roles."""
    sheet = night.sheet(victim)
    for key, resource in sheet.resources.items():
        if resource.absorbs and sheet.entries[key].kind not in night.pierced(scope):
            held = night.resource(victim, key)
            if taken := min(amount, held):
                victim.resources[key], amount = held - taken, amount - taken
                night.log.step(
                    "absorbed", key, scope.source, victim, amount=taken, left=held - taken
                )
    doubles = list(victim.doubles)
    for place, double in reversed(list(enumerate(doubles))):
        if taken := min(amount, double.hp):
            left, amount = double.hp - taken, amount - taken
            doubles[place] = replace(double, hp=left)
            night.log.step("absorbed", double.key, scope.source, victim, amount=taken, left=left)
    victim.doubles = tuple(doubles)
    return amount
