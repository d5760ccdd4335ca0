"""Hears what a player said: an order, an answer, a question, or only talk."""

from dataclasses import replace

from moderator.engine.events import Json
from moderator.engine.limits import ORDER_CHARACTERS
from moderator.engine.orders import (
    QUESTION,
    Heard,
    Illegal,
    Note,
    Order,
    OrderError,
    Said,
    Unreadable,
)
from moderator.engine.ruleset import Roster
from moderator.tactics.orders import answers, queries, review
from moderator.tactics.orders.accounting import LONGEST_QUOTE, omissions
from moderator.tactics.orders.amending import compose
from moderator.tactics.orders.asking import Question
from moderator.tactics.orders.drafting import Draft
from moderator.tactics.orders.grammar.bold import bold_line, own_bold
from moderator.tactics.orders.grammar.branching import outline
from moderator.tactics.orders.grammar.glossary import Glossary
from moderator.tactics.orders.grammar.speech import Speech, hear
from moderator.tactics.orders.plan import PLAN, Plan
from moderator.tactics.orders.situation import Situation

_MOST_QUERIES = 5


def read(situation: Situation, said: Said, roster: Roster, wants_bold: bool = False) -> Heard:
    """A refusal's details gain an `outcome`: what stands if the player leaves it at that.

    Where the game `wants_bold`, a post's order that is not in bold waits for a "yes".
    """
    hearing = _Hearing(situation, said, roster)
    try:
        heard = hearing.heard(wants_bold and said.in_thread)
    except OrderError as refusal:
        heard = Heard() if said.in_thread and not said.bold else Heard(refusal=refusal)
    if not situation.unit.alive and not said.in_thread:
        return Heard(refusal=Illegal("dead"))
    if not situation.unit.alive:
        return Heard(refusal=Illegal("dead")) if heard and said.bold else Heard()
    if not heard and not said.in_thread:
        return Heard(refusal=Unreadable("no_such_question" if "?" in said.text else "no_order"))
    return heard


class _Hearing:
    def __init__(self, situation: Situation, said: Said, roster: Roster) -> None:
        self._situation, self._said, self._roster = situation, said, roster
        slots = {order.slot: order.data for order in said.standing if order.data is not None}
        self._given = Plan.from_json(slots[PLAN]) if PLAN in slots else None
        # A standing order may be secret, so a post draws on it only by asking for "the same".
        if self._given is None and not said.in_thread:
            self._given = situation.carried
        self._glossary = Glossary(situation, roster, self._given)
        self._question: Json | None = slots.get(QUESTION)

    def heard(self, wants_bold: bool) -> Heard:
        said = self._said
        for text in filter(None, (said.bold, said.text)):
            order = self._question and answers.completed(self._question, text, self._glossary)
            if order and self._question:
                return self._read(order, self._question["amid_talk"])
        bold = own_bold(said, self._glossary)
        marked = self._read(bold, said.in_thread, marked=True) if bold else Heard()
        if marked and not marked.refusal:
            return marked
        # Bold may be mere emphasis, or only the headings: "Move:", "Action:".
        if len(said.text) > ORDER_CHARACTERS and marked:
            return marked
        whole = self._read(said.text, said.in_thread)
        if not (marked or whole) and said.in_thread and (line := bold_line(said)):
            return Heard(refusal=Unreadable("unclear_bold", text=line[:LONGEST_QUOTE]))
        if wants_bold and not bold:
            return self._unmarked(whole)
        return whole if not marked or (whole.orders and not whole.refusal) else marked

    def _unmarked(self, whole: Heard) -> Heard:
        """Of a post that has no order of its writer's in bold."""
        said = self._said
        if not whole:
            advises = said.bold and hear(said.bold, self._glossary, amid_talk=True).phrases
            return Heard(notes=[Note("only_advice")] if advises and not self._given else [])
        spans = [phrase.span for phrase in hear(said.text, self._glossary, True).phrases]
        text = said.text[min(spans)[0] : max(spans)[1]]
        question = Question("not_bold", (0, len(said.text)), text=text[:LONGEST_QUOTE])
        question.details["outcome"] = self._outcome(None)
        asked = question.to_json(said.text) | {"amid_talk": True, "confirms": True}
        return Heard([Order(self._situation.unit.id, QUESTION, asked)], refusal=question)

    def _read(self, text: str, amid_talk: bool, marked: bool = False) -> Heard:
        if len(text) > ORDER_CHARACTERS:
            raise Unreadable("too_long")
        speech = hear(text, self._glossary, amid_talk, marked)
        replies = [
            note
            for query in speech.queries[:_MOST_QUERIES]
            for note in queries.answer(query, self._roster)
        ]
        draft = self._draft(text, speech)
        if draft is None and marked and amid_talk and speech.unread:
            return Heard(refusal=Unreadable("unclear_bold", text=text[:LONGEST_QUOTE]))
        if draft is None:
            return Heard(notes=replies)
        seat, orders, notes = self._situation.unit.id, [], []
        if draft.plan is not None:
            orders.append(draft.plan.order(seat))
            notes = [*review.forecast(self._situation, draft.plan), *draft.notes]
            notes += omissions(text, speech, draft.accounted)
        if isinstance(draft.refusal, Question):
            asked = draft.refusal.to_json(text) | {"amid_talk": amid_talk and not marked}
            orders.append(Order(seat, QUESTION, asked))
        elif self._question:
            orders.append(Order(seat, QUESTION, None))
        if draft.refusal:
            draft.refusal.details["outcome"] = self._outcome(draft.plan)
        return Heard(orders, [*notes, *replies], draft.refusal)

    def _draft(self, text: str, speech: Speech) -> Draft | None:
        if not speech.phrases:
            return None
        situation, calendar = self._situation, self._said.calendar
        sketch = outline(speech.phrases)
        draft = compose(situation, self._roster, text, sketch, self._given, calendar)
        if draft.refusal and draft.refusal.reason == "no_order":
            return None
        if "cancel" in sketch.tags and draft.plan is None:
            return replace(draft, plan=Plan())
        return draft

    def _outcome(self, plan: Plan | None) -> str:
        if plan is None and self._given and self._given.branches:
            return "earlier"
        if plan is None and self._said.in_thread:
            return "unchanged"
        if plan is None or not plan.branches:
            return "hold"
        moves = any(branch.move for branch in plan.branches)
        acts = any(branch.deeds for branch in plan.branches)
        return "rest" if moves and acts else "move" if moves else "deed"
