"""What became of each phrase of an order.

A phrase is accounted for only by getting into the plan, or by being the one that the reply refuses
or asks about. Any other is quoted back, so no step of reading can lose one in silence.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from moderator.engine.orders import Note, OrderError
from moderator.tactics.orders.grammar.cursor import Span
from moderator.tactics.orders.grammar.phrases import Doing, Moving, Phrase, Provided
from moderator.tactics.orders.grammar.speech import Speech

LONGEST_QUOTE = 80

_MOST_QUOTES = 4  # of one kind; the last runs on to hold the rest


@dataclass
class Ledger:
    planned: set[Span] = field(default_factory=set)
    troubles: list[tuple[OrderError, list[Span]]] = field(default_factory=list)

    def plan(self, *phrases: Phrase) -> None:
        self.planned.update(_spans(phrases))

    def refuse(self, trouble: OrderError, *phrases: Phrase, foremost: bool = False) -> None:
        self.troubles.insert(0 if foremost else len(self.troubles), (trouble, _spans(phrases)))

    @property
    def refusal(self) -> OrderError | None:
        return self.troubles[0][0] if self.troubles else None

    @property
    def accounted(self) -> set[Span]:
        return self.planned.union(*(spans for _, spans in self.troubles[:1]))


def _spans(phrases: Collection[Phrase]) -> list[Span]:
    return [span for phrase in phrases for span in (phrase.span, *phrase.echoes)]


def omissions(text: str, speech: Speech, accounted: Collection[Span]) -> Iterator[Note]:
    lost = (one for one in speech.phrases if _asks_for_something(one) and one.span not in accounted)
    clauses = [text[one.span[0] : max(one.span[1], one.idle_end)] for one in lost]
    yield from _quoted("left_out", clauses)
    yield from _quoted("unread", speech.unread)


def _asks_for_something(phrase: Phrase) -> bool:
    if isinstance(phrase, Moving):
        return not phrase.is_bare
    return isinstance(phrase, Doing | Provided)


def _quoted(kind: str, texts: list[str]) -> Iterator[Note]:
    texts = [_clipped(text) for text in dict.fromkeys(texts)]
    if rest := texts[_MOST_QUOTES - 1 :]:
        texts[_MOST_QUOTES - 1 :] = [_clipped("; ".join(rest))]
    return (Note(kind, {"text": text}) for text in texts)


def _clipped(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else f"{text[: LONGEST_QUOTE - 1]}…"
