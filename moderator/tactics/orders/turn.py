"""A plan while its round is played."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from moderator.engine.orders import Illegal, OrderError
from moderator.grid.board import Square
from moderator.tactics.orders.aiming import aim, found, obstacle, standing_on
from moderator.tactics.orders.plan import Branch, Condition, Deed, Part, Pick, Plan, Stride, Who
from moderator.tactics.orders.routing import foresee, way
from moderator.tactics.orders.situation import Act, Situation

_OUT_OF_REACH = ("not_adjacent", "out_of_range", "no_line")


@dataclass(frozen=True)
class Fizzle:
    """The action was due and can no longer be done. Nothing is spent."""

    deed: Deed
    why: OrderError  # holds only what the side knows


@dataclass(frozen=True)
class Walk:
    squares: list[Square]  # ahead, however many: the game cuts them short where it must


class Turn:
    """One unit's round. A game that plays it whole asks for what is `next`. One that plays a round
    by steps asks at each for its `act` or its `way`, and then a plan acts once and moves once.

    Conditions are tested at the asking. A branch whose step has gone by is out of the running.
    """

    def __init__(self, plan: Plan) -> None:
        self._branches = list(plan.branches)
        self._moved = self._acted = False
        self._done = self._deeds = self._moves = 0
        self._ahead: list[Square] = []  # the rest of a way that takes more than one move

    def next(self, situation: Situation) -> Walk | Act | Fizzle | None:
        """What the unit does now, or None when its turn is over.

        Where a move may be split, the situation's `points` are those that are left.
        """
        if self._ahead[:1] == [situation.unit.square] and self._has_move_to_spare(situation):
            return self._walk(situation, self._ahead[1:])
        self._ahead = []
        branch = self._chosen(situation)
        part = _part(branch, self._done) if branch else None
        if branch is None or part is None:
            self._branches = []
            return None
        self._branches = [one for one in self._branches if _part(one, self._done) == part]
        self._done += 1
        if isinstance(part, Stride):
            if self._moves >= situation.most_moves and not situation.splits:
                return self.next(situation)
            return self._walk(situation, way(situation, part.legs)[0])
        action = situation.action(part.action)
        if action and action.free:
            return _attempt(situation, part)
        self._branches, self._deeds = [replace(branch, when=())], self._deeds + 1
        if self._deeds > situation.most_deeds:
            return Fizzle(part, Illegal("one_action"))
        return _attempt(situation, part)

    def _walk(self, situation: Situation, squares: list[Square]) -> Walk:
        self._moved, self._moves = True, self._moves + 1
        goes_on = 0 < situation.points < len(squares) and self._has_move_to_spare(situation)
        self._ahead = squares[situation.points - 1 :] if goes_on else []
        return Walk(squares[: situation.points] if goes_on else squares)

    def _has_move_to_spare(self, situation: Situation) -> bool:
        parts = self._branches[0].parts[self._done :]
        return self._moves + sum(isinstance(one, Stride) for one in parts) < situation.most_moves

    def act(
        self, situation: Situation, due: Callable[[str], bool] = lambda action: True
    ) -> Act | Fizzle | None:
        """The action to take now, of those whose keys are `due` in this step.

        Before `way` has been asked, an action that was ordered after a move is not yet due.
        """

        def is_due(branch: Branch) -> bool:
            ready = self._moved or branch.deed_first or not branch.move
            return ready and branch.deed is not None and due(branch.deed.action)

        if self._acted or not any(map(is_due, self._branches)):
            return None
        branch = self._chosen(situation)
        if branch is None or branch.deed is None or not is_due(branch):
            self._branches = [other for other in self._branches if not is_due(other)]
            return None
        self._branches, self._acted = [Branch(branch.move)], True
        return _attempt(situation, branch.deed)

    def way(self, situation: Situation) -> list[Square]:
        """The squares to walk, for `Field.march`, which cuts them short where it must."""
        if self._moved:
            return []
        branch = self._chosen(situation)
        move, self._moved = branch.move if branch else (), True
        self._branches = [other for other in self._branches if other.move == move]
        return way(situation, move)[0]

    def _chosen(self, situation: Situation) -> Branch | None:
        return next((b for b in self._branches if holds(situation, b, self._moved)), None)


def _part(branch: Branch, place: int) -> Part | None:
    return next(iter(branch.parts[place:]), None)


def _attempt(situation: Situation, deed: Deed) -> Act | Fizzle:
    try:
        return aim(situation, deed, situation.unit.square)
    except OrderError as why:
        if isinstance(deed.target, Pick) and why.reason in _OUT_OF_REACH:
            return Fizzle(deed, Illegal("nobody_fits", action=deed.action))
        return Fizzle(deed, why)


def holds(situation: Situation, branch: Branch, moved: bool = False) -> bool:
    """Distances are taken from where the unit will stand for the branch's deed."""
    origin = situation.unit.square
    if branch.when and branch.move and branch.deed and not (moved or branch.deed_first):
        origin = foresee(situation, way(situation, branch.move)[0]).end
    return all(
        _test(situation, condition, branch, origin) != condition.negated
        for condition in branch.when
    )


def _test(situation: Situation, condition: Condition, branch: Branch, origin: Square) -> bool:
    if condition.test == "possible":
        if branch.deed:
            return obstacle(situation, branch.deed, origin) is None
        squares, lost = way(situation, branch.move)
        return lost is None and foresee(situation, squares).halt is None
    known, actor = situation.known, standing_on(situation.unit, origin)
    units = found(situation, condition.who or Who.of(actor), actor)
    if condition.test == "alive":
        return bool(units)
    if condition.test == "adjacent":
        return any(known.adjacent(actor, unit) for unit in units)
    if condition.test == "within":
        return any(known.distance(actor, unit) <= condition.amount for unit in units)
    gauges = [(unit.hp, unit.max_hp) for unit in units]
    if condition.gauge != "hp":
        gauges = [situation.gauges.get(condition.gauge, (0, 0))]
    return any(
        now * 100 < condition.amount * most if condition.percent else now < condition.amount
        for now, most in gauges
    )
