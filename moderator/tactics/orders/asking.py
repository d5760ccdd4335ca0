"""The bot's questions, and the short answers that complete an order.

A question is kept with the words that raised it. The answer is put in place of the unclear ones,
and the whole is read again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from moderator.engine.events import Json
from moderator.engine.orders import Ambiguous


@dataclass(frozen=True)
class Option:
    text: str  # in place of the unclear words
    keys: tuple[
        str, ...
    ] = ()  # what an answer may name to choose it: a unit, action, verb or shape


class Question(Ambiguous):
    """With a `lead`, any answer may follow those words in place of the unclear ones."""

    def __init__(
        self,
        reason: str,
        span: tuple[int, int],
        options: Sequence[Option] = (),
        lead: str | None = None,
        counts: bool = False,  # the answer is a number
        **details: Any,
    ) -> None:
        super().__init__(reason, **details)
        self.span, self.options, self.lead, self.counts = span, options, lead, counts

    def to_json(self, text: str) -> Json:
        return {
            "before": text[: self.span[0]],
            "unclear": text[slice(*self.span)],
            "after": text[self.span[1] :],
            "options": [[option.text, *option.keys] for option in self.options],
            "lead": self.lead,
            "counts": self.counts,
        }
