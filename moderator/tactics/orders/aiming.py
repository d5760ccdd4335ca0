"""From a deed as it was ordered to the act that it comes to, by what the side knows."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import asdict, replace

from moderator.engine.events import Json
from moderator.engine.orders import Illegal, OrderError
from moderator.grid.board import Square
from moderator.tactics.orders.plan import Deed, Pick, Target, Who
from moderator.tactics.orders.situation import Act, Action, Situation, Spot
from moderator.tactics.units import Unit


def aim(situation: Situation, deed: Deed, origin: Square) -> Act:
    """Raises `Illegal` if the deed cannot be done from there."""
    action = situation.action(deed.action)
    if action is None or not action.owned:
        raise Illegal("not_owned", action=deed.action)
    actor = standing_on(situation.unit, origin)
    refusals = []
    for act in _acts(situation, action, deed, actor):
        try:
            return _cheapest(
                situation, actor, act, [deed.amount] if deed.amount else action.amounts
            )
        except OrderError as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else Illegal("nobody_fits", action=deed.action)


def _cheapest(situation: Situation, actor: Unit, act: Act, amounts: Sequence[int]) -> Act:
    """If no amount will do, the refusal is that of the greatest."""
    *cheaper, dearest = [replace(act, amount=amount) for amount in amounts] or [act]
    for trial in cheaper:
        with suppress(OrderError):
            situation.check(situation.known, actor, trial)
            return trial
    situation.check(situation.known, actor, dearest)
    return dearest


def obstacle(situation: Situation, deed: Deed, origin: Square) -> OrderError | None:
    try:
        aim(situation, deed, origin)
    except OrderError as refusal:
        return refusal
    return None


def _acts(situation: Situation, action: Action, deed: Deed, actor: Unit) -> Iterator[Act]:
    others = (next(_spots(situation, deed, other, actor), None) for other in deed.others)
    act = Act(
        deed.action,
        actor.square,
        deed.trail[-1] if deed.trail else None,
        shape=deed.shape,
        trail=deed.trail,
        heading=deed.heading,
        others=tuple(filter(None, others)),
        wares=deed.wares,
        option=deed.option,
    )
    if deed.trail or deed.target is None:
        yield act
        return
    for spot in _spots(situation, deed, deed.target, actor):
        headings = _facing(actor.square, spot.square) if action.aim == "heading" else [deed.heading]
        for heading in headings:
            yield replace(act, square=spot.square, unit=spot.unit, heading=heading)


def _facing(origin: Square, square: Square) -> list[str]:
    """The cardinal headings in which a square lies, the truer first."""
    east, south = square.column - origin.column, square.row - origin.row
    leads = {"N": -south, "E": east, "S": south, "W": -east}
    return sorted((one for one in leads if leads[one] > 0), key=lambda one: -leads[one])


def _spots(situation: Situation, deed: Deed, target: Target, actor: Unit) -> Iterator[Spot]:
    known = situation.known
    if isinstance(target, Square):
        there = known.unit_at(target)
        if there and there.id == actor.id:
            there = None  # it will have left
        there = actor if target in actor.squares else there
        yield Spot(target, there.id if there else None)
    else:
        units = found(situation, target, actor)
        if not units and isinstance(target, Who):
            raise Illegal("target_gone", action=deed.action, unit=label(target))
        for unit in units:
            yield Spot(min(unit.squares, key=lambda part: known.distance(actor, part)), unit.id)


def found(situation: Situation, who: Who | Pick, actor: Unit) -> list[Unit]:
    """The living units in sight that fit, best first."""
    known = situation.known
    if isinstance(who, Who):
        unit = actor if who.unit == actor.id else known.units.get(who.unit)
        return [unit] if unit and unit.alive else []

    def rank(unit: Unit) -> tuple[float, ...]:
        # A blow counts a diagonal as one step, so adjacency goes before range.
        near = (not known.adjacent(actor, unit), known.distance(actor, unit))
        if who.by == "nearest":
            return *near, unit.hp, unit.number
        if who.by == "strongest":
            return -unit.hp, *near, unit.number
        return unit.hp / unit.max_hp if who.among == "friends" else unit.hp, *near, unit.number

    friends = who.among == "friends"
    units = [unit for unit in known.living() if unit.id != actor.id]
    units += [actor] if who.by == "weakest" else []
    return sorted(
        (u for u in units if (u.side == actor.side) == friends and who.kind in ("", u.kind)),
        key=rank,
    )


def standing_on(unit: Unit, square: Square) -> Unit:
    if square == unit.square:
        return unit
    moved = copy(unit)
    moved.square = square
    return moved


def label(unit: Unit | Who) -> Json:
    """A unit in the details of a note or a refusal; the templates name it."""
    return asdict(Who.of(unit) if isinstance(unit, Unit) else unit)
