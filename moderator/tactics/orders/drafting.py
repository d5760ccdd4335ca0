"""From an outline to a plan. What is clear and legal stands; the first trouble is reported."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from moderator.engine.orders import Illegal, Note, OrderError
from moderator.engine.ruleset import Roster
from moderator.grid.board import Square
from moderator.tactics.orders import review
from moderator.tactics.orders.asking import Option, Question
from moderator.tactics.orders.finding import Among, Finder
from moderator.tactics.orders.grammar.branching import Limb, Outline
from moderator.tactics.orders.grammar.phrases import Bound, Doing, Mention, Provided
from moderator.tactics.orders.plan import (
    Approach,
    Branch,
    Condition,
    Deed,
    Go,
    Leg,
    Pick,
    Plan,
    Who,
)
from moderator.tactics.orders.routing import destination
from moderator.tactics.orders.situation import Situation
from moderator.tactics.orders.targeting import Targeting, action_of, among

MOST_BRANCHES = 8


@dataclass(frozen=True)
class Draft:
    plan: Plan | None  # None if nothing of it can stand
    notes: Sequence[Note] = ()
    refusal: OrderError | None = None


class Drafter:
    def __init__(
        self, situation: Situation, roster: Roster, text: str, kept: tuple[Leg, ...] = ()
    ) -> None:
        """`kept` is an earlier move, for the branches that have none of their own."""
        self._situation, self._text, self._kept = situation, text, kept
        self._finder, self._here = Finder(situation, roster), situation.unit.square
        self._notes: list[Note] = []
        self._troubles: list[OrderError] = []
        self._lasting = self._tentative = False

    def draft(self, outline: Outline) -> Draft:
        self._lasting = outline.lasting is not None
        self._tentative = self._lasting or len(outline.limbs) > 1 or bool(outline.limbs[0].when)
        # "It" looks back, so the limbs are read in the order of writing.
        written = sorted(enumerate(outline.limbs), key=lambda pair: _start(pair[1]))
        by_place = {place: self._branches(limb) for place, limb in written}
        branches = [branch for place in sorted(by_place) for branch in by_place[place]]
        if len(branches) > MOST_BRANCHES:
            self._troubles.append(Illegal("too_long"))
        refusal = self._troubles[0] if self._troubles else None
        if refusal and any(limb.when for limb in outline.limbs):
            self._finder.last, self._notes = None, []
            branches = self._branches(outline.common)
        while branches and not (branches[-1].move or branches[-1].deed):
            branches.pop()
        plan = Plan(tuple(branches)) if branches or not refusal else None
        return Draft(plan, list({repr(note): note for note in self._notes}.values()), refusal)

    def _branches(self, limb: Limb) -> list[Branch]:
        when, alternatives = limb.when, None
        if when and limb.parts and (when.span < limb.parts[-1].span or _asks_if_dead(when)):
            alternatives = self._conditions(when, limb)
        branch = self._branch(limb)
        if when and alternatives is None:
            alternatives = self._conditions(when, limb)
        return [replace(branch, when=each) for each in alternatives or [()]]

    def _conditions(self, when: Provided, limb: Limb) -> list[tuple[Condition, ...]]:
        try:
            if when.doubt:
                raise when.doubt
            return [tuple(self._condition(*pair, limb) for pair in a) for a in when.alternatives]
        except OrderError as trouble:
            self._troubles.insert(0, trouble)
            return []

    def _condition(self, condition: Condition, mention: Mention | None, limb: Limb) -> Condition:
        aimed = next((one.mention for one in limb.deeds if one.mention), None)
        helps = any(one.at in ("self", "friends") for deed in limb.deeds for one in deed.actions)
        if mention and mention.implied:  # "heal Rolf if under 10 HP"
            others = aimed and aimed.names_units and aimed.units != [self._situation.unit.id]
            mention = aimed if (helps or mention.pronoun) and others else None
        if mention is None:
            return condition
        if mention.pronoun and self._finder.last is None:  # "if it's alive, attack slime 2"
            mention = aimed or mention
        # Whether "the slime" is adjacent may be asked of any slime; whether it lives, of only one.
        measures = condition.test == "below"
        several = condition.test in ("adjacent", "within") or not (mention.kinds or measures)
        anyone = mention.by == "nearest" or (mention.among and not mention.by)
        if measures and anyone and (mention.someone or not condition.negated):
            mention = replace(mention, by="weakest")  # "if anyone is under 10 HP, heal them"
        anybody = mention.someone and condition.negated  # "if nobody is hurt, attack"
        side: Among = "friends" if measures and (helps or anybody) else "foes"
        who = self._finder.find(mention, self._here, side, any_will_do=several)
        if condition.test == "possible":
            return condition
        if isinstance(who, Square):
            raise Question("judgement", mention.span, text=mention.text)
        if condition.gauge != "hp":
            raise Illegal("others_gauge")
        is_own = measures and who == Who.of(self._situation.unit)
        return condition if is_own else replace(condition, who=who)

    def _branch(self, limb: Limb) -> Branch:
        doing = self._only_deed(limb)
        action = None
        try:
            action = action_of(doing) if doing else None
        except OrderError as trouble:
            self._troubles.append(trouble)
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
        if doing.first is not None or any(move.last for move in limb.moves):
            first = doing.first is not False and bool(limb.moves or self._kept)
        if first and not action.before_move:
            self._notes.append(Note("move_first", {"action": action.key}))
        elif first:
            deed = self._deed(doing, Branch())
            move = self._move(limb, doing, review.once_done(self._situation, deed)) or ()
            return Branch(move, deed, bool(move and deed))
        moved = self._move(limb, doing, self._situation)
        return Branch(moved or (), self._deed(doing, Branch(moved or ()), quiet=moved is None))

    def _glance(self, legs: Sequence[Leg | Bound]) -> None:
        for leg in legs:
            if isinstance(leg, Bound) and leg.mention:
                with suppress(OrderError):  # the move is dropped in any case
                    self._finder.find(leg.mention, self._here)

    def _only_deed(self, limb: Limb) -> Doing | None:
        deeds = [doing for doing in limb.deeds if doing.firm] or limb.deeds
        if not deeds:
            return None
        # "Cast a spell: Fireball on G3" and "Attack! Attack slime 2" are one action each.
        last = deeds[-1]
        deeds = [
            d for d in deeds[:-1] if d.mention or all(a not in d.actions for a in last.actions)
        ]
        deeds.append(last)
        if len(deeds) > 1 or deeds[0].twice:
            self._troubles.append(Illegal("one_action"))
        return deeds[0]

    def _unsplit(self, limb: Limb, doing: Doing) -> Limb:
        before = [move for move in limb.moves if move.span < doing.span]
        after = [move for move in limb.moves if move.span > doing.span and move.firm]
        if before and after and not limb.borrows:
            self._troubles.append(Illegal("split_move"))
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
        self._troubles.append(Question("move_or_act", span, options, action=key))

    def _move(
        self, limb: Limb, doing: Doing | None, situation: Situation
    ) -> tuple[Leg, ...] | None:
        """None if it cannot stand."""
        if not limb.moves:
            return () if limb.stays else self._kept
        legs: list[Leg] = []
        try:
            for moving in [one for one in limb.moves if one.firm] or limb.moves:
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
            self._troubles.append(trouble)
            return None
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
        return Approach(target) if leg.beside else Go(self._finder.place(target, origin, mention))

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
            self._troubles.append(trouble)
            return None
        return deed

    def _is_plain(self, doing: Doing, deed: Deed) -> bool:
        """Whether its target is the same from wherever it is done."""
        if isinstance(deed.target, Who):
            return doing.mention is None or len(doing.mention.units) == 1
        return isinstance(deed.target, Pick)


def _asks_if_dead(when: Provided) -> bool:
    """Then "it" is the target before: "slime 2, or slime 1 if it's dead"."""
    dead = Condition("alive", negated=True)
    return any(condition == dead for each in when.alternatives for condition, _ in each)


def _start(limb: Limb) -> int:
    own = [part for part in limb.parts if not (limb.borrows and part in limb.moves)]
    return min((part.span[0] for part in (*own, *filter(None, [limb.when]))), default=0)
