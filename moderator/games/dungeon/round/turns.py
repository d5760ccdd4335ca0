"""One unit's turn: its beginning, its orders, and its end."""

from moderator.engine.orders import OrderError
from moderator.games.dungeon.actions import offering
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.round import health, opening, statuses, traps, walking, zones
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.grid.board import Square
from moderator.tactics.orders.aiming import aim
from moderator.tactics.orders.plan import Deed, Pick, Plan
from moderator.tactics.orders.situation import Act, Situation
from moderator.tactics.orders.turn import Fizzle, Turn, Walk

FIZZLE = event("fizzle", "action", "reason")  # and for templates, its `details`
HELPLESS = event("helpless", "status")
HELD = event("held", "status")


def begin(play: Round, unit: Creature) -> None:
    doings = play.doings(unit)
    doings.wading, doings.stopped, doings.displaced = play.wades(unit, unit.square), False, False
    play.set_off("turn_start", unit)
    if play.field.zones:
        doings.begun_in = tuple(zones.under(play, unit))
        zones.meet(play, "begun_in", unit)
    if play.site.traps:
        traps.stand_on(play, unit)
    if doings.wading:
        health.hurt(play, unit, play.site.harm.get("water", 0), play.tile(unit.square).key)


def obey(play: Round, unit: Creature, plan: Plan) -> None:
    """Carry out a plan. Whoever makes for the fog and does nothing there, searches."""
    doings, turn, venturing = play.doings(unit), Turn(plan), False
    if plan.branches and (status := play.stopped(unit, "acting")):
        play.log.tell(HELPLESS, unit, status=status)
        return
    while is_here(play, unit) and not (doings.stopped or play.stopped(unit, "acting")):
        situation = offering.situation(play, unit)
        step = turn.next(situation)
        if step is None:
            if venturing and not doings.acted:
                opening.search(play, unit)
            return
        if isinstance(step, Walk):
            venturing = venturing or _leads_into_fog(play, step.squares[: play.move(unit)])
            _walk(play, unit, step)
        elif isinstance(step, Fizzle):
            if not (venturing and isinstance(step.deed.target, Pick)):
                _fizzle(play, unit, step.deed, step.why)
        else:
            _act(play, unit, situation, step)


def perform(play: Round, unit: Creature, deed: Deed) -> None:
    """One deed, outside of any turn. Raises `Illegal`, and then nothing has happened."""
    situation = offering.situation(play, unit)
    play.log.new_line()
    _act(play, unit, situation, aim(situation, deed, unit.square))


def end(play: Round, unit: Creature) -> None:
    play.doings(unit).done = True
    flying = unit.height
    if is_here(play, unit) and play.field.zones:
        zones.meet(play, "ended_in", unit)
    for moment in ("festering", "turn_end"):
        if is_here(play, unit):
            play.set_off(moment, unit)
    if is_here(play, unit):
        statuses.tick(play, unit)
    if flying and is_here(play, unit) and not unit.height:
        walking.land(play, unit)


def is_here(play: Round, unit: Creature) -> bool:
    return unit.alive and play.field.units.get(unit.id) is unit


def _leads_into_fog(play: Round, squares: list[Square]) -> bool:
    """Though a friend may have lifted it since, or a wall may lie just inside."""
    fog, ground = play.fog, play.field.ground
    return fog is not None and any(at in ground and not fog.explored(at) for at in squares)


def _walk(play: Round, unit: Creature, step: Walk) -> None:
    if play.move(unit):
        if len(walking.walk(play, unit, step.squares).squares) > 1:
            play.doings(unit).move_on()
    elif step.squares:
        cause = play.tile(unit.square).key if play.in_pit(unit) else play.stopped(unit, "moving")
        play.log.tell(HELD, unit, status=cause or None, variant="" if cause else "spent")


def _act(play: Round, unit: Creature, situation: Situation, act: Act) -> None:
    action, seen, square = situation.action(act.action), walking.in_view(play, unit), unit.square
    assert action
    if not action.free:
        play.doings(unit).acted = True
        play.doings(unit).move_on()
    play.doings(unit).rooted |= not action.with_move
    offering.do(play, unit, act)
    if unit.square == square and is_here(play, unit):
        walking.tell_sighted(play, unit, seen)


def _fizzle(play: Round, unit: Creature, deed: Deed, why: OrderError) -> None:
    play.log.tell(FIZZLE, unit, action=deed.action, reason=why.reason, details=why.details)
