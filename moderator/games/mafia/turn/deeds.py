"""The way of an action: from its order to its targets."""

from collections.abc import Sequence

from moderator.engine.orders import Order, OrderError
from moderator.games.mafia.deed import Deed
from moderator.games.mafia.entries import Action
from moderator.games.mafia.orders.legality import check
from moderator.games.mafia.state import Unit
from moderator.games.mafia.turn.effect import effects_of
from moderator.games.mafia.turn.turn import Turn
from moderator.games.mafia.world import Scope


def deed_of(turn: Turn, order: Order) -> Deed | None:
    """None if it names no action, or one that a death or a change of rules has made illegal."""
    assert order.data is not None
    units, action = turn.state.units, turn.book.actions.get(order.data["action"])
    if action is None:
        return None
    try:
        check(turn, units[order.seat], action, order.data["targets"])
    except OrderError:
        return None
    named = [units[seat] for seat in order.data["targets"]]
    deed = make_deed(turn, units[order.seat], action, named)
    deed.posted = order.data.get("posted", False)
    return deed


def make_deed(turn: Turn, actor: Unit, action: Action, named: Sequence[Unit]) -> Deed:
    holder = turn.actions(actor)[action.key]
    if action.aim == "detour":
        return Deed(actor, action, holder, (named[0],), named[1])
    return Deed(actor, action, holder, tuple(named))


def named_by(deed: Deed) -> list[str]:
    return [unit.seat for unit in (*deed.chosen, deed.second) if unit]


def launch(turn: Turn, deeds: Sequence[Deed]) -> None:
    """They set out at the same moment, so none of them can change another."""
    going = [deed for deed in deeds if _sets_out(turn, deed)]
    if turn.phase.kind == "night":
        _visit(turn, going)
    # A trigger may have blocked a visitor at the door.
    going = [deed for deed in going if not _is_blocked(turn, deed)]
    for deed in going:
        deed.reached = [unit for unit in deed.targets if not turn.evades(deed, unit)]
    for deed in going:
        if deed.reached or not deed.targets:
            other = deed.reached[0] if deed.reached else None
            turn.run(deed.action.effects, Scope(turn, deed.actor, other, deed.action, deed))


def tell_failures(turn: Turn, deeds: Sequence[Deed]) -> None:
    """Only to those who await a result, and never why."""
    for deed in deeds:
        if not deed.answered and any(effect.informs for effect in effects_of(deed.action)):
            turn.log.tell(deed.actor, "no_result", action=deed.action.key)


def _sets_out(turn: Turn, deed: Deed) -> bool:
    actor, action = deed.actor, deed.action
    turn.worked(actor, action)
    turn.worked(actor, deed.holder)
    if not action.repeat:
        actor.aimed = actor.aimed | {action.key: tuple(unit.seat for unit in deed.chosen)}
    if _is_blocked(turn, deed):
        return False
    deed.targets = turn.traffic.route(deed)
    targets = [unit.seat for unit in deed.targets]
    turn.log.step("acts", action.key, actor, targets=targets)
    if action.public:
        seat = actor.seat if deed.posted else None
        turn.log.publish("acted", action=action.key, seat=seat, targets=targets)
    return True


def _is_blocked(turn: Turn, deed: Deed) -> bool:
    rule = turn.traffic.blocked.get(deed.actor)
    if rule is None or deed.unstoppable:
        return False
    deed.unstoppable = turn.pierces(deed, "block")
    if not deed.unstoppable:
        turn.log.step("blocked", deed.action.key, deed.actor, by=rule)
    return not deed.unstoppable


def _visit(turn: Turn, deeds: Sequence[Deed]) -> None:
    callers: dict[Unit, list[tuple[Unit, Deed | None]]] = {}
    for deed in deeds:
        turn.traffic.visit(deed)
        met = [unit for unit in deed.targets if unit is not deed.actor]
        turn.fire("visit", deed.actor, [(unit, deed) for unit in met])
        for unit in met:
            callers.setdefault(unit, []).append((deed.actor, deed))
    for unit, its_callers in callers.items():
        if unit not in turn.traffic.hidden:
            turn.fire("visited", unit, its_callers)
