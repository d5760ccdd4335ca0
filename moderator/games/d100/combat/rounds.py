"""One round of an encounter: every fighter's whole turn, in the order of initiative."""

from collections.abc import Mapping

from moderator.engine.agenda import Agenda
from moderator.engine.events import Seat
from moderator.games.d100.book import PRONE, STAND
from moderator.games.d100.combat import acting, channelling, compulsions, harm, moving, statuses
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.combat.going import MOVE, Going
from moderator.games.d100.minds import Planner
from moderator.games.d100.orders.actions import situation
from moderator.games.d100.state import Fighter, State
from moderator.tactics.orders.plan import Pick, Plan
from moderator.tactics.orders.situation import Act
from moderator.tactics.orders.turn import Fizzle, Turn, Walk


def initiative(fray: Fray, ambush: str | None = None) -> tuple[str, ...]:
    """Ambushers first; then by Initiative, by Agility, and by lot."""
    field = fray.field

    def rank(name: str) -> tuple[bool, int, int]:
        profile = fray.of(field.units[name])
        return profile.unit.side == ambush, profile.initiative, profile.score("agi")

    drawn = fray.dice.shuffled(list(field.units), "initiative")
    return tuple(sorted(drawn, key=rank, reverse=True))


def is_decided(state: State) -> bool:
    """A position with only one side on it is a rehearsal, and goes on."""
    units = state.field.units.values()
    standing = {unit.side for unit in units if unit.conscious}
    return len(standing) < len({unit.side for unit in units})


def play(fray: Fray, plans: Mapping[Seat, Plan]) -> None:
    field, decided = fray.field, is_decided(fray.state)
    field.moves, field.strikes = [], []
    agenda: Agenda[tuple[int], Fighter] = Agenda((0,))
    # The fallen keep their places, since what they laid on others runs out by their turns.
    for place, name in enumerate(fray.state.initiative):
        agenda.add((place,), field.units[name])
    for unit in agenda:
        fray.clock = unit.id
        fray.log.new_line()
        statuses.count_down(fray, unit.id)
        _take_turn(fray, unit, plans.get(unit.id))
        if not fray.tally[unit.id][channelling.KEPT_UP]:
            channelling.lose(fray, unit)
        statuses.expire(fray, unit.id, lingering=True)
        if is_decided(fray.state) and not decided:
            break
    fray.clock = ""
    fray.log.new_line()
    statuses.count_down(fray, "")


def _take_turn(fray: Fray, unit: Fighter, plan: Plan | None) -> None:
    harm.seep(fray, unit)
    fray.fire("turn_start", unit)
    profile = fray.of(unit)
    going = Going.of(profile)
    unit.owed_steps = unit.owed_attacks = 0
    if not (unit.alive and (unit.is_player or (unit.acts and _wakes(fray, unit)))):
        return
    fray.log.new_line()
    if stopper := profile.stopped("acting"):
        fray.log.tell("helpless", unit, what=stopper)
    elif compulsions.compel(fray, unit, going):
        return
    elif unit.is_player:
        told = len(fray.log.events)
        _follow(fray, unit, plan or Plan(), going)
        if len(fray.log.events) == told:
            fray.log.tell("hold", unit, how="" if plan else "silent")
    elif (planner := Planner(fray.book, fray.field, unit, going)).is_routed:
        compulsions.flee(fray, unit, going)
    else:
        _follow(fray, unit, planner.plan(), going)


def _wakes(fray: Fray, unit: Fighter) -> bool:
    foes = (one for one in fray.field.living() if one.side != unit.side)
    unit.awake = unit.awake or any(fray.field.has_line(unit, foe) for foe in foes)
    return unit.awake


def _follow(fray: Fray, unit: Fighter, plan: Plan, going: Going) -> None:
    turn = Turn(plan)
    # "The nearest" and "the weakest" never mean someone who is out of the fight already.
    aims = [deed.target for branch in plan.branches for deed in branch.deeds if deed.target]
    merciful = all(isinstance(aim, Pick) for aim in aims)
    while unit.conscious and not (profile := fray.of(unit)).stopped("acting"):
        going.keep_up(profile)
        match turn.next(situation(fray.book, fray.field, unit, going, merciful)):
            case None:
                return
            case Walk() as walk:
                _walk(fray, unit, walk, going)
            case Act() as act:
                acting.perform(fray, unit, act, going)
            case Fizzle(deed, why) if unit.is_player:
                details = {"reason": why.reason, "details": why.details}
                fray.log.tell("fizzle", unit, what=deed.action, **details)


def _walk(fray: Fray, unit: Fighter, walk: Walk, going: Going) -> None:
    stopper = fray.of(unit).stopped("moving")
    if not (walk.squares and stopper):
        moving.walk(fray, unit, walk.squares, going)
    elif stopper == PRONE and going.steps and MOVE not in going.spent:
        acting.perform(fray, unit, Act(STAND, unit.square), going)
    else:
        fray.log.tell("helpless", unit, what=stopper, how="moving")
