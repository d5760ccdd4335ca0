"""The words in which the siege's data is written, but for its effects."""

from dataclasses import dataclass

from moderator.engine.vocabulary import NUMBER, Vocabulary
from moderator.games.siege.state import Fighter
from moderator.grid.board import Square
from moderator.tactics.field import Field

VOCABULARY = Vocabulary(
    {
        "stat": ("attack", "defence", "agi", "damage_taken", "wrecking"),
        "moment": ("hit", "hurt", "death", "round_end"),
        "element": ("arcane", "fire", "frost", "storm", "earth", "light", "shadow", "poison"),
    }
)


@dataclass(frozen=True, slots=True)
class Cause:
    """Why an effect is applied."""

    key: str  # of the power, status or trait
    actor: Fighter  # who uses or bears it
    targets: tuple[Fighter, ...] = ()  # of a trigger: the other party to the blow
    squares: tuple[Square, ...] = ()
    element: str = ""
    credit: Fighter | None = None  # whose kill it would be


@dataclass(frozen=True, slots=True)
class Subject:
    """What a condition is about: an effect's recipient, or the bearer of anything else."""

    unit: Fighter
    element: str = ""


@VOCABULARY.condition(NUMBER)
def hp_below(subject: Subject, percent: int) -> bool:
    return subject.unit.hp * 100 < percent * subject.unit.max_hp


@VOCABULARY.condition("element")
def element(subject: Subject, name: str) -> bool:
    return subject.element == name


@VOCABULARY.condition("status")
def has(subject: Subject, status: str) -> bool:
    return subject.unit.has(status)


@VOCABULARY.condition("trait")
def is_(subject: Subject, trait: str) -> bool:
    return trait in subject.unit.traits


Scope = tuple[Field[Fighter], Cause]


@VOCABULARY.selector
def target(scope: Scope) -> list[Fighter]:
    return list(scope[1].targets)


@VOCABULARY.selector
def self(scope: Scope) -> list[Fighter]:
    return [scope[1].actor]


@VOCABULARY.selector
def foes_beside(scope: Scope) -> list[Fighter]:
    field, cause = scope
    around = field.units_in(field.beside(cause.actor))
    return [unit for unit in around if unit.side != cause.actor.side]
