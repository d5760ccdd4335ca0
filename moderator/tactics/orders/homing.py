"""An order to leave, given away from the exit: the unit walks there, however long that takes."""

import re
from dataclasses import replace

from moderator.grid.board import reading_order
from moderator.tactics.orders import review
from moderator.tactics.orders.aiming import obstacle
from moderator.tactics.orders.grammar.branching import Outline
from moderator.tactics.orders.grammar.lexicon import TOKEN, phrases, plain
from moderator.tactics.orders.grammar.phrases import Bound
from moderator.tactics.orders.plan import (
    FOREVER,
    Approach,
    Branch,
    Condition,
    Deed,
    Leg,
    Plan,
    Steps,
)
from moderator.tactics.orders.routing import destination
from moderator.tactics.orders.situation import Action, Situation


def way_out(situation: Situation, action: Action) -> tuple[Leg, ...]:
    """The move that an action implies, if it is to leave and cannot be done from here."""
    unit = situation.unit
    if action.verb != "leave" or not obstacle(situation, Deed(action.key), unit.square):
        return ()
    exits = sorted(
        situation.exits, key=lambda at: (situation.known.distance(unit, at), reading_order(at))
    )
    return tuple(map(Approach, exits[:1]))


def seen_through(situation: Situation, text: str, outline: Outline, plan: Plan) -> Plan:
    """A plan that is only to walk to the exit and leave stands until that is done."""
    leaving = [Deed(action.key) for action in situation.owned("leave")] if situation.exits else []
    if not leaving or len(plan.branches) != 1:
        return plan
    branch, deed = plan.branches[0], leaving[0]
    going = Branch(branch.move, deed)
    is_meant = branch == going or (branch == Branch(branch.move) and _turns_back(text, outline))
    if not (is_meant and branch.move) or obstacle(
        situation, deed, destination(situation, branch.move)
    ):
        return plan
    if not obstacle(situation, deed, review.walk(situation, branch.move).end):
        return replace(plan, branches=(going,))
    branches = (replace(going, when=(Condition("possible"),)), Branch(branch.move))
    # Steps and waypoints would be walked anew in each round.
    is_repeatable = len(branch.move) == 1 and not isinstance(branch.move[0], Steps)
    return replace(plan, branches=branches, until=FOREVER) if is_repeatable else plan


def _turns_back(text: str, outline: Outline) -> bool:
    """One who heads *back* to the portal, and orders nothing else, means to go through it."""
    limb = outline.limbs[0]
    if len(limb.parts) != 1 or not limb.moves or limb.stays or outline.tags:
        return False
    move = limb.moves[0]
    named = any(
        isinstance(leg, Bound) and leg.mention and leg.mention.terrains for leg in move.legs
    )
    words = map(plain, re.findall(TOKEN, text[slice(*move.span)]))
    return named and any(word in phrases(("back",)) for word in words)
