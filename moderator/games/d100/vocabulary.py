"""The words in which the game's data is written, but for its effects."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from moderator.engine.effects import Effect
from moderator.engine.vocabulary import NUMBER, Vocabulary
from moderator.games.d100.percentile import Roll
from moderator.games.d100.sheet import ABILITIES, SKILLS
from moderator.games.d100.state import Fighter

if TYPE_CHECKING:
    from moderator.games.d100.combat.fray import Fray
    from moderator.games.d100.combat.going import Going
    from moderator.games.d100.profile import Profile

ROLLS = (
    "check", "skill", "save", "action", "attack", "casting", "counterspell", "defence", "dodge",
    "block", "parry", "stealth", "hearing",
)  # fmt: skip
FIGURES = (
    "damage", "spell_damage", "healing", "dr", "adr", "move", "initiative", "attacks", "threat",
    "poison_counters",
)  # fmt: skip
STOPPABLE = (
    "acting", "moving", "reacting", "defending", "dodge", "block", "parry", "casting", "speaking",
    "weapons", "off_hand", "provoking",
)  # fmt: skip

VOCABULARY = Vocabulary(
    {
        "stat": (*ABILITIES, *SKILLS, *ROLLS, *FIGURES),
        "moment": ("turn_start", "hurt", "healed", "mended", "defended"),
        "circumstance": ("melee", "ranged", "behind", "spell", "moving", *ABILITIES),
        "element": (
            "physical", "energy", "fire", "ice", "earth", "water", "wind", "lightning", "void",
            "light", "poison",
        ),
        "school": (
            "creation", "entropy", "dark", "gravity", "void", "light", "time", "energy", "mind",
            "law", "chaos", "soul",
        ),
        "pool": ("hearts", "body", "abilities"),
        "quality": ("trips", "bash", "covers"),
    }
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Subject:
    """What a condition is about: an effect's recipient, or the bearer of anything else."""

    profile: "Profile"
    other: Fighter | None = None
    circumstances: frozenset[str] = frozenset()


@dataclass
class Cause:
    """Why effects are applied."""

    key: str  # of the power, weapon or status
    actor: Fighter
    targets: tuple[Fighter, ...] = ()
    values: dict[str, int] = field(default_factory=dict)  # for the names in an `Amount`
    spell: bool = False
    critical: bool = False
    going: "Going | None" = None  # if it is done in the actor's own turn
    saves: dict[tuple[str, str], Roll] = field(default_factory=dict)  # one for all of its effects


class D100Effect(Effect):
    def touch(self, fray: "Fray", cause: Cause, unit: Fighter) -> bool:
        """What it does to each recipient. Gives false if the dice went against it."""
        raise NotImplementedError

    def worth(self, user: "Profile", target: "Profile", values: dict[str, int]) -> float:
        """Roughly, in points of damage done or undone, for a mind to choose by."""
        return 0


@VOCABULARY.condition("circumstance", "...")
def in_(subject: Subject, *circumstances: str) -> bool:
    """An ability is the circumstance of a roll that is made under it."""
    return not subject.circumstances.isdisjoint(circumstances)


@VOCABULARY.condition("status", "...")
def has(subject: Subject, *statuses: str) -> bool:
    return any(status in subject.profile.sizes for status in statuses)


@VOCABULARY.condition("status", NUMBER)
def size(subject: Subject, status: str, least: int) -> bool:
    return subject.profile.sizes.get(status, 0) >= least


@VOCABULARY.condition()
def held_by_other(subject: Subject) -> bool:
    return subject.other is not None and subject.other.id in subject.profile.holders


@VOCABULARY.condition("pool")
def lacks(subject: Subject, pool: str) -> bool:
    return subject.profile.lost(pool) > 0


@VOCABULARY.condition()
def unconscious(subject: Subject) -> bool:
    return not subject.profile.unit.conscious


@VOCABULARY.condition("quality")
def wields(subject: Subject, quality: str) -> bool:
    arms = subject.profile.arms
    return any(getattr(thing, quality, False) for thing in (arms.main.weapon, arms.shield))


Scope = tuple["Fray", Cause]


@VOCABULARY.selector
def target(scope: Scope) -> list[Fighter]:
    return list(scope[1].targets)


@VOCABULARY.selector
def self(scope: Scope) -> list[Fighter]:
    return [scope[1].actor]


@VOCABULARY.selector
def foes_beside(scope: Scope) -> list[Fighter]:
    fray, cause = scope
    around = fray.field.units_in(fray.field.beside(cause.actor))
    return [unit for unit in around if unit.side != cause.actor.side]


@VOCABULARY.selector
def bystander(scope: Scope) -> list[Fighter]:
    """One of the actor's own side, by lot, of those next to the actor or to a target."""
    fray, cause = scope
    near = [
        unit
        for unit in fray.field.living(cause.actor.side)
        if unit is not cause.actor
        and any(fray.field.adjacent(unit, other) for other in (cause.actor, *cause.targets))
    ]
    names = [unit.id for unit in near]
    return [fray.field.units[fray.dice.pick(names, "bystander", cause.actor.id)]] if near else []
