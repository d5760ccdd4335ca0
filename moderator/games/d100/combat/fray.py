"""A turn of the game while it is played: the state being altered, the dice and the log."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from moderator.engine.dice import Dice
from moderator.engine.effects import Effect
from moderator.engine.vocabulary import unmet
from moderator.games.d100.amounts import Amount
from moderator.games.d100.book import Book
from moderator.games.d100.chronicle import Chronicle
from moderator.games.d100.profile import Profile
from moderator.games.d100.sheet import ABILITIES
from moderator.games.d100.state import Fighter, State
from moderator.games.d100.sums import Sum
from moderator.games.d100.vocabulary import Cause, D100Effect
from moderator.tactics.field import Field

PURPOSES = (
    "attack", "defence", "casting", "check", "save", "damage", "healing", "size", "burden",
    "initiative", "chance", "fumble", "bystander", "folly", "points", "trait", "recovery",
    "complications", "toll", "karma", "concentration",
)  # fmt: skip

_DEEPEST = 6  # triggers within triggers, lest a host's two entries answer each other for ever


class Fray:
    def __init__(self, book: Book, state: State, dice: Dice) -> None:
        self.book, self.dice, self.log = book, dice, Chronicle()
        self.state = state.copy()
        self.clock = ""  # whose turn it is
        self.tally: defaultdict[str, Counter[str]] = defaultdict(Counter)  # of this round, by unit
        self._depth = 0
        self._profiles: dict[str, Profile] = {}

    @property
    def field(self) -> Field[Fighter]:
        return self.state.field

    def of(self, unit: Fighter) -> Profile:
        profile = self._profiles.get(unit.id)
        if not (profile and profile.is_of(unit)):
            profile = self._profiles[unit.id] = Profile(self.book, unit)
        return profile

    def measure(self, amount: Amount, cause: Cause, purpose: str, unit: Fighter) -> Sum:
        """Roll an amount for its recipient. A critical's dice all show their highest."""

        def roll(sides: int) -> int:
            if cause.critical and purpose != "size":
                return sides
            return self.dice.roll(sides, purpose, cause.actor.id, unit.id)

        values = values_of(self.of(cause.actor)) | cause.values if amount.names else {}
        return Sum().joined(amount.terms(roll, values))

    def apply(self, effects: Iterable[Effect], cause: Cause, only_first: bool = False) -> bool:
        """Gives false if the dice went against all of them."""
        outcomes = []
        for effect in effects:
            assert isinstance(effect, D100Effect)
            for unit in effect.to.select((self, cause)):
                if self._is_due(effect, cause, unit):
                    outcomes.append(effect.touch(self, cause, unit))
            if only_first and outcomes:
                break
        return any(outcomes) or not outcomes

    def _is_due(self, effect: Effect, cause: Cause, unit: Fighter) -> bool:
        if not unit.alive:
            return False
        if effect.when and unmet(effect.when, self.of(unit).subject(cause.actor)):
            return False
        return self._happens(effect.chance, cause.actor)

    def _happens(self, chance: float | None, actor: Fighter) -> bool:
        return chance is None or self.dice.chance(chance, "chance", actor.id)

    def fire(self, moment: str, unit: Fighter, other: Fighter | None = None) -> None:
        """A trigger's `target` is the other party, or with none its bearer."""
        if not unit.alive or self._depth >= _DEEPEST:
            return
        profile = self.of(unit)
        self._depth += 1
        for held, trigger in profile.kit.answering(moment, profile.subject(other)):
            if self._happens(trigger.chance, unit):
                self.apply(trigger.effects, Cause(held.key, unit, (other or unit,)))
        self._depth -= 1


def values_of(profile: Profile) -> dict[str, int]:
    """For the names in an amount."""
    return {str(ability): profile.bonus(ability) for ability in ABILITIES}
