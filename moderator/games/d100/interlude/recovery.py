"""What a rest heals, and how injuries and sickness run their course."""

from collections.abc import Collection
from dataclasses import replace

from moderator.games.d100 import annals
from moderator.games.d100.amounts import NOTHING
from moderator.games.d100.building import inventory
from moderator.games.d100.combat import harm, statuses
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.effects.health import Heal
from moderator.games.d100.entries.living import Good, Rest
from moderator.games.d100.percentile import SIDES, tens
from moderator.games.d100.state import Fighter, Injury
from moderator.games.d100.sums import Sum
from moderator.games.d100.vocabulary import Cause


def heal(fray: Fray, unit: Fighter, rest: Rest) -> None:
    profile, cause = fray.of(unit), Cause(rest.key, unit)
    if profile.lost("hearts") and rest.hearts:
        healing = fray.measure(rest.hearts, cause, "healing", unit)
        harm.heal(fray, unit, "hearts", healing.plus("highest_heart", profile.hearts[0].rank))
    elif profile.lost("hearts"):
        unit.hearts = profile.pool
        fray.log.tell("healed", unit, how="all_hearts", sum=Sum(), amount=0, left=unit.hearts)
    if profile.lost("body") and rest.body != NOTHING:
        healing = fray.measure(rest.body, cause, "healing", unit)
        skill = tens(profile.score("hearts")) * rest.by_hearts
        harm.heal(fray, unit, "body", healing.plus("hearts", skill))
    if profile.lost("abilities") and rest.replenishes != NOTHING:
        harm.heal(fray, unit, "abilities", fray.measure(rest.replenishes, cause, "healing", unit))
    fray.of(unit).refit()


def is_bedridden(fray: Fray, unit: Fighter) -> bool:
    """With a serious injury or worse, for which a day's rest does no more than a night's."""
    grades = fray.book.grades
    return any(grades[one.grade].complications for one in unit.injuries if one.grade in grades)


def has_healer(fray: Fray, pools: Collection[str]) -> bool:
    """Whether anyone of the party has slotted a spell that heals one of these."""
    keys = (key for unit in fray.state.players if unit.conscious for key in unit.sheet.cards)
    spells = (card for key in keys if (card := fray.book.cards.get(key)) and card.is_spell)
    return any(isinstance(e, Heal) and e.pool in pools for card in spells for e in card.effects)


def tend(fray: Fray, unit: Fighter) -> None:
    """The first care of fresh injuries. Without it, a grave one to the head may kill."""
    book, vital = fray.book, {one.key for one in fray.book.locations if one.vital}
    injuries = []
    for injury in unit.injuries:
        grade = book.grades.get(injury.grade)
        if grade and unit.alive and not injury.days:
            if grade.complications and injury.location in vital:
                _weather(fray, unit, injury, grade.complications)
            if unit.alive:
                rolled = fray.measure(grade.recovery, Cause(grade.key, unit), "recovery", unit)
                injury = replace(injury, days=_days(fray, unit, grade.key, rolled))
        injuries.append(injury)
    unit.injuries = tuple(injuries)


def _weather(fray: Fray, unit: Fighter, injury: Injury, chance: int) -> None:
    if has_healer(fray, ["body"]):
        fray.log.tell("dressed", unit, what=injury.grade, how="magic")
    elif not _dressing(fray, unit, [unit, *fray.state.players]):
        result = fray.dice.roll(SIDES, "complications", unit.id)
        how = "fatal" if result <= chance else ""
        fray.log.tell(
            "complications", unit, what=injury.grade, how=how, result=result, chance=chance
        )
        if how:
            harm.die(fray, unit)


def _days(fray: Fray, unit: Fighter, key: str, rolled: Sum) -> int:
    days = rolled.plus("end", -max(0, fray.of(unit).bonus("end")))
    fray.log.tell("recovery", unit, what=key, sum=days, days=max(1, days.total))
    return max(1, days.total)


def _dressing(fray: Fray, unit: Fighter, owners: list[Fighter]) -> Good | None:
    """Uses one up, from the first who has one."""
    for owner in (one for one in owners if one.alive):
        for key in owner.sheet.goods:
            if (good := fray.book.goods.get(key)) and good.dresses:
                owner.sheet = inventory.removed(owner.sheet, key)[0]
                fray.log.tell("dressed", unit, what=key)
                return good
    return None


def dress(fray: Fray, unit: Fighter) -> None:
    """One of its own dressings, for what the last night of a rest has left unhealed."""
    profile = fray.of(unit)
    if (profile.lost("body") or profile.lost("abilities")) and (
        good := _dressing(fray, unit, [unit])
    ):
        for pool, amount in (("body", good.mends), ("abilities", good.replenishes)):
            if profile.lost(pool) and amount != NOTHING:
                healing = fray.measure(amount, Cause(good.key, unit), "healing", unit)
                harm.heal(fray, unit, pool, healing)


def convalesce(fray: Fray, unit: Fighter) -> None:
    """A day's worth. With daily magic, it counts as two."""
    pace = 2 if has_healer(fray, ["body", "abilities"]) else 1
    record, book = annals.record(fray.state, unit.id), fray.book
    eased, abilities = dict(record.eased), {one.key: one.ability for one in book.locations}
    for injury in (one for one in unit.injuries if one.days <= pace):
        fray.log.tell("recovered", unit, what=injury.grade)
        if (ability := abilities.get(injury.location)) and has_healer(fray, ["abilities"]):
            eased[ability] = eased.get(ability, 0) + injury.loss
    unit.injuries = tuple(replace(i, days=i.days - pace) for i in unit.injuries if i.days > pace)
    ailing, over = {}, [one.status for one in unit.statuses if one.turns is not None]
    for one in unit.statuses:
        status = book.statuses.get(one.status)
        if status and status.recovery and one.turns is None:
            days = record.ailing.get(status.key)
            if days is None:
                rolled = fray.measure(status.recovery, Cause(status.key, unit), "recovery", unit)
                days = _days(fray, unit, status.key, rolled)
            ailing[status.key] = days - pace
    statuses.cure(fray, unit, [*over, *(key for key, days in ailing.items() if days <= 0)])
    ailing = {key: days for key, days in ailing.items() if days > 0}
    if (eased, ailing) != (record.eased, record.ailing):
        annals.note(fray.state, unit.id, eased=eased, ailing=ailing)


def settle(fray: Fray, unit: Fighter) -> None:
    """Ability damage that outlasts a night and the day after leaves its tens for good, once."""
    record, total = annals.record(fray.state, unit.id), sum(unit.sapped.values())
    is_old = 0 < total <= record.slept_on
    if is_old and not record.settled:
        for ability, damage in dict(unit.sapped).items():
            if loss := tens(damage):
                unit.sapped = {**unit.sapped, ability: damage - loss}
                lower(fray, unit, ability, loss)
                left = unit.sheet.abilities[ability]
                fray.log.tell("lasting", unit, what=ability, amount=loss, left=left)
    if total or record.slept_on:
        annals.note(fray.state, unit.id, slept_on=sum(unit.sapped.values()), settled=is_old)


def lower(fray: Fray, unit: Fighter, ability: str, loss: int) -> None:
    left = max(-100, unit.sheet.abilities[ability] - loss)
    unit.sheet = replace(unit.sheet, abilities={**unit.sheet.abilities, ability: left})
    fray.of(unit).refit()
