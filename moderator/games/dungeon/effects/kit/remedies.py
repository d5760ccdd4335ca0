"""What some potions do that no plain status can."""

from typing import Literal

from pydantic import Field, StrictBool

from moderator.engine.orders import Illegal
from moderator.games.dungeon.creatures import Creature, Lasting
from moderator.games.dungeon.effects.base import Effect
from moderator.games.dungeon.effects.general import Attach
from moderator.games.dungeon.entries.base import StatusKey
from moderator.games.dungeon.round import belongings, statuses
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause
from moderator.tactics.orders.aiming import label

NEUTRALIZE = event("neutralize", "status", "amount", "left")


@VOCABULARY.effect("lift_curse")
class LiftCurse(Effect):
    """The oldest."""

    def check(self, cause: Cause) -> None:
        for unit in self.to.select(cause):
            if _curse(cause, unit) is None:
                raise Illegal("not_cursed", unit=label(unit))

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        if curse := _curse(cause, unit):
            statuses.detach(play, unit, curse)


def _curse(cause: Cause, unit: Creature) -> Lasting | None:
    moods = {key: status.mood for key, status in cause.delve.book.statuses.items()}
    return next((one for one in unit.statuses if moods.get(one.key) == "curse"), None)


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
    """A status by which the actor has the target's attributes in place of its own.

    If the order names one of them, only that is copied.
    """

    stats: tuple[Literal["atk", "def", "end", "int", "mag"], ...] = Field(min_length=1)
    imposes: StrictBool = False  # the target has the actor's instead

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        model, mimic = (cause.actor, unit) if self.imposes else (unit, cause.actor)
        named = [stat for stat in self.stats if cause.act and cause.act.option == stat]
        lasting = self.lasting(play, cause)
        for stat in named or self.stats:
            lasting.numbers[stat] = model.stats.get(stat, 0) - mimic.stats.get(stat, 0)
        statuses.attach(play, mimic, lasting)
