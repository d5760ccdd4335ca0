"""Whether an order may be given. No refusal depends on another player's secrets."""

from collections.abc import Sequence

from moderator.engine.events import Seat
from moderator.engine.orders import Illegal
from moderator.games.mafia.entries import Action, Held
from moderator.games.mafia.state import Unit
from moderator.games.mafia.world import TURNS_A_DAY, World


def check_action(world: World, unit: Unit, action: Action) -> Held:
    """Returns what gives the action."""
    if unit.death:
        raise Illegal("dead")
    if world.is_night and (holder := world.sheet(unit).nightly.get(action.key)):
        return holder
    holder = world.actions(unit).get(action.key)
    if holder is None:
        raise Illegal("not_yours", verb=action.name, actions=[a.key for a in world.ready(unit)])
    if reason := world.why_not(unit, action, holder):
        raise Illegal(reason, action=action.key, phase=action.phase)
    return holder


def check_targets(world: World, unit: Unit, action: Action, targets: Sequence[Seat]) -> None:
    if len(targets) != action.targets:
        raise Illegal("target_count", action=action.key, wanted=action.targets, given=len(targets))
    for seat in targets:
        if world.state.units[seat].death:
            raise Illegal("dead_target", seat=seat)
    visited = targets[:1] if action.aim == "detour" else targets
    if action.targets > 1 and len(set(visited)) < len(visited):
        raise Illegal("same_target", action=action.key)
    if action.aim != "anyone" and unit.seat in visited:
        raise Illegal("not_self", action=action.key)
    for seat in () if action.repeat else _last_targets(world, unit, action):
        if seat in visited:
            raise Illegal("repeated", action=action.key, seat=seat)


def open_targets(world: World, unit: Unit, action: Action) -> list[Unit]:
    barred = {*_last_targets(world, unit, action), "" if action.aim == "anyone" else unit.seat}
    return [other for other in world.living() if other.seat not in barred]


def _last_targets(world: World, unit: Unit, action: Action) -> tuple[Seat, ...]:
    if action.repeat or world.state.turn - TURNS_A_DAY not in unit.used.get(action.key, ()):
        return ()
    return unit.aimed.get(action.key, ())
