"""What some potions do that no plain status can."""

from typing import Literal

from pydantic import StrictBool

from moderator.engine.effects import Effects
from moderator.engine.orders import Illegal
from moderator.games.dungeon.creatures import ATTRIBUTES, Creature, Lasting
from moderator.games.dungeon.effects.base import Effect
from moderator.games.dungeon.effects.general import Attach
from moderator.games.dungeon.entries.base import StatusKey
from moderator.games.dungeon.round import belongings, statuses
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause
from moderator.tactics.orders.aiming import label
from moderator.tactics.position import Positive

NEUTRALIZE = event("neutralize", "status", "amount", "left")


@VOCABULARY.effect("cleanse")
class Cleanse(Effect):
    """Statuses of a `mood` end, the oldest first. For each, the `effects` follow."""

    mood: Literal["buff", "debuff", "curse"] = "debuff"
    most: Positive | None = None
    effects: Effects = ()

    def check(self, cause: Cause) -> None:
        for unit in self.to.select(cause) if self.mood == "curse" else ():
            if not self._found(cause, unit):
                raise Illegal("not_cursed", unit=label(unit))

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        found = self._found(cause, unit)
        for lasting in found:
            statuses.detach(play, unit, lasting)
        for _ in found:
            play.apply(self.effects, cause)

    def _found(self, cause: Cause, unit: Creature) -> list[Lasting]:
        known = cause.delve.book.statuses
        had = (one for one in unit.statuses if one.key in known)
        return [one for one in had if known[one.key].mood == self.mood][: self.most]


@VOCABULARY.effect("neutralize")
class Neutralize(Effect):
    """As much of a status's magnitude as it can, each point for one of the item's charges."""

    status: StatusKey

    def check(self, cause: Cause) -> None:
        for unit in self.to.select(cause):
            if not unit.power(self.status):
                raise Illegal("not_afflicted", unit=label(unit), kind=self.status)

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        item = cause.item
        if item is None or not (cured := min(item.charges, unit.power(self.status))):
            return
        item.charges -= cured
        play.log.tell(NEUTRALIZE, unit, status=self.status, amount=cured, left=item.charges)
        statuses.weaken(play, unit, self.status, cured)
        if not item.charges:
            belongings.use_up(play, cause.actor, item)


@VOCABULARY.effect("copy_stats")
class CopyStats(Attach):
    """A status for the actor, whose numbers `their_atk` and so on are the target's attributes."""

    imposes: StrictBool = False  # the target gets it instead, with the actor's

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        model, mimic = (cause.actor, unit) if self.imposes else (unit, cause.actor)
        lasting = self.lasting(play, cause)
        lasting.numbers |= {f"their_{stat}": model.stats.get(stat, 0) for stat in ATTRIBUTES}
        statuses.attach(play, mimic, lasting)


@VOCABULARY.condition("stat")
def about(cause: Cause, stat: str) -> bool:
    """The status itself is about that stat."""
    return cause.source.lasting is not None and cause.source.lasting.about == stat
