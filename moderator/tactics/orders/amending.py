"""Orders that lean on an earlier one ("same move, but..."), and how long an order stands."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from moderator.engine.orders import Illegal, Note, OrderError, Unreadable
from moderator.engine.ruleset import Roster
from moderator.tactics.orders import homing
from moderator.tactics.orders.drafting import MOST_BRANCHES, Draft, Drafter
from moderator.tactics.orders.grammar.branching import Outline
from moderator.tactics.orders.grammar.durations import until_when
from moderator.tactics.orders.grammar.phrases import Lasting, Mention
from moderator.tactics.orders.plan import FOREVER, Branch, Deed, Leg, Plan, Who
from moderator.tactics.orders.situation import Situation

_AMENDS = frozenset({"same", "same_again", "instead", "instead_of_move", "instead_of_deed", "also"})
_DROPS_MOVE = frozenset({"cancel_move", "instead_of_move"})
_DROPS_DEED = frozenset({"wait", "cancel_deed", "instead_of_deed"})
_REPEATS = frozenset({"same", "same_again", "same_move", "same_deed", "cancel_move", "cancel_deed"})


def compose(
    situation: Situation,
    roster: Roster,
    text: str,
    outline: Outline,
    given: Plan | None,
    calendar: Sequence[int] = (),
) -> Draft:
    """`given` is the plan that stands for this round."""
    tags = outline.tags
    earlier = None if "cancel" in tags else given
    if earlier is None and "cancel" not in tags and tags & _REPEATS:
        earlier = situation.carried or (situation.previous and replace(situation.previous, until=0))
    if any(limb.parts or limb.stays for limb in outline.limbs):
        draft = _amended(situation, roster, text, outline, earlier)
    elif unclear := next((limb.when.doubt for limb in outline.limbs if limb.when), None):
        return Draft(None, refusal=unclear)
    else:
        draft = _repeated(outline, earlier)
    if draft.plan and not draft.refusal:
        draft = replace(draft, plan=homing.seen_through(situation, text, outline, draft.plan))
    if draft.plan and outline.awaits:
        draft = _queued(situation, draft, draft.plan, outline.awaits)
    if draft.plan is None or outline.lasting is None:
        return draft
    try:
        until = _last_round(outline.lasting, situation.known.round, calendar)
    except OrderError as trouble:
        return replace(draft, refusal=draft.refusal or trouble)
    return replace(draft, plan=replace(draft.plan, until=until))


def _queued(situation: Situation, draft: Draft, plan: Plan, whom: Mention) -> Draft:
    there = [unit for unit in situation.known.living() if unit.id in whom.units]
    if not there:
        absent = Unreadable("not_in_sight", text=whom.text)
        return replace(draft, refusal=draft.refusal or absent)
    return replace(draft, plan=replace(plan, after=Who.of(there[0])))


def _repeated(outline: Outline, earlier: Plan | None) -> Draft:
    tags = outline.tags
    if "cancel" in tags:
        return Draft(Plan(), [Note("cancelled")])
    if not (tags & _REPEATS or outline.lasting or outline.awaits):
        return Draft(None, refusal=Unreadable("no_order"))
    if earlier is None:
        return Draft(None, refusal=Unreadable("no_earlier_order"))
    if "cancel_deed" in tags or ("same_move" in tags and "wait" in tags):
        return Draft(replace(earlier, branches=Plan.of(*_move_of(earlier)).branches))
    return Draft(_with_move(earlier, ()) if "cancel_move" in tags else earlier)


def _amended(
    situation: Situation, roster: Roster, text: str, outline: Outline, earlier: Plan | None
) -> Draft:
    tags, move = outline.tags, _move_of(earlier)
    moves = any(limb.moves for limb in outline.limbs) or tags & _DROPS_MOVE
    if earlier is None and tags & {"same_move", "same_deed"}:
        return Draft(None, refusal=Unreadable("no_earlier_order"))
    if earlier and earlier.branches and _only_adds(outline):
        return _added(situation, roster, text, outline, earlier)
    keeps_move = not moves and bool(tags & {*_AMENDS, "same_move"})
    if keeps_move and "same_move" in tags:
        outline.common.stays = False  # "same move, no attack"
    draft = Drafter(situation, roster, text, move if keeps_move else ()).draft(outline)
    if move and not (moves or keeps_move) and draft.plan is None:
        # An action that makes sense only after the earlier move was meant to follow it.
        second = Drafter(situation, roster, text, move).draft(outline)
        if second.plan and not isinstance(second.refusal, Illegal | Unreadable):
            draft, keeps_move = second, True
    if earlier is None or draft.plan is None:
        return draft
    if draft.refusal and keeps_move and not any(branch.deed for branch in draft.plan.branches):
        return Draft(None, refusal=draft.refusal)  # a failed change leaves the order as it was
    if tags & {"also", "instead"} and draft.plan.branches and draft.plan.branches[-1].when:
        # "Also, if it's dead, attack slime 2" leaves the earlier order for when it is not.
        branches = (*draft.plan.branches, *earlier.branches)
        if len(branches) > MOST_BRANCHES:
            return Draft(None, refusal=Illegal("too_long"))
        return replace(draft, plan=replace(earlier, branches=branches))
    if keeps_move and _move_of(draft.plan):
        plan = replace(earlier, branches=draft.plan.branches)
        return replace(draft, plan=plan, notes=[Note("kept_move"), *draft.notes])
    acts = any(limb.deeds or limb.when for limb in outline.limbs) or tags & _DROPS_DEED
    if (
        not acts
        and tags & {*_AMENDS, "same_deed", "rethink"}
        and _goes_with_move(situation, earlier)
    ):
        return replace(draft, plan=_with_move(earlier, _move_of(draft.plan)))
    return draft


def _only_adds(outline: Outline) -> bool:
    limb, *others = outline.limbs
    alone = not (others or limb.when or limb.stays or outline.tags - {"also"})
    return alone and len(limb.frees) == len(limb.parts)


def _added(situation: Situation, roster: Roster, text: str, outline: Outline, plan: Plan) -> Draft:
    """A word to one's familiar must not cost the round's move and action."""
    draft = Drafter(situation, roster, text).draft(outline)
    if not (draft.plan and draft.plan.branches):
        return draft
    frees = draft.plan.branches[0].before
    anew = {deed.action for deed in frees if "also" not in outline.tags}
    branches = tuple(
        replace(
            branch,
            before=(*(deed for deed in branch.before if deed.action not in anew), *frees),
            between=tuple(deed for deed in branch.between if deed.action not in anew),
            later=tuple(p for p in branch.later if not isinstance(p, Deed) or p.action not in anew),
        )
        for branch in (*plan.branches, *[Branch()] * bool(plan.branches[-1].when))
    )
    notes = [Note("kept_order"), *draft.notes]
    return replace(draft, plan=replace(plan, branches=branches), notes=notes)


def _move_of(plan: Plan | None) -> tuple[Leg, ...]:
    return plan.branches[-1].move if plan and plan.branches else ()


def _goes_with_move(situation: Situation, plan: Plan) -> bool:
    actions = [situation.action(branch.deed.action) for branch in plan.branches if branch.deed]
    return all(action and action.with_move for action in actions)


def _with_move(plan: Plan, move: tuple[Leg, ...]) -> Plan:
    """A branch that had a move of its own keeps it."""
    old = _move_of(plan)
    branches = [
        replace(branch, move=move, deed_first=branch.deed_first and bool(move))
        if branch.move == old
        else branch
        for branch in plan.branches or [Branch()]
    ]
    while branches and not branches[-1].parts:
        branches.pop()
    return replace(plan, branches=tuple(branches))


def _last_round(lasting: Lasting, now: int, calendar: Sequence[int]) -> int:
    if lasting.doubt:
        raise lasting.doubt
    if lasting.rounds:
        last = now + lasting.rounds - 1
    elif lasting.round:
        last = lasting.round
    elif lasting.weekday is not None and calendar:  # a scenario has no days of the week
        last = now + _rounds_after_this(lasting, calendar)
    else:
        return FOREVER
    if last < now:
        raise Illegal("round_gone", round=last, now=now)
    return min(last, FOREVER)


def _rounds_after_this(lasting: Lasting, calendar: Sequence[int]) -> int:
    """That close on or before the weekday, when it next comes."""
    assert lasting.weekday is not None
    days = (lasting.weekday - calendar[0]) % 7
    for count, (day, following) in enumerate(pairwise(calendar)):
        days -= (following - day) % 7
        if days < 0:
            return count
    raise until_when(lasting.span)
