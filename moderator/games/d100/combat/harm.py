"""Damage as it reaches the Hearts, the Body and the abilities; injuries; and healing."""

from collections import defaultdict
from dataclasses import replace

from moderator.games.d100.combat import channelling, luck, statuses
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.entries.rules import Location
from moderator.games.d100.percentile import Roll, inverse
from moderator.games.d100.state import Fighter, Injury
from moderator.games.d100.sums import Sum
from moderator.games.d100.vocabulary import Cause


def would_fell(fray: Fray, unit: Fighter, amount: int) -> bool:
    held = fray.book.statuses
    wards = [one for one in unit.statuses if one.status in held]
    amount -= sum(one.size for one in wards if held[one.status].absorbs == "damage")
    return amount >= unit.body + (0 if fray.of(unit).defenceless else unit.hearts)


def deal(
    fray: Fray,
    unit: Fighter,
    damage: Sum,
    source: Fighter | None,
    element: str,
    *,
    hit: Roll | None = None,  # of an attack that got through, which may injure
    spell: bool = False,
    to_body: bool = False,
) -> int:
    """Gives what reached the Hearts or the Body."""
    fray.log.tell("damage", unit, how=element, sum=damage, amount=damage.total)
    unit.awake, before = True, fray.of(unit)
    amount = damage.total if to_body else _past_wards(fray, unit, damage.total, source, spell)
    taken = 0 if to_body or before.defenceless else min(amount, unit.hearts)
    knocks_out = bool(hit and hit.critical and before.defenceless and unit.body)
    wound = unit.body if knocks_out else amount - taken
    if taken:
        untapped = before.untapped
        unit.hearts -= taken
        tapped = untapped[: len(untapped) - len(fray.of(unit).untapped)]
        fray.log.tell("hearts", unit, left=unit.hearts, tapped=[list(card) for card in tapped])
    if wound:
        unit.body -= wound
        how = "knock_out" if knocks_out else "" if unit.body else "zero"
        fray.log.tell("body", unit, how=how, left=unit.body)
    if wound and hit and unit.alive:
        _injure(fray, unit, hit, before.defenceless)
    fray.of(unit).refit()
    if not unit.alive:
        die(fray, unit)
    elif taken or wound:
        statuses.loosen(fray)
        channelling.concentrate(fray, unit)
        fray.fire("hurt", unit, source)
    return taken + wound


def die(fray: Fray, unit: Fighter) -> None:
    unit.body, unit.statuses = min(unit.body, -1), ()
    fray.of(unit).refit()
    fray.log.tell("death", unit, how="player" if unit.is_player else "")
    if unit.is_player:
        fray.log.whisper("fallen", unit)
    statuses.loosen(fray)


def _past_wards(fray: Fray, unit: Fighter, amount: int, source: Fighter | None, spell: bool) -> int:
    for one in unit.statuses:
        status = fray.book.statuses.get(one.status)
        if not (amount and status and status.absorbs in ("damage", spell and "spells")):
            continue
        taken = min(amount, one.size)
        amount -= taken
        fray.log.tell("absorbed", unit, what=one.status, amount=taken)
        statuses.amend(unit, one, replace(one, size=one.size - taken))
        if taken == one.size:
            statuses.cure(fray, unit, [one.status])
        if status.reflects and source and source.alive and source is not unit:
            back = Sum.of(one.status, taken).plus("dr", -fray.of(source).dr())
            deal(fray, source, back, unit, "energy")
    return amount


def _injure(fray: Fray, unit: Fighter, hit: Roll, defenceless: bool) -> None:
    grades = [grade for grade in fray.book.grades.values() if grade.degree <= hit.degree]
    if not (grades and fray.book.locations):
        return
    grade, result = max(grades, key=lambda grade: grade.degree), hit.result
    spared = _location(fray, result).vital and not _location(fray, inverse(result)).vital
    if spared and luck.spend(fray, unit, "injuries"):
        result = inverse(result)
    location, loss = _location(fray, result), hit.degree * (1 + hit.critical) * (1 + defenceless)
    abilities = dict(unit.sheet.abilities)
    abilities[location.ability] = max(-100, abilities[location.ability] - loss)
    unit.sheet = replace(unit.sheet, abilities=abilities)
    where = {"location": location.key, "result": result, "ability": location.ability}
    fray.log.tell("injury", unit, what=grade.key, amount=loss, **where)
    # The test comes before the injury's own penalty, under which nobody could pass it.
    shock = luck.Test(unit, fray.of(unit).chance("end", "save"), "save")
    if grade.mortal and not luck.check(fray, shock, None, "survival", "saves").succeeds:
        unit.body = -1
    unit.injuries += (Injury(grade.key, location.key, loss),)


def _location(fray: Fray, result: int) -> Location:
    locations = fray.book.locations
    return next((one for one in locations if result <= one.up_to), locations[-1])


def sap(fray: Fray, unit: Fighter, ability: str, damage: Sum) -> None:
    """Temporary ability damage, after any save."""
    damage = damage.plus("adr", -fray.of(unit).figure("adr"))
    if damage.total:
        unit.sapped = {**unit.sapped, ability: unit.sapped.get(ability, 0) + damage.total}
    left, unit.awake = fray.of(unit).score(ability), True
    fray.log.tell("sapped", unit, what=ability, sum=damage, amount=damage.total, left=left)


def heal(fray: Fray, unit: Fighter, pool: str, healing: Sum) -> None:
    """Of the abilities, the most damaged are restored first."""
    profile = fray.of(unit)
    healing = profile.modified(healing, ["healing"])
    amount = min(healing.total, profile.lost(pool))
    if pool == "hearts":
        left = unit.hearts = unit.hearts + amount
    elif pool == "body":
        left = unit.body = unit.body + amount
    else:
        sapped, rest = dict(unit.sapped), amount
        for ability in sorted(sapped, key=lambda ability: (-sapped[ability], ability)):
            sapped[ability], rest = max(0, sapped[ability] - rest), max(0, rest - sapped[ability])
        unit.sapped = {ability: damage for ability, damage in sapped.items() if damage}
        left = sum(sapped.values())
    fray.of(unit).refit()
    fray.log.tell("healed", unit, how=pool, sum=healing, amount=amount, left=left)
    if healing.total:
        fray.fire("healed", unit)
    if healing.total and pool == "body":
        fray.fire("mended", unit)


def seep(fray: Fray, unit: Fighter) -> None:
    """Lasting damage. What one source deals of one element meets DR only once."""
    pools: defaultdict[tuple[str, str, str], list[str]] = defaultdict(list)
    for one in unit.statuses:
        if (status := fray.book.statuses.get(one.status)) and status.harm:
            pools[one.source, status.harm.element, status.harm.ignores] += [one.status] * one.size
    for (name, element, ignores), keys in pools.items():
        if not unit.alive:
            break
        source, damage = fray.field.units.get(name), Sum()
        for key in dict.fromkeys(keys):
            harm, cause = fray.book.statuses[key].harm, Cause(key, source or unit)
            assert harm
            rolls = (
                fray.measure(harm.amount, cause, "damage", unit) for _ in range(keys.count(key))
            )
            damage = damage.plus(key, sum(roll.total for roll in rolls))
        if ignores != "everything":
            damage = damage.plus("dr", -fray.of(unit).dr(armour=ignores == "nothing"))
        deal(fray, unit, damage, source, element, to_body=ignores == "everything")
