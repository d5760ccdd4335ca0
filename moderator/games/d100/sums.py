"""Arithmetic that remembers its terms, so that the log can show them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from moderator.engine.events import Json

HALVED = "halved"


class Term(NamedTuple):
    label: str  # a key for `Ruleset.title`, or dice as they are written; none for a plain number
    amount: int


@dataclass(frozen=True)
class Sum:
    """Worked from left to right, so a halving takes half of all that came before it."""

    terms: tuple[Term, ...] = ()
    final: bool = False  # nothing more can be added

    @classmethod
    def of(cls, label: str, amount: int) -> "Sum":
        return cls((Term(label, amount),))

    @property
    def total(self) -> int:
        """Neither a chance nor damage is ever below 0."""
        return max(0, sum(term.amount for term in self.terms))

    def plus(self, label: str, amount: int) -> "Sum":
        return self.joined([Term(label, amount)])

    def joined(self, terms: Iterable[Term]) -> "Sum":
        added = () if self.final else tuple(term for term in terms if term.amount)
        return Sum(self.terms + added) if added else self

    def voided(self, label: str) -> "Sum":
        return Sum(self.plus(label, -self.total).terms, final=True)

    def without(self, label: str) -> "Sum":
        return Sum(tuple(term for term in self.terms if term.label != label))

    def halved(self) -> "Sum":
        return self.plus(HALVED, self.total // 2 - self.total)

    def to_json(self) -> Json:
        return {"terms": [list(term) for term in self.terms], "total": self.total}


def negated(terms: Iterable[Term], label: str) -> Term:
    return Term(label, -sum(term.amount for term in terms))
