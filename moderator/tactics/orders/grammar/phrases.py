"""The parts of an order, as far as words alone can tell."""

from dataclasses import dataclass, field
from typing import Literal

from moderator.engine.orders import OrderError
from moderator.grid.board import Square
from moderator.grid.geometry import Step
from moderator.tactics.orders.grammar.cursor import Span
from moderator.tactics.orders.plan import Condition, Go, Steps
from moderator.tactics.orders.situation import Action


@dataclass
class Mention:
    """Somebody, something or somewhere. Each part that is given narrows it."""

    span: Span = (0, 0)
    text: str = ""
    units: list[str] = field(default_factory=list)  # by name or number
    kinds: list[str] = field(default_factory=list)
    terrains: list[str] = field(default_factory=list)
    among: Literal["foes", "friends", ""] = ""
    pronoun: bool = False
    implied: bool = False  # nobody is named: "if under 10 HP"
    someone: bool = False  # "the one"
    other: bool = False  # than the one last mentioned
    number: int = 0  # "the second slime"
    initialled: str = ""  # the unit that a place may be short for: s2
    unknown: bool = False
    plural: bool = False
    between: bool = False
    by: str = ""  # of a `Pick`
    hurt: bool | None = None
    heading: str = ""
    square: Square | None = None
    offset: Step | None = None  # with a square too, the words may be either
    anchor: "Mention | None" = None  # whom the offset is from, or whom it is next to
    without: "Mention | None" = None
    beside: "Mention | None" = None  # it is a free square next to this

    @property
    def is_place(self) -> bool:
        return not (self.names_units or self.terrains or self.unknown)

    @property
    def names_units(self) -> bool:
        named = self.units or self.kinds or self.among or self.pronoun or self.someone
        return bool(named or self.by or self.number or self.hurt is not None)


@dataclass(frozen=True)
class Bound:
    """A leg of a move that ends on, or beside, what is mentioned; or beside the deed's target."""

    mention: Mention | None
    beside: bool
    behind: bool = False


@dataclass
class Goods:
    keys: list[str]  # of the wares that the words fit
    count: int = 0
    nth: int = 0
    span: Span = (0, 0)


@dataclass(kw_only=True)
class Phrase:
    span: Span = (0, 0)
    after: str = ""  # what parts it from the phrase before: ".", ",", "and", "then" or nothing
    firm: bool = False  # it would be taken for an order even amid talk
    idle: int = 0  # stray words that follow it
    idle_end: int = 0  # where in the text they end
    doubt: OrderError | None = None
    echoes: tuple[Span, ...] = ()  # of phrases that said the same, and were merged into it


@dataclass
class Moving(Phrase):
    legs: list[Steps | Go | Bound]
    verb: str = ""  # its tag in the lexicon
    uncounted: list[Span] = field(default_factory=list)  # headings without a number
    first: bool = False  # if it says so: "moving S1 first"
    last: bool = False  # likewise: "before moving to D3"
    charges: "Doing | None" = None  # the blow that it implies, unless another action is given
    lookalike: Square | None = None  # the square that its only steps could be taken for
    awaits: Mention | None = None  # "Bob's spot, once he has moved"

    @property
    def is_bare(self) -> bool:
        """A verb and no more: "go"."""
        return self.legs == [Bound(None, beside=True)]


@dataclass
class Doing(Phrase):
    actions: list[Action]  # those that the words fit
    mention: Mention | None = None
    shape: str = ""
    trail: list[Steps | Square] = field(default_factory=list)
    first: bool | None = None  # if it says so
    twice: bool = False
    hunch: bool = False  # it is never firm: "hate" may be no slip for Haste
    recalled: bool = False  # from the order that stands: "same, but slime 2"
    others: list[Mention] = field(default_factory=list)
    wares: list[Goods] = field(default_factory=list)
    amount: int | None = None
    option: str = ""

    @property
    def is_free(self) -> bool:
        return bool(self.actions) and self.actions[0].free


@dataclass
class Waiting(Phrase):
    whom: Mention


@dataclass
class Provided(Phrase):
    """Any of the alternatives, each of which is all of its conditions."""

    alternatives: list[list[tuple[Condition, Mention | None]]]
    lasting: bool = False  # "until it is dead"
    on_success: bool = False  # "if it works"

    @property
    def asks_if_dead(self) -> bool:
        dead = Condition("alive", negated=True)
        return any(condition == dead for each in self.alternatives for condition, _ in each)


@dataclass
class Lasting(Phrase):
    """For so many rounds, or until a round or a weekday, or else until further notice."""

    rounds: int | None = None
    round: int | None = None
    weekday: int | None = None

    @property
    def has_end(self) -> bool:
        return bool(self.rounds or self.round or self.doubt) or self.weekday is not None


@dataclass
class Signal(Phrase):
    """A phrase that is its lexicon tag and no more: "else", "stay", "cancel", "same_move"..."""

    tag: str


def signals(phrase: Phrase | None, *tags: str) -> bool:
    return isinstance(phrase, Signal) and phrase.tag in tags
