"""Effects that deal damage, or undo it."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool

from moderator.engine.vocabulary import word
from moderator.games.d100.amounts import Written
from moderator.games.d100.combat import harm, luck
from moderator.games.d100.combat.casting import potency
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.entries.base import Abilities, Element
from moderator.games.d100.profile import Profile
from moderator.games.d100.state import Fighter
from moderator.games.d100.sums import Sum
from moderator.games.d100.vocabulary import VOCABULARY, Cause, D100Effect
from moderator.tactics.position import Positive

_SAVED = 0.8  # the usual share of damage, where a save may halve it


@VOCABULARY.effect("harm")
class Harm(D100Effect):
    """DR comes off first, and then a save halves the rest."""

    amount: Written
    element: Element = "physical"
    save: Abilities = ()
    ignores: Literal["nothing", "armour", "dr"] = "nothing"
    per_degree: StrictBool = False

    def touch(self, fray: Fray, cause: Cause, unit: Fighter) -> bool:
        damage = Sum()
        for _ in range(cause.values.get("degree", 1) if self.per_degree else 1):
            damage = damage.joined(fray.measure(self.amount, cause, "damage", unit).terms)
        damage = potency(fray, cause, damage, unit).plus("dr", -self._dr(fray.of(unit)))
        if self.save:
            whole, half = (harm.would_fell(fray, unit, damage.total // part) for part in (1, 2))
            if luck.save(fray, cause, unit, self.save, fatal=whole and not half).succeeds:
                damage = damage.halved()
        if unit.alive:
            harm.deal(fray, unit, damage, cause.actor, self.element, spell=cause.spell)
        return True

    def _dr(self, profile: Profile) -> int:
        return 0 if self.ignores == "dr" else profile.dr(armour=self.ignores == "nothing")

    def worth(self, user: Profile, target: Profile, values: dict[str, int]) -> float:
        damage = max(0, self.amount.mean(values) - self._dr(target)) * (_SAVED if self.save else 1)
        return damage if target.unit.side != user.unit.side else -2 * damage


@VOCABULARY.effect("sap")
class Sap(D100Effect):
    """Temporary damage to the lowest of the abilities. A save halves it, and then ADR comes off."""

    ability: Abilities = Field(min_length=1)
    amount: Written
    saved: StrictBool = True  # a save is allowed

    def touch(self, fray: Fray, cause: Cause, unit: Fighter) -> bool:
        ability = min(self.ability, key=fray.of(unit).score)
        saved = self.saved and luck.save(fray, cause, unit, (ability,)).succeeds
        damage = potency(fray, cause, fray.measure(self.amount, cause, "damage", unit), unit)
        harm.sap(fray, unit, ability, damage.halved() if saved else damage)
        return True

    def worth(self, user: Profile, target: Profile, values: dict[str, int]) -> float:
        return self.amount.mean(values) / 3


@VOCABULARY.effect("bleed")
class Bleed(D100Effect):
    """Adds to the actor's blood pool on the recipient."""

    amount: Positive

    def touch(self, fray: Fray, cause: Cause, unit: Fighter) -> bool:
        pool = unit.blood.get(cause.actor.id, 0) + self.amount
        unit.blood = {**unit.blood, cause.actor.id: pool}
        fray.log.tell("blood", unit, amount=pool)
        return True

    def worth(self, user: Profile, target: Profile, values: dict[str, int]) -> float:
        return self.amount


@VOCABULARY.effect("heal")
class Heal(D100Effect):
    pool: Annotated[str, word("pool")]
    amount: Written

    def touch(self, fray: Fray, cause: Cause, unit: Fighter) -> bool:
        if cause.going or fray.of(unit).lost(self.pool):  # a passive one is not told of in vain
            if not cause.going and cause.key in fray.book.cards and not cause.spell:
                fray.log.tell("power", unit, what=cause.key, how="passive", square=None)
            healing = fray.measure(self.amount, cause, "healing", unit)
            harm.heal(fray, unit, self.pool, potency(fray, cause, healing, unit))
        return True

    def worth(self, user: Profile, target: Profile, values: dict[str, int]) -> float:
        usual, lost = self.amount.mean(values), target.lost(self.pool)
        if self.pool == "body" and not target.unit.conscious:
            return 5 * usual
        return 0 if lost < usual else usual * {"hearts": 0.8, "body": 1.5}.get(self.pool, 0.3)


@VOCABULARY.effect("kill")
class Kill(D100Effect):
    def touch(self, fray: Fray, cause: Cause, unit: Fighter) -> bool:
        harm.die(fray, unit)
        return True
