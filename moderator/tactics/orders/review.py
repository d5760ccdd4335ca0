"""What a plan will come to if nothing else moves: its refusals, its warnings, its final square."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce

from moderator.engine.orders import Illegal, Note, OrderError
from moderator.grid.board import Square, reading_order
from moderator.grid.terrain import UNKNOWN
from moderator.grid.walking import Route
from moderator.tactics.orders.aiming import aim, label, obstacle, standing_on
from moderator.tactics.orders.plan import (
    FOREVER,
    Approach,
    Branch,
    Condition,
    Deed,
    Go,
    Leg,
    Part,
    Pick,
    Plan,
    Stride,
    Who,
)
from moderator.tactics.orders.routing import destination, foresee, is_at_back, way
from moderator.tactics.orders.situation import Situation
from moderator.tactics.orders.turn import holds

_MOST_TRIED = 150  # squares, in search of one from which a deed could be done


def check_move(situation: Situation, move: Sequence[Leg], tentative: bool) -> None:
    """A `tentative` move may be made later, when the field has changed."""
    known = situation.known
    for leg in move:
        if isinstance(leg, Go) and leg.to not in known.ground:
            raise Illegal("off_map", text=str(leg.to))
        terrain = known.ground[leg.to] if isinstance(leg, Go) else UNKNOWN
        if isinstance(leg, Go) and not (terrain.enter or terrain is UNKNOWN or tentative):
            raise Illegal("cannot_enter", square=str(leg.to), terrain=terrain.name)
    if tentative:
        return
    squares, lost = way(situation, move)
    last = move[-1]
    end = last.to if isinstance(last, Go) else squares[-1] if squares else None
    there = known.unit_at(end) if end else None
    gets_there = isinstance(last, Go) or foresee(situation, squares).halt_at == end
    if there and gets_there and there.side != situation.unit.side:
        raise Illegal("enemy_there", square=str(end), unit=label(there))
    if isinstance(lost, Go):
        raise Illegal("no_way", square=str(lost.to))
    if isinstance(lost, Approach) and not isinstance(lost.beside, Pick):
        goal = lost.beside
        square = known.units[goal.unit].square if isinstance(goal, Who) else goal
        raise Illegal("no_way_beside", square=str(square))


def check_deed(situation: Situation, branch: Branch) -> None:
    """A deed stands if it may yet prove possible: the move lengthened, or a friend come nearer."""
    deed = branch.deed
    assert deed
    refusal = obstacle(situation, deed, destination(situation, branch.move))
    if refusal is None or _may_come(situation, deed, refusal):
        return
    if branch.move and not obstacle(situation, deed, walk(situation, branch.move).end):
        return
    if vantage := find_vantage(situation, deed):
        refusal.details["unmoved" if vantage == situation.unit.square else "vantage"] = str(vantage)
    raise refusal


def _may_come(situation: Situation, deed: Deed, refusal: OrderError) -> bool:
    if isinstance(deed.target, Pick):
        return refusal.reason != "cannot_afford"
    action, target = situation.action(deed.action), deed.target
    if not (action and action.with_move and isinstance(target, Who)):
        return False
    other = situation.known.units[target.unit]
    is_friend = other.side == situation.unit.side and other.is_player
    return is_friend and refusal.reason in ("not_adjacent", "out_of_range") and action.at != "foes"


def find_vantage(situation: Situation, deed: Deed) -> Square | None:
    """The nearest square within a move from which the deed could be done."""
    action = situation.action(deed.action)
    if not action or deed.trail or deed.target is None:
        return None
    points = situation.points if action.with_move else 0
    costs = situation.walker.reach(situation.unit.square, points)
    squares = sorted(costs, key=lambda square: (costs[square], reading_order(square)))
    return next((at for at in squares[:_MOST_TRIED] if not obstacle(situation, deed, at)), None)


def once_done(situation: Situation, deed: Deed | None) -> Situation:
    """For a move that follows the deed."""
    if deed is None or obstacle(situation, deed, situation.unit.square):
        return situation
    return situation.after(aim(situation, deed, situation.unit.square))


def rehearse(situation: Situation, branch: Branch) -> Iterator[tuple[Situation, Part]]:
    """Each part with the situation in which it will come up, if nobody else moves."""
    parts = branch.parts
    for place, part in enumerate(parts, 1):
        yield _lengthened(situation, branch) if isinstance(part, Stride) else situation, part
        if parts[place:]:
            situation = _past(branch, situation, part)


def played(situation: Situation, branch: Branch) -> Situation:
    return reduce(partial(_past, branch), branch.parts, situation)


def _past(branch: Branch, situation: Situation, part: Part) -> Situation:
    if isinstance(part, Deed):
        return once_done(situation, part)
    route = walk(_lengthened(situation, branch), part.legs)
    points = situation.points - route.cost * situation.splits
    return replace(situation, unit=standing_on(situation.unit, route.end), points=points)


def _lengthened(situation: Situation, branch: Branch) -> Situation:
    """Moves that the branch has no other use for are added to one that it makes."""
    spare = situation.most_moves - sum(isinstance(part, Stride) for part in branch.parts)
    return replace(situation, points=situation.points * (1 + spare)) if spare > 0 else situation


def lookalike(situation: Situation, move: Sequence[Leg], square: Square) -> list[Note]:
    """Say how a bare E3 was read, if the square E3 might have been meant."""
    if square not in situation.known.ground or square == destination(situation, move):
        return []
    near = square in situation.walker.reach(situation.unit.square, situation.points)
    stopped = walk(situation, move).halt in ("too_far", "edge")
    return [Note("steps_not_square", {"square": str(square)})] if near or stopped else []


def walk(situation: Situation, move: Sequence[Leg]) -> Route:
    return foresee(situation, way(situation, move)[0])


def forecast(situation: Situation, plan: Plan) -> list[Note]:
    notes: list[Note] = []
    settled = False  # an earlier branch holds, as things stand
    for branch in plan.branches:
        notes += _of_branch(situation, branch, settled)
        settled = settled or holds(situation, branch)
    parts = [part for branch in plan.branches for part in branch.parts]
    if not any(isinstance(part, Stride) for part in parts):
        exits = [action.key for action in situation.owned("leave")]
        if not any(isinstance(part, Deed) and part.action in exits for part in parts):
            notes.insert(0, Note("stays", {"square": str(situation.unit.square)}))
    elif len({branch.move for branch in plan.branches}) > 1 or plan.branches[-1].when:
        notes = [replace(note, kind="may_end") if note.kind == "ends" else note for note in notes]
    if plan.until:
        notes.append(
            Note("forever") if plan.until == FOREVER else Note("lasts", {"round": plan.until})
        )
    return list({repr(note): note for note in notes}.values())


def _of_branch(situation: Situation, branch: Branch, settled: bool) -> list[Note]:
    moves: list[Note] = []
    deeds: list[Note] = []
    hoped, spent = None, 0
    for now, part in rehearse(situation, branch):
        if isinstance(part, Stride):
            route = walk(now, part.legs)
            moves = [note for note in moves if note.kind != "ends"]
            moves += _of_move(now, part.legs, route, spent)
            spent += route.cost * now.splits
            # A friend who is in the way may well be leaving.
            hoped = route.halt_at if route.halt == "occupied" else None
        elif not settled:
            deeds += _of_deed(now, branch, part, hoped or now.unit.square)
    return moves + deeds


def _of_move(situation: Situation, move: Sequence[Leg], route: Route, spent: int) -> Iterator[Note]:
    """`spent` is what the earlier parts of a split move have cost."""
    known, (squares, lost) = situation.known, way(situation, move)
    details = {
        "square": str(route.end),
        "cost": spent + route.cost,
        "points": spent + situation.points,
    }
    if route.halt is None or route.halt_at is None:
        kind = "ends" if len(route.squares) > 1 else "no_way_yet" if lost else "stays"
        yield Note(kind, details)
    else:
        details |= {"cause": str(route.halt_at), "terrain": known.ground[route.halt_at].name}
        if route.halt == "too_far":
            details["cost"] = spent + foresee(replace(situation, points=FOREVER), squares).cost
        if there := known.unit_at(route.halt_at):
            details["unit"] = label(there)
        is_edge = route.halt == "edge"
        yield Note(f"halts_{route.halt}", {"square": str(route.end)} if is_edge else details)
    goal = move[-1]
    circles = goal if isinstance(goal, Approach) and goal.behind and not route.halt else None
    if circles and not is_at_back(situation, circles, route.end):
        yield Note("no_back")
    if route.damage:
        yield Note("harm", {"damage": route.damage})
    if dark := next((at for at in route.squares if known.ground[at] is UNKNOWN), None):
        yield Note("unexplored", {"square": str(dark)})
    if route.halt == "too_far" and isinstance(last := move[-1], Go) and len(move) == 1:
        daring = situation.walker.route(situation.unit.square, [last.to], careful=False)
        if daring and daring.cost <= situation.points:
            names = " ".join(map(str, daring.squares[1:]))
            yield Note("shortcut", {"squares": names, "damage": daring.damage})


def _of_deed(situation: Situation, branch: Branch, deed: Deed, origin: Square) -> Iterator[Note]:
    try:
        act = aim(situation, deed, origin)
    except OrderError as why:
        if isinstance(deed.target, Pick) and why.reason != "cannot_afford":
            yield Note("nobody_yet", {"action": deed.action})
        elif Condition("possible") in branch.when:
            yield Note("not_possible_yet", {"why": [why.reason, why.details]})
        else:
            yield Note("will_fail", {"action": deed.action, "why": [why.reason, why.details]})
        return
    if isinstance(deed.target, Pick) and act.unit:
        unit = label(situation.known.units[act.unit])
        yield Note("picked", {"action": deed.action, "unit": unit, "square": str(act.square)})
