"""Gaining conditions and other statuses, and losing them."""

from collections.abc import Collection
from dataclasses import replace

from moderator.games.d100.combat.fray import Fray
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
    had = old.size if old else 0
    size = min(had + size if status.stacks else size, status.most, most or status.most)
    if old and turns is not None:
        turns = None if old.turns is None else max(turns, old.turns)
    new = Lasting(key, max(size, had), turns, source.id if source else "", fray.clock)
    new = replace(new, failures=old.failures) if old else new
    unit.statuses = (*(one for one in unit.statuses if one is not old), new)
    fray.log.tell("status", unit, what=key, size=new.size, turns=turns)
    loosen(fray)


def amend(unit: Fighter, old: Lasting, new: Lasting) -> None:
    unit.statuses = tuple(new if one is old else one for one in unit.statuses)


def cure(fray: Fray, unit: Fighter, keys: Collection[str]) -> None:
    for one in unit.statuses:
        if one.status in keys:
            fray.log.tell("status_over", unit, what=one.status)
    unit.statuses = tuple(one for one in unit.statuses if one.status not in keys)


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
                cure(fray, unit, [one.status])
                if status.leaves:
                    unit.statuses += (Lasting(status.leaves, turns=1, clock=clock),)
