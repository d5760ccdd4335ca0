"""The turns of those whose will is not their own."""

from moderator.games.d100.combat import moving, reactions
from moderator.games.d100.combat.blows import Manner
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.combat.going import Going
from moderator.games.d100.state import Fighter

_FOLLY = 50  # percent of a confused fighter's turns in which it lashes out


def compel(fray: Fray, unit: Fighter, going: Going) -> bool:
    """Plays the turn if a status takes it over, and gives whether one did."""
    statuses = fray.book.statuses
    held = (statuses[key] for key in fray.of(unit).sizes if key in statuses)
    status = next((one for one in held if one.compels), None)
    if status is None:
        return False
    fray.log.tell("compelled", unit, what=status.key, how=status.compels)
    if status.compels == "flight":
        lasting = unit.lasting(status.key)
        dread = fray.field.units.get(lasting.source) if lasting else None
        flee(fray, unit, going, [dread] if dread else None)
    elif status.compels == "rage":
        _lash_out(fray, unit, going)
    elif fray.dice.chance(_FOLLY, "folly", unit.id):
        _lash_out(fray, unit, Going(0))
    return True


def flee(fray: Fray, unit: Fighter, going: Going, dreaded: list[Fighter] | None = None) -> None:
    """As far as it can from them, or from every foe. Within a foe's reach, it cowers instead."""
    field, walker = fray.field, fray.field.walker(unit)
    dreaded = dreaded or [one for one in field.living() if one.side != unit.side]
    if not dreaded or fray.of(unit).stopped("moving"):
        return
    if any(reactions.threats(fray.of, field, unit)):
        return
    costs = walker.reach(unit.square, going.steps)
    goal = max(costs, key=lambda at: (min(field.distance(one, at) for one in dreaded), -costs[at]))
    if route := walker.route(unit.square, [goal]):
        moving.walk(fray, unit, route.squares[1:], going)


def _lash_out(fray: Fray, unit: Fighter, going: Going) -> None:
    """One basic attack on the nearest, friend or foe."""
    field, arm = fray.field, fray.of(unit).arms.main
    others = [one for one in field.living() if one is not unit and one.conscious]
    if not others:
        return
    victim = min(others, key=lambda one: (field.distance(unit, one), one.hp, one.number))
    limit, walker = arm.limit(fray.book), field.walker(unit)
    if not (reactions.can_reach(field, unit, victim, limit) or fray.of(unit).stopped("moving")):
        route = walker.route(unit.square, filter(walker.can_stop, field.beside(victim, unit.size)))
        if route and going.steps:
            moving.walk(fray, unit, route.squares[1:], going)
    reactions.strike(fray, unit, victim, arm, Manner())
