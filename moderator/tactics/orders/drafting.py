"""From an outline to a plan. What is clear and legal stands; the first trouble is reported."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import starmap

from moderator.engine.orders import Illegal, Note, OrderError
from moderator.engine.ruleset import Roster
from moderator.grid.board import Square
from moderator.tactics.orders import homing, review
from moderator.tactics.orders.accounting import Ledger
from moderator.tactics.orders.arranging import arrange, merged, renewed
from moderator.tactics.orders.asking import Option, Question
from moderator.tactics.orders.finding import Finder
from moderator.tactics.orders.grammar.branching import Limb, Outline
from moderator.tactics.orders.grammar.cursor import Span
from moderator.tactics.orders.grammar.phrases import Bound, Doing, Moving, Provided
from moderator.tactics.orders.plan import (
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
from moderator.tactics.orders.provisos import bound, cautions
from moderator.tactics.orders.routing import destination
from moderator.tactics.orders.situation import Action, Situation
from moderator.tactics.orders.targeting import Targeting, action_of, among

MOST_BRANCHES = 8


@dataclass(frozen=True)
class Draft:
    plan: Plan | None  # None if nothing of it can stand
    notes: Sequence[Note] = ()
    refusal: OrderError | None = None
    accounted: Collection[Span] = ()  # the phrases that are in the plan or the refusal


class Drafter:
    def __init__(
        self, situation: Situation, roster: Roster, text: str, kept: tuple[Leg, ...] = ()
    ) -> None:
        """`kept` is an earlier move, for the branches that have none of their own."""
        self._outset, self._text, self._kept = situation, text, kept
        self._situation = situation  # as the parts of a branch so far will leave it
        self._finder, self._here = Finder(situation, roster), situation.unit.square
        self._notes: list[Note] = []
        self._ledger = Ledger()
        self._lasting = self._tentative = False

    def draft(self, outline: Outline) -> Draft:
        self._lasting = outline.lasting is not None
        self._tentative = self._lasting or len(outline.limbs) > 1 or bool(outline.limbs[0].when)
        # "It" looks back, so the limbs are read in the order of writing.
        written = sorted(enumerate(outline.limbs), key=lambda pair: _start(pair[1]))
        by_place = {place: self._branches(limb) for place, limb in written}
        branches = [branch for place in sorted(by_place) for branch in by_place[place]]
        if len(branches) > MOST_BRANCHES:
            self._ledger.refuse(Illegal("too_long"))
        self._ledger.plan(*outline.implied)
        refusal = self._ledger.refusal
        if refusal and any(limb.when for limb in outline.limbs):
            self._finder.last, self._notes = None, []
            self._ledger.planned.clear()
            branches = self._branches(outline.common)
        while branches and not branches[-1].parts:
            branches.pop()
        plan = Plan(tuple(branches)) if branches or not refusal else None
        notes = {repr(note): note for note in (*self._notes, *cautions(self._text, outline))}
        return Draft(plan, list(notes.values()), refusal, self._ledger.accounted)

    def _branches(self, limb: Limb) -> list[Branch]:
        when, alternatives = limb.when, None
        # In "slime 2, or slime 1 if it's dead", "it" is the target before.
        if when and limb.parts and (when.span < limb.parts[-1].span or when.asks_if_dead):
            alternatives = self._conditions(when, limb)
        branch = self._branch(limb)
        if when and alternatives is None:
            alternatives = self._conditions(when, limb)
        return [replace(branch, when=each) for each in alternatives or [()]]

    def _conditions(self, when: Provided, limb: Limb) -> list[tuple[Condition, ...]]:
        try:
            if when.doubt:
                raise when.doubt
            bind = partial(bound, self._outset, self._finder, limb)
            alternatives = [tuple(starmap(bind, each)) for each in when.alternatives]
        except OrderError as trouble:
            self._ledger.refuse(trouble, when, foremost=True)
            return []
        self._ledger.plan(when)
        return alternatives

    def _branch(self, limb: Limb) -> Branch:
        self._situation = self._outset
        order = arrange(self._situation, limb)
        before = self._deeds(order.before, (), limb)
        core = self._core(order.core)
        between = self._deeds(order.between, () if core.deed_first else core.move, limb)
        later = self._later(order.later, replace(core, between=between), limb)
        if not (core.move and core.deed):
            later, between = [*between, *later], ()
        if not core.parts and all(isinstance(part, Deed) for part in later):
            return Branch(before=(*before, *Branch(later=tuple(later)).deeds))
        return replace(core, before=before, between=between, later=tuple(later))

    def _later(self, parts: Sequence[Doing | list[Moving]], core: Branch, limb: Limb) -> list[Part]:
        later: list[Part] = []
        moves, deeds = int(bool(core.move)), int(bool(core.deed))
        if parts:
            self._situation = review.played(self._situation, core)
        for part in parts:
            now, outset = self._situation, self._outset
            if isinstance(part, Doing):
                doing = renewed(now, part, [*core.deeds, *Branch(later=tuple(later)).deeds])
                deeds += not doing.is_free
                if doing.is_free or deeds <= (most := max(now.most_deeds, outset.most_deeds)):
                    later += self._deeds([doing], (), limb)
                else:
                    excess = Illegal("many_actions", most=most)
                    self._ledger.refuse(excess if most > 1 else Illegal("one_action"), doing)
            elif moves >= max(now.most_moves, outset.most_moves) and not now.splits:
                self._ledger.refuse(Illegal("split_move"), *part)
            elif move := self._move(Limb([*part]), None, now):
                later.append(Stride(move))
                self._situation, moves = review.played(now, Branch(move)), moves + 1
        return later

    def _deeds(
        self, doings: Sequence[Doing], move: tuple[Leg, ...], limb: Limb
    ) -> tuple[Deed, ...]:
        deeds = []
        for doing in doings:
            if limb.moves and doing.actions and not doing.actions[0].with_move:
                self._ledger.refuse(Illegal("costs_move", action=doing.actions[0].key), doing)
            elif deed := self._deed(doing, Branch(move)):
                deeds.append(deed)
                self._situation = review.once_done(self._situation, None if move else deed)
        return tuple(deeds)

    def _core(self, limb: Limb) -> Branch:
        doing = self._only_deed(limb)
        action = self._action(doing) if doing else None
        if doing is None or action is None:
            return Branch(self._move(limb, None, self._situation) or ())
        if not action.with_move:
            if limb.moves and limb.moves[0].span < doing.span:  # for whom "him" means
                self._glance(limb.moves[0].legs)
            deed = self._deed(doing, Branch())
            if limb.moves and not limb.borrows:
                self._ask_move_or_act(limb, doing, action.key)
            return Branch(deed=deed) if deed else Branch()
        limb = self._unsplit(limb, doing)
        first = bool(limb.moves) and doing.span < limb.moves[0].span and not limb.borrows
        if any(move.first for move in limb.moves):
            first = False
        elif doing.first is not None or any(move.last for move in limb.moves):
            first = doing.first is not False and bool(limb.moves or self._kept)
        if first and not action.before_move:
            self._notes.append(Note("move_first", {"action": action.key}))
        elif first:
            deed = self._deed(doing, Branch())
            move = self._move(limb, doing, review.once_done(self._situation, deed)) or ()
            return Branch(move, deed, bool(move and deed))
        moved = self._move(limb, doing, self._situation)
        if moved == () and not limb.stays:
            moved = homing.way_out(self._situation, action)
        return Branch(moved or (), self._deed(doing, Branch(moved or ()), quiet=moved is None))

    def _action(self, doing: Doing) -> Action | None:
        try:
            return action_of(doing)
        except OrderError as trouble:
            self._ledger.refuse(trouble, doing)
            return None

    def _glance(self, legs: Sequence[Leg | Bound]) -> None:
        for leg in legs:
            if isinstance(leg, Bound) and leg.mention:
                with suppress(OrderError):  # the move is dropped in any case
                    self._finder.find(leg.mention, self._here)

    def _only_deed(self, limb: Limb) -> Doing | None:
        deeds = [doing for doing in limb.deeds if doing.firm] or limb.deeds
        if not deeds:
            return None
        *earlier, last = deeds
        deeds = []
        for doing in earlier:
            whole = merged(doing, replace(last, after=""))
            deeds, last = (deeds, whole) if whole else ([*deeds, doing], last)
        deeds.append(last)
        if len(deeds) > 1 or deeds[0].twice:
            self._ledger.refuse(Illegal("one_action"), *deeds[1:2])
        return deeds[0]

    def _unsplit(self, limb: Limb, doing: Doing) -> Limb:
        before = [move for move in limb.moves if move.span < doing.span]
        after = [move for move in limb.moves if move.span > doing.span and move.firm]
        if before and after and not limb.borrows:
            self._ledger.refuse(Illegal("split_move"), *after)
            return replace(limb, parts=[*before, doing])
        return limb

    def _ask_move_or_act(self, limb: Limb, doing: Doing, key: str) -> None:
        moves = " ".join(self._text[slice(*move.span)] for move in limb.moves)
        options = [
            Option(self._text[slice(*doing.span)], (key, "cast", "use", "stay")),
            Option(moves, ("move",)),
        ]
        spans = [part.span for part in (doing, *limb.moves)]
        span = min(spans)[0], max(spans)[1]
        self._ledger.refuse(Question("move_or_act", span, options, action=key), doing, *limb.moves)

    def _move(
        self, limb: Limb, doing: Doing | None, situation: Situation
    ) -> tuple[Leg, ...] | None:
        """None if it cannot stand."""
        if not limb.moves:
            return () if limb.stays else self._kept
        legs: list[Leg] = []
        moves = [one for one in limb.moves if one.firm] or limb.moves
        try:
            for moving in moves:
                if moving.doubt:
                    raise moving.doubt
                for leg in moving.legs:
                    origin = destination(situation, legs)
                    legs.append(
                        self._leg(leg, origin, doing, moving.span)
                        if isinstance(leg, Bound)
                        else leg
                    )
                if moving.lookalike and len(legs) == 1:
                    self._notes += review.lookalike(situation, legs, moving.lookalike)
            review.check_move(situation, legs, self._tentative)
        except OrderError as trouble:
            self._ledger.refuse(trouble, *moves)
            return None
        self._ledger.plan(*moves)
        return tuple(legs)

    def _leg(self, leg: Bound, origin: Square, doing: Doing | None, span: tuple[int, int]) -> Leg:
        mention, side = leg.mention, None
        if doing and (mention is None or (mention.pronoun and self._finder.last is None)):
            mention, side = doing.mention, among(doing.actions[0])  # "go and hit slime 2"
        if mention is None:
            raise Question("where_to", (span[1], span[1]), lead=" ", text=self._text[slice(*span)])
        target = self._finder.find(mention, origin, side or "", any_will_do=self._lasting)
        if isinstance(target, Square) and not leg.beside:
            solid = mention.terrains and not self._situation.known.ground[target].stop
            return Approach(target) if solid else Go(target)
        if not leg.beside:
            return Go(self._finder.place(target, origin, mention))
        return Approach(target, leg.behind)

    def _deed(self, doing: Doing, branch: Branch, quiet: bool = False) -> Deed | None:
        """A `quiet` one was meant to follow a move that does not stand: it is kept if it can be."""
        situation = self._situation
        origin = destination(situation, branch.move)
        try:
            deed = Targeting(situation, self._finder, doing, origin, self._lasting).deed()
            if quiet and (deed.target or deed.trail) and not self._is_plain(doing, deed):
                return None
            if quiet or not self._tentative:
                review.check_deed(situation, replace(branch, deed=deed))
        except OrderError as trouble:
            self._ledger.refuse(trouble, doing)
            return None
        self._ledger.plan(doing)
        return deed

    def _is_plain(self, doing: Doing, deed: Deed) -> bool:
        """Whether its target is the same from wherever it is done."""
        if isinstance(deed.target, Who):
            return doing.mention is None or len(doing.mention.units) == 1
        return isinstance(deed.target, Pick)


def _start(limb: Limb) -> int:
    own = [part for part in limb.parts if not (limb.borrows and part in limb.moves)]
    own = [part for part in own if part not in limb.frees]
    return min((part.span[0] for part in (*own, *filter(None, [limb.when]))), default=0)
