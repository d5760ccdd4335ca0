"""What `when` may ask.

"The other" is the player on whom an effect falls, or for `to = "self"` the action's target; in a
trigger or a veto, whoever its holder meets.
"""

from moderator.engine.vocabulary import NUMBER
from moderator.games.mafia.state import Unit
from moderator.games.mafia.turn.turn import Turn
from moderator.games.mafia.vocabulary import VOCABULARY
from moderator.games.mafia.world import TURNS_A_DAY, Scope

condition = VOCABULARY.condition


@condition()
def day(scope: Scope) -> bool:
    """It is day."""
    return scope.world.phase.kind == "day"


@condition()
def odd(scope: Scope) -> bool:
    """The number of this night or day is odd."""
    return scope.world.phase.number % 2 == 1


@condition(NUMBER)
def from_(scope: Scope, number: int) -> bool:
    """This night or day has this number, or a later one."""
    return scope.world.phase.number >= number


@condition()
def rested(scope: Scope) -> bool:
    """The ability was not used last night; or yesterday, if it is day."""
    return scope.world.state.turn - TURNS_A_DAY not in scope.me.used.get(scope.key, ())


@condition(NUMBER)
def living_at_most(scope: Scope, number: int) -> bool:
    """No more than this many players are alive."""
    return len(scope.world.living()) <= number


@condition()
def last_of_side(scope: Scope) -> bool:
    """Nobody else of the holder's side is alive."""
    world, me = scope.world, scope.me
    return all(unit is me or world.team(unit) != world.team(me) for unit in world.living())


@condition("side", "...")
def side(scope: Scope, *sides: str) -> bool:
    """The holder is of one of these sides."""
    return scope.me.side in sides


@condition("trait", "...")
def has(scope: Scope, *keys: str) -> bool:
    """The holder has one of these roles, modifiers or statuses."""
    return _has(scope, scope.me, keys)


@condition()
def self(scope: Scope) -> bool:
    """The other is the holder."""
    return scope.other is scope.me


@condition()
def ally(scope: Scope) -> bool:
    """The other is of the holder's side."""
    return scope.other is not None and scope.world.team(scope.other) == scope.world.team(scope.me)


@condition("side", "...")
def other_side(scope: Scope, *sides: str) -> bool:
    """The other is of one of these sides, whatever they seem to be."""
    return scope.other is not None and scope.other.side in sides


@condition()
def other_hostile(scope: Scope) -> bool:
    """The other's side is hostile to the town, whatever they seem to be."""
    return scope.other is not None and scope.world.book.sides[scope.other.side].hostile


@condition("trait", "...")
def other_has(scope: Scope, *keys: str) -> bool:
    """The other has one of these roles, modifiers or statuses."""
    return scope.other is not None and _has(scope, scope.other, keys)


@condition("effect", "...")
def other_can(scope: Scope, *effects: str) -> bool:
    """The other has an action or a trigger with one of these effects, their side's included."""
    if scope.other is None:
        return False
    world = scope.world
    actions = [world.book.actions[key] for key in world.actions(scope.other)]
    return any(not rule.does.isdisjoint(effects) for rule in actions + world.traits(scope.other))


@condition()
def other_alive(scope: Scope) -> bool:
    """The other is alive at this point of the turn."""
    return scope.other is not None and scope.other.alive


@condition()
def other_out(scope: Scope) -> bool:
    """The other has visited someone tonight."""
    return isinstance(scope.world, Turn) and scope.other in scope.world.traffic.visited


@condition()
def understudy(scope: Scope) -> bool:
    """The other's role has an action; and is the holder's own, if that has one too."""
    if scope.other is None:
        return False
    mine, theirs = (scope.world.book.character(unit.role) for unit in (scope.me, scope.other))
    awaited = mine.callings or theirs.callings
    return "inherit" not in theirs.does and bool(awaited & theirs.callings)


@condition("effect", "...")
def does(scope: Scope, *effects: str) -> bool:
    """The action in question has one of these effects."""
    return scope.deed is not None and not scope.deed.action.does.isdisjoint(effects)


@condition("action", "...")
def action(scope: Scope, *keys: str) -> bool:
    """The action in question is one of these."""
    return scope.deed is not None and scope.deed.action.key in keys


@condition()
def own_action(scope: Scope) -> bool:
    """The action in question is its actor's own, and not one that their side shares."""
    return scope.deed is not None and not scope.deed.action.shared


def _has(scope: Scope, unit: Unit, keys: tuple[str, ...]) -> bool:
    waiting = any(worn.key in keys for worn in unit.statuses)
    return waiting or not scope.world.book.character(unit.role).traits.keys().isdisjoint(keys)
