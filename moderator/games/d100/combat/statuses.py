"""Gaining conditions and other statuses, and losing them."""

from collections.abc import Collection
from dataclasses import replace
from math import inf

from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.entries.rules import Status
from moderator.games.d100.state import Fighter, Lasting


def attach(
    fray: Fray,
    unit: Fighter,
    key: str,
    source: Fighter | None = None,
    size: int = 1,
    turns: int | None = None,
    most: int | None = None,
) -> None:
    """`most` is as far as this source can stack it."""
    if stopper := fray.of(unit).stopped(key):
        fray.log.tell("immune", unit, what=key, how="again" if stopper == key else "")
        return
    status, old = fray.book.statuses[key], unit.lasting(key)
    size = min(size, status.most, most or status.most)
    new = Lasting(key, size, turns, source.id if source else "", fray.clock)
    if old and not (status.repeats or _are_both_needed(status, old, new)):
        grown = min(old.size + size, status.most, most or status.most) if status.stacks else size
        longer = max(old, new, key=_span).turns
        new = replace(new, size=max(grown, old.size), turns=longer, failures=old.failures)
        unit.statuses = tuple(one for one in unit.statuses if one is not old)
    unit.statuses += (new,)
    fray.log.tell("status", unit, what=key, size=new.size, turns=new.turns)
    loosen(fray)


def _span(one: Lasting) -> float:
    return inf if one.turns is None else one.turns


def _are_both_needed(status: Status, old: Lasting, new: Lasting) -> bool:
    """A heavy curse of three turns must not make a light and lasting one heavy for ever."""
    if status.stacks or status.harm or status.absorbs:
        return False
    lighter, heavier = sorted((old, new), key=lambda one: one.size)
    return lighter.size < heavier.size and _span(lighter) > _span(heavier)


def amend(unit: Fighter, old: Lasting, new: Lasting) -> None:
    unit.statuses = tuple(new if one is old else one for one in unit.statuses)


def cure(fray: Fray, unit: Fighter, keys: Collection[str]) -> None:
    for one in unit.statuses:
        if one.status in keys:
            _end(fray, unit, one)


def _end(fray: Fray, unit: Fighter, ended: Lasting) -> None:
    """What it `leaves` lasts a turn longer than it would have, even if it is cut short."""
    unit.statuses = tuple(one for one in unit.statuses if one is not ended)
    if not unit.lasting(ended.status):
        fray.log.tell("status_over", unit, what=ended.status)
    status = fray.book.statuses.get(ended.status)
    if status and status.leaves:
        unit.statuses += (Lasting(status.leaves, turns=(ended.turns or 0) + 1, clock=ended.clock),)


def holds_on(fray: Fray, unit: Fighter) -> list[Lasting]:
    statuses = fray.book.statuses
    return [one for one in unit.statuses if one.status in statuses and statuses[one.status].hold]


def loosen(fray: Fray) -> None:
    """End the holds of those who can no longer keep them."""
    for unit in fray.field.living():
        for one in holds_on(fray, unit):
            holder = fray.field.units.get(one.source)
            if holder and not (
                holder.conscious
                and fray.field.adjacent(holder, unit)
                and not fray.of(holder).defenceless
            ):
                cure(fray, unit, [one.status])


def count_down(fray: Fray, clock: str) -> None:
    """As the turn of `clock` begins, or with none as the round ends."""
    for unit in fray.field.living():
        for one in unit.statuses:
            if one.clock == clock and one.turns:
                amend(unit, one, replace(one, turns=one.turns - 1))
    expire(fray, clock, lingering=not clock)


def expire(fray: Fray, clock: str, lingering: bool) -> None:
    for unit in fray.field.living():
        for one in unit.statuses:
            status = fray.book.statuses.get(one.status)
            if (
                status
                and (one.clock, one.turns) == (clock, 0)
                and (lingering or not status.lingers)
            ):
                _end(fray, unit, one)
