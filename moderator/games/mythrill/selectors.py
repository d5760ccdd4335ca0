"""Whom `to` may name."""

from collections.abc import Sequence

from moderator.games.mythrill.night.night import tonight
from moderator.games.mythrill.night.visits import Watch
from moderator.games.mythrill.state import Unit
from moderator.games.mythrill.vocabulary import VOCABULARY
from moderator.games.mythrill.world import Scope

selector = VOCABULARY.selector


@selector
def self_(scope: Scope) -> Sequence[Unit]:
    return (scope.me,)


@selector
def target(scope: Scope) -> Sequence[Unit]:
    if scope.deed and scope.deed.spared:
        return [unit for unit in scope.targets if unit not in scope.deed.spared]
    return scope.targets


@selector
def first_target(scope: Scope) -> Sequence[Unit]:
    """Whom the action reached, though another may have taken the blow."""
    return scope.deed.targets[:1] if scope.deed else scope.targets[:1]


@selector
def everyone(scope: Scope) -> Sequence[Unit]:
    return scope.world.living()


@selector
def others(scope: Scope) -> Sequence[Unit]:
    return [unit for unit in scope.world.living() if unit is not scope.me]


@selector
def kin(scope: Scope) -> Sequence[Unit]:
    """Me and my team, without the neutrals who have joined it."""
    world, me = scope.world, scope.me
    return [u for u in world.living() if u is me or (world.allied(me, u) and not u.joined)]


@selector
def visitors(scope: Scope) -> Watch:
    return Watch(scope.targets)


@selector
def one_visitor(scope: Scope) -> Watch:
    return Watch(scope.targets, only_one=True)


@selector
def own_visitors(scope: Scope) -> Watch:
    return Watch((scope.me,))


@selector
def attackers(scope: Scope) -> Sequence[Unit]:
    """Those whose attacks have just reached me."""
    return tonight(scope).deeds.attackers.get(scope.me.seat, [])


@selector
def one_attacker(scope: Scope) -> Sequence[Unit]:
    return _by_lot(scope, attackers(scope), "attacker")


@selector
def one_killer(scope: Scope) -> Sequence[Unit]:
    """One of the target's living killers, save those whose blows cannot be answered."""
    killers = tonight(scope).killers(scope.targets[0], answerable=True)
    return _by_lot(scope, [unit for unit in killers if unit.alive], "killer")


def _by_lot(scope: Scope, units: Sequence[Unit], label: str) -> Sequence[Unit]:
    return [tonight(scope).luck.one_of(units, f"{scope.key}/{label}", scope.me)] if units else []
