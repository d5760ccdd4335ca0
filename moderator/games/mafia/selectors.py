"""Whom an effect falls on: what `to` may say."""

from collections.abc import Sequence

from moderator.games.mafia.state import Unit
from moderator.games.mafia.turn.turn import turn_of
from moderator.games.mafia.vocabulary import VOCABULARY
from moderator.games.mafia.world import Scope

selector = VOCABULARY.selector

KNOWN_AT_NIGHTFALL = ("target", "self", "second", "everyone", "allies")


@selector
def target(scope: Scope) -> Sequence[Unit]:
    """Each player whom the action reaches. In a trigger, the other."""
    if scope.deed:
        return scope.deed.reached
    return [scope.other] if scope.other else []


@selector
def self(scope: Scope) -> Sequence[Unit]:
    """The actor, or the holder of the trigger."""
    return [scope.me]


@selector
def second(scope: Scope) -> Sequence[Unit]:
    """The second player named in an action with `aim = "detour"`, who is not visited."""
    return [scope.deed.second] if scope.deed and scope.deed.second else []


@selector
def everyone(scope: Scope) -> Sequence[Unit]:
    """Every other player who was alive as the turn opened."""
    return [unit for unit in turn_of(scope).present if unit is not scope.me]


@selector
def allies(scope: Scope) -> Sequence[Unit]:
    """The same, of the holder's side alone."""
    team = scope.world.team(scope.me)
    return [unit for unit in everyone(scope) if scope.world.team(unit) == team]


@selector
def visitors(scope: Scope) -> Sequence[Unit]:
    """Everyone else who visits the target tonight."""
    callers = turn_of(scope).traffic.visitors
    found = (deed.actor for unit in target(scope) for deed in callers.get(unit, ()))
    return [unit for unit in dict.fromkeys(found) if unit is not scope.me]


@selector
def own_visitors(scope: Scope) -> Sequence[Unit]:
    """Everyone who visits the holder tonight."""
    deeds = turn_of(scope).traffic.visitors.get(scope.me, ())
    return list(dict.fromkeys(deed.actor for deed in deeds if deed.actor is not scope.me))


@selector
def visited(scope: Scope) -> Sequence[Unit]:
    """Everyone whom the target visits tonight."""
    outings = turn_of(scope).traffic.visited
    deeds = (deed for unit in target(scope) for deed in outings.get(unit, ()))
    return list(dict.fromkeys(unit for deed in deeds for unit in deed.targets))


@selector
def last_target(scope: Scope) -> Sequence[Unit]:
    """Whom the holder named when they last ordered their action, tonight included."""
    seats = {seat for named in scope.me.aimed.values() for seat in named}
    return [unit for unit in turn_of(scope).present if unit.seat in seats]


@selector
def source(scope: Scope) -> Sequence[Unit]:
    """In a status's trigger, whoever attached it."""
    seats = (worn.source for worn in scope.me.statuses if worn.key == scope.key)
    return [scope.world.state.units[seat] for seat in dict.fromkeys(seats) if seat]
