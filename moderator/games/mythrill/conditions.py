"""What `when` may ask. "Me" holds the rule; "the other" is its target, or whoever acts on me."""

from moderator.engine.vocabulary import NUMBER
from moderator.games.mythrill.night.effect import harms
from moderator.games.mythrill.night.night import Night
from moderator.games.mythrill.vocabulary import VOCABULARY
from moderator.games.mythrill.world import Scope

condition = VOCABULARY.condition


@condition()
def inside(scope: Scope) -> bool:
    return scope.me.inside


@condition()
def host_team(scope: Scope) -> bool:
    return scope.me.team == scope.world.state.host


@condition()
def hosting(scope: Scope) -> bool:
    return scope.me.inside and scope.me.team == scope.world.state.host


@condition()
def altar(scope: Scope) -> bool:
    return scope.world.state.altar and host_team(scope)


@condition("role or team", "...")
def is_(scope: Scope, *keys: str) -> bool:
    return scope.me.role in keys or scope.me.team in keys


@condition("entry")
def has(scope: Scope, key: str) -> bool:
    return key in scope.world.sheet(scope.me).entries


@condition("status")
def under(scope: Scope, status: str) -> bool:
    return scope.me.status(status) is not None


@condition("thing to stop")
def immune(scope: Scope, thing: str) -> bool:
    return scope.world.immune(scope.me, thing)


@condition("resource", NUMBER)
def at_least(scope: Scope, resource: str, amount: int) -> bool:
    return scope.world.resource(scope.me, resource) >= amount


@condition("resource")
def full(scope: Scope, resource: str) -> bool:
    return scope.world.resource(scope.me, resource) == scope.world.capacity(scope.me, resource)


@condition("double")
def with_double(scope: Scope, key: str) -> bool:
    return any(double.key == key for double in scope.me.doubles)


@condition()
def artifacts_left(scope: Scope) -> bool:
    return bool(scope.world.artifacts_left(scope.me))


@condition()
def last_of_team(scope: Scope) -> bool:
    """One who is bound to be reborn counts as alive."""
    state = scope.world.state
    returning = {rebirth.seat for rebirth in state.rebirths}
    others = (u for u in state.units.values() if u.alive or u.seat in returning)
    return not any(scope.world.allied(scope.me, other) for other in others)


@condition()
def other_inside(scope: Scope) -> bool:
    return scope.other is not None and scope.other.inside


@condition("role or team", "...")
def other_is(scope: Scope, *keys: str) -> bool:
    """A neutral who has joined a team is not of its race."""
    other = scope.other
    return other is not None and (other.role in keys or (other.team in keys and not other.joined))


@condition("entry")
def other_has(scope: Scope, key: str) -> bool:
    return scope.other is not None and key in scope.world.sheet(scope.other).entries


@condition("double")
def other_behind(scope: Scope, key: str) -> bool:
    """This double-role would be the first to take the other's damage."""
    standing = [double.key for double in scope.other.doubles if double.hp] if scope.other else []
    return standing[-1:] == [key]


@condition()
def ally(scope: Scope) -> bool:
    return scope.other is not None and scope.world.allied(scope.me, scope.other)


@condition()
def kin(scope: Scope) -> bool:
    return scope.other is not None and ally(scope) and not (scope.me.joined or scope.other.joined)


@condition("type", "...")
def type_(scope: Scope, *types: str) -> bool:
    return scope.type in types


@condition("origin", "...")
def from_(scope: Scope, *origins: str) -> bool:
    return scope.origin in origins


@condition("entry", "...")
def by(scope: Scope, *keys: str) -> bool:
    return scope.key in keys


@condition()
def harmful(scope: Scope) -> bool:
    return scope.rule is not None and harms(scope.world.book, scope.rule)


@condition()
def main(scope: Scope) -> bool:
    return scope.deed is not None and scope.deed.main


@condition()
def aimed(scope: Scope) -> bool:
    return scope.deed is not None and bool(scope.deed.targets)


@condition()
def marked(scope: Scope) -> bool:
    """The action was sent to the marked player, and the other, if any, is that player."""
    mark = scope.deed.mark if scope.deed else None
    return mark is not None and (scope.other is None or scope.other is mark)


@condition(NUMBER)
def from_cycle(scope: Scope, cycle: int) -> bool:
    return scope.world.cycle >= cycle


@condition("action")
def using(scope: Scope, action: str) -> bool:
    """It was ordered for tonight, and nothing has stopped it so far."""
    deeds = scope.world.deeds.of(scope.me) if isinstance(scope.world, Night) else []
    return any(d.action.key == action and d.result in ("pending", "done") for d in deeds)


@condition()
def abstained(scope: Scope) -> bool:
    world = scope.world
    return (
        isinstance(world, Night) and bool(world.state.ballot) and scope.me.seat not in world.votes
    )
