"""Resources, charges, traits, artifacts and double-roles: getting them and losing them."""

from typing import Annotated

from moderator.engine.vocabulary import word
from moderator.games.mythrill.book import Book
from moderator.games.mythrill.clock import Phase
from moderator.games.mythrill.entries import ActionKey, Feature, ResourceKey
from moderator.games.mythrill.night.dawn import gain
from moderator.games.mythrill.night.effect import NightEffect
from moderator.games.mythrill.night.night import Night
from moderator.games.mythrill.state import Double, Unit
from moderator.games.mythrill.vocabulary import VOCABULARY
from moderator.games.mythrill.world import Scope

effect = VOCABULARY.effect


@effect("adjust")
class Adjust(NightEffect):
    """Nothing happens to one who has no such resource."""

    resource: ResourceKey
    amount: int
    per_damage: bool = False

    usual_phase = Phase.HEAL

    def harms(self, book: Book) -> bool:
        return self.amount < 0

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        if self.resource not in night.sheet(unit).resources:
            return
        amount = int(night.reckon(scope, "amount", self.amount, self.address(scope.key)))
        before, capacity = night.resource(unit, self.resource), night.capacity(unit, self.resource)
        after = max(before + amount * (scope.amount if self.per_damage else 1), 0)
        after = unit.resources[self.resource] = after if capacity is None else min(after, capacity)
        night.log.trace(
            "sum", scope.key, None, unit, stat=self.resource, before=before, after=after
        )


@effect("recharge")
class Recharge(NightEffect):
    usual_phase = Phase.HEAL

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        unit.spent, unit.cooldowns = {}, {}
        night.log.step("recharges", scope.key, scope.source, unit)


@effect("give_charge")
class GiveCharge(NightEffect):
    action: ActionKey

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        unit.gifts[self.action] = unit.gifts.get(self.action, 0) + 1
        night.log.step("gains", self.action, scope.source, unit)


@effect("gain")
class Gain(NightEffect):
    key: Annotated[str, word("entry")]

    usual_phase = Phase.NOW
    reaches_the_dead = True

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        if isinstance(feature := night.book.entries.get(self.key), Feature):
            gain(night, unit, feature)


@effect("lose")
class Lose(NightEffect):
    key: Annotated[str, word("entry")]

    usual_phase = Phase.NOW
    reaches_the_dead = True

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        if self.key in night.true_sheet(unit).entries:
            _take(night, scope, unit, self.key)


@effect("maim")
class Maim(NightEffect):
    """One of the role's own actions and one of its passives, by lot."""

    harmful = True

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        sheet, root = night.true_sheet(unit), night.book.root
        actions = [key for key, action in sheet.actions.items() if not action.racial]
        passives = [feature.key for feature in sheet.features if feature.kind == "passive"]
        for label, keys in (("action", actions), ("passive", passives)):
            if own := [key for key in keys if root[key] == unit.role]:
                _take(night, scope, unit, night.luck.lot(own, f"{scope.key}/{label}", unit))


def _take(night: Night, scope: Scope, unit: Unit, key: str) -> None:
    unit.lost += (key,)
    night.log.step("loses", key, None, unit, by=scope.key)
    night.refit(unit)


@effect("find_artifact")
class FindArtifact(NightEffect):
    usual_phase = Phase.DAWN

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        if left := night.artifacts_left(unit):
            artifact = night.book.entries[night.luck.lot(left, f"{scope.key}/artifact", unit)]
            assert isinstance(artifact, Feature)
            gain(night, unit, artifact)


@effect("summon")
class Summon(NightEffect):
    double: Annotated[str, word("double")]

    usual_phase = Phase.MOVE

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        body = night.book.bodies.get(self.double)
        if body and not any(double.key == body.key and double.hp for double in unit.doubles):
            unit.doubles = (
                *(d for d in unit.doubles if d.key != body.key),
                Double(body.key, body.hp),
            )
            night.log.step("gains", body.key, scope.source, unit)
