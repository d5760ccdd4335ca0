"""Hunger, thirst and fatigue, a day at a time."""

from moderator.games.d100 import annals
from moderator.games.d100.book import Book
from moderator.games.d100.building import inventory
from moderator.games.d100.combat import harm, statuses
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.entries.living import Need
from moderator.games.d100.interlude import recovery
from moderator.games.d100.state import Fighter, Lasting, State
from moderator.games.d100.vocabulary import Cause


def days_provided(book: Book, state: State) -> int | None:
    """For how long the party's stores will feed all of it. With None, there is no limit."""
    party = [unit for unit in state.players if unit.alive]
    goods = [need.met_by for need in book.needs.values() if need.met_by]
    if annals.of(state).in_town or not (goods and party):
        return None
    return min(sum(unit.sheet.goods.get(key, 0) for unit in party) // len(party) for key in goods)


def is_wasting(book: Book, state: State, days: int, sleeps: bool) -> str | None:
    """A need that would take its toll of somebody within so many days."""
    party = [unit for unit in state.players if unit.alive]
    for need in book.needs.values():
        if need.met_by is None:
            met = days * sleeps
        else:
            stores = sum(unit.sheet.goods.get(need.met_by, 0) for unit in party) // len(party)
            met = days if annals.of(state).in_town else stores
        so_far = 0 if met else max(annals.record(state, u.id).wants.get(need.key, 0) for u in party)
        if days > met and so_far + days - met >= max(need.stages.values()):
            return need.key
    return None


def pass_day(fray: Fray, unit: Fighter, sleeps: bool) -> None:
    before, wants = annals.record(fray.state, unit.id).wants, dict[str, int]()
    for need in fray.book.needs.values():
        is_met = _consume(fray, unit, need.met_by) if need.met_by else sleeps
        days = 0 if is_met else before.get(need.key, 0) + 1
        wants |= {need.key: days} if days else {}
        _suffer(fray, unit, need, days)
        if not unit.alive:
            break
    if wants != before:
        annals.note(fray.state, unit.id, wants=wants)


def _consume(fray: Fray, unit: Fighter, key: str) -> bool:
    """Its own first, and then that of the friend who has most."""
    if fray.state.annals.get("in_town"):
        return True
    party = [one for one in fray.state.players if one.alive and one.sheet.goods.get(key)]
    owner = max(party, key=lambda one: (one is unit, one.sheet.goods[key]), default=None)
    if owner:
        owner.sheet = inventory.removed(owner.sheet, key)[0]
    return owner is not None


def _suffer(fray: Fray, unit: Fighter, need: Need, days: int) -> None:
    reached = [key for key, least in need.stages.items() if days >= least]
    stage = max(reached, key=need.stages.__getitem__, default=None)
    if stage is None:
        statuses.cure(fray, unit, need.stages)
    elif not unit.lasting(stage):
        others = (one for one in unit.statuses if one.status not in need.stages)
        unit.statuses = (*others, Lasting(stage))
        fray.log.tell("want", unit, what=stage)
    if len(reached) == len(need.stages):
        loss = fray.measure(need.toll, Cause(need.key, unit), "toll", unit).total
        for ability in need.abilities:
            recovery.lower(fray, unit, ability, loss)
        fray.log.tell("wasted", unit, what=need.key, abilities=list(need.abilities), amount=loss)
        if any(unit.sheet.abilities[ability] <= 0 for ability in need.fatal):
            harm.die(fray, unit)
