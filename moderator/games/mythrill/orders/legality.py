"""Which orders the rules allow. A refusal rests only on what its reader may know."""

from collections import Counter
from collections.abc import Sequence

from moderator.engine.events import Seat
from moderator.engine.orders import Illegal
from moderator.engine.vocabulary import unmet
from moderator.games.mythrill.deed import Command
from moderator.games.mythrill.entries import Action
from moderator.games.mythrill.night.questions import joining, pairs_to_name
from moderator.games.mythrill.state import Unit
from moderator.games.mythrill.world import Scope, World

_GATES = {"inside": "needs_inside", "hosting": "needs_hosting", "not inside": "already_inside"}


def obstacle(world: World, unit: Unit, action: Action, held: dict[str, Action]) -> Illegal | None:
    """Why the unit may not use the action tonight, on any target. `held` is `world.actions`."""
    key = action.key
    if not unit.alive:
        return Illegal("dead")
    if key not in held:
        return Illegal(_why_not_held(world, unit, key), action=key)
    if failed := unmet(action.when, Scope(world, unit)):
        return Illegal(_GATES.get(failed.text, "unavailable"), action=key)
    if world.charges(unit, action) == 0:
        return Illegal("no_charges", action=key)
    if wait := world.wait(unit, action):
        return Illegal("cooling_down", action=key, ready=world.state.turn + wait)
    if action.joint and not partners(world, unit):
        return Illegal("needs_partner", action=key)
    if action.aim == "ballot" and not world.state.ballot:
        return Illegal("no_ballot")
    if action.aim == "orders" and not controlled(world, unit, action):
        return Illegal("unavailable", action=key)
    return _unaffordable(world, unit, action.cost)


def partners(world: World, unit: Unit) -> list[Unit]:
    return [mate for mate in world.living() if mate.role == unit.role and mate is not unit]


def controlled(world: World, unit: Unit, action: Action) -> Unit | None:
    control = world.granting(unit, action.key)
    return world.unit(control.about) if control and control.about in world.present else None


def stealth_obstacle(world: World, unit: Unit) -> str | None:
    if world.immune(unit, "stealth"):
        return "no_stealth"
    return "stealth_too_soon" if unit.sneaked else None


def check_commands(world: World, unit: Unit, commands: Sequence[Command]) -> None:
    if not unit.alive:
        raise Illegal("dead")
    held = world.actions(unit)
    actions = [world.book.actions[command.action] for command in commands]
    for place, (command, action) in enumerate(zip(commands, actions, strict=True)):
        if refusal := obstacle(world, unit, action, held):
            raise refusal
        if any(earlier is action for earlier in actions[:place]):
            raise Illegal("repeated_action", action=action.key)
        _check_aim(world, unit, action, command)
    if stealthy := sum(command.stealth for command in commands):
        if reason := stealth_obstacle(world, unit):
            raise Illegal(reason)
        if stealthy > 1:
            raise Illegal("stealth_twice")
    if len(actions) > 1:
        _check_together(world, unit, actions)


def check_ballot(world: World, target: Seat, event: str) -> None:
    ballot = world.state.ballot
    if event not in ballot:
        raise Illegal("not_on_offer", event=event, offer=list(ballot))
    may_be_dead = world.book.events[event].for_dead and not world.state.units[target].removed
    if target not in world.present and not may_be_dead:
        raise Illegal("dead_target", seat=target)


def joinable(world: World, unit: Unit) -> dict[str, int]:
    """The teams that the unit may ask tonight, with how many members it must name."""
    rule = joining(world, unit)
    if not (rule and unit.alive and world.state.turn >= rule.from_turn):
        return {}
    return {team: pairs for team in rule.teams if (pairs := pairs_to_name(world, rule, team))}


def check_join(world: World, unit: Unit, team: str, guesses: Sequence[tuple[Seat, str]]) -> None:
    if not unit.alive:
        raise Illegal("dead")
    rule, teams = joining(world, unit), joinable(world, unit)
    if rule and world.state.turn < rule.from_turn:
        raise Illegal("join_too_early", turn=rule.from_turn)
    if team not in teams:
        raise Illegal("cannot_join", teams=list(teams))
    for seat, _ in guesses:
        if seat not in world.present:
            raise Illegal("dead_target", seat=seat)
    if not teams[team] == len(guesses) == len({seat for seat, _ in guesses} - {unit.seat}):
        raise Illegal("join_form", pairs=teams[team])


def _why_not_held(world: World, unit: Unit, key: str) -> str:
    if key in unit.lost:
        return "maimed"
    if unit.form and (key in world.true_sheet(unit).entries or unit.gifts.get(key)):
        return "polymorphed"
    own = world.book.root.get(key) == unit.role and not world.book.actions[key].racial
    return "locked" if own else "not_yours"


def _unaffordable(world: World, unit: Unit, costs: dict[str, int]) -> Illegal | None:
    for resource, cost in costs.items():
        if (have := world.resource(unit, resource)) < cost:
            return Illegal("cannot_afford", resource=resource, cost=cost, have=have)
    return None


def _check_together(world: World, unit: Unit, actions: list[Action]) -> None:
    mains: dict[str | None, list[str]] = {}
    costs: Counter[str] = Counter()
    for action in actions:
        costs.update(action.cost)
        if not world.together(unit, action):
            mains.setdefault(world.book.double_of.get(action.key), []).append(action.key)
    for double, keys in mains.items():
        most = 1 if double else max(action.slots for action in actions)
        if len(keys) > most:
            raise Illegal("too_many_actions", actions=keys, most=most)
    if refusal := _unaffordable(world, unit, costs):
        raise refusal


def _check_aim(world: World, unit: Unit, action: Action, command: Command) -> None:
    if action.aim == "ballot":
        check_ballot(world, command.targets[0], command.event or "")
    elif action.aim == "orders":
        puppet = controlled(world, unit, action)
        assert puppet
        for order in command.orders:
            ordered = world.book.actions[order.action]
            if (ordered.cycle, ordered.rank) <= (action.cycle, action.rank):
                raise Illegal("too_late_to_control", action=order.action)
        check_commands(world, puppet, command.orders)
    else:
        _check_targets(world, unit, action, command)


def _check_targets(world: World, unit: Unit, action: Action, command: Command) -> None:
    count = len(command.targets) + command.marked
    if action.aim == "detour" and len(command.targets) != 2:
        raise Illegal("needs_destination", action=action.key)
    if action.targets and not count:
        raise Illegal("needs_target", action=action.key)
    if count and not action.targets:
        raise Illegal("takes_no_target", action=action.key)
    if count > action.targets:
        raise Illegal("too_many_targets", action=action.key, most=action.targets)
    if command.marked and not world.substituting(unit, "target"):
        raise Illegal("no_mark")
    for place, seat in enumerate(command.targets):
        if seat not in world.present:
            raise Illegal("dead_target", seat=seat)
        if action.aim == "detour" and place:
            break  # an action may be turned onto anyone, its own user included
        if seat in command.targets[:place]:
            raise Illegal("repeated_target", seat=seat)
        if seat == unit.seat and action.aim != "anyone":
            raise Illegal("self_target", action=action.key)
