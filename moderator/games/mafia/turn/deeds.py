"""The way of an action: from its order to its targets."""

from collections.abc import Sequence

from moderator.engine.orders import Order, OrderError
from moderator.games.mafia.deed import Deed
from moderator.games.mafia.entries import Action, Held
from moderator.games.mafia.orders.legality import check_action, check_targets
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
    actor = units[order.seat]
    try:
        holder = check_action(turn, actor, action)
        check_targets(turn, actor, action, order.data["targets"])
    except OrderError:
        return None
    deed = make_deed(actor, action, holder, [units[seat] for seat in order.data["targets"]])
    deed.posted = "posted" in order.data
    return deed


def make_deed(actor: Unit, action: Action, holder: Held, named: Sequence[Unit]) -> Deed:
    if action.aim == "detour":
        return Deed(actor, action, holder, (named[0],), named[1])
    return Deed(actor, action, holder, tuple(named))


def named_by(deed: Deed) -> list[str]:
    return [unit.seat for unit in (*deed.chosen, deed.second) if unit]


def launch(turn: Turn, deeds: Sequence[Deed]) -> None:
    """They set out at the same moment, so none of them can change another."""
    going = [deed for deed in deeds if _sets_out(turn, deed)]
    if turn.is_night:
        for deed in going:
            turn.traffic.visit(deed)
        if not turn.triggers.moments.isdisjoint(("visit", "visited")):
            going = _meet(turn, going)
    for deed in going:
        for unit in deed.targets:
            if not turn.evades(deed, unit):
                deed.reached.append(unit)
    for deed in going:
        if deed.reached or not deed.targets:
            other = deed.reached[0] if deed.reached else None
            turn.run(deed.action.effects, Scope(turn, deed.actor, other, deed.action, deed))


def tell_failures(turn: Turn, deeds: Sequence[Deed]) -> None:
    """Only to those who await a result, and never why."""
    for deed in deeds:
        for effect in () if deed.answered else effects_of(deed.action):
            if effect.informs:
                turn.log.tell(deed.actor, "no_result", action=deed.action.key)
                break


def _sets_out(turn: Turn, deed: Deed) -> bool:
    actor, action = deed.actor, deed.action
    turn.uses[actor, action.key] = None
    turn.worked(actor, deed.holder.key)
    if deed.chosen and not (action.shared and action.repeat):
        actor.aimed = actor.aimed | {action.key: tuple([unit.seat for unit in deed.chosen])}
    if actor in turn.traffic.blocked and _is_blocked(turn, deed):
        return False
    deed.targets = turn.traffic.route(deed)
    targets = [unit.seat for unit in deed.targets]
    turn.log.step("acts", action.key, actor, targets=targets)
    if action.public:
        seat = actor.seat if deed.posted else None
        turn.log.publish("acted", action=action.key, seat=seat, targets=targets)
    return True


def _is_blocked(turn: Turn, deed: Deed) -> bool:
    if deed.unstoppable:
        return False
    deed.unstoppable = turn.pierces(deed, "block")
    if not deed.unstoppable:
        turn.log.step("blocked", deed.action.key, deed.actor, by=turn.traffic.blocked[deed.actor])
    return not deed.unstoppable


def _meet(turn: Turn, deeds: list[Deed]) -> list[Deed]:
    """Lets triggers answer the visits. Returns those that none has blocked at the door."""
    callers: dict[Unit, list[tuple[Unit, Deed]]] = {}
    for deed in deeds:
        met = [unit for unit in deed.targets if unit is not deed.actor]
        turn.triggers.fire("visit", deed.actor, [(unit, deed) for unit in met])
        for unit in met:
            callers.setdefault(unit, []).append((deed.actor, deed))
    for unit, its_callers in callers.items():
        if unit not in turn.traffic.hidden:
            turn.triggers.fire("visited", unit, its_callers)
    blocked = turn.traffic.blocked
    return [deed for deed in deeds if deed.actor not in blocked or not _is_blocked(turn, deed)]
