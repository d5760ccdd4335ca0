"""Creatures that are conjured for a while, and their going."""

from pydantic import Field, StrictBool

from moderator.engine.orders import Illegal
from moderator.games.dungeon.amounts import Amount
from moderator.games.dungeon.creatures import Creature, Lasting
from moderator.games.dungeon.effects.base import Effect, Once
from moderator.games.dungeon.entries.base import MonsterKey
from moderator.games.dungeon.round import arrivals, belongings, health
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause

_MAKER = "item"  # a summoned creature's mark: the uid of the item that made it


@VOCABULARY.effect("summon")
class Summon(Once):
    """On the square aimed at, or the nearest that is free. With `rounds`, it then vanishes."""

    monster: MonsterKey | None = None  # unsaid, the item's own creature
    rounds: Amount | None = None
    numbers: dict[str, Amount] = Field(default={})  # added to its stats of those names
    inert: StrictBool = False  # it only stands there, whoever comes or goes

    def check(self, cause: Cause) -> None:
        if not self._kind(cause):
            raise Illegal("calls_nothing", action=cause.key)

    def happen(self, play: Round, cause: Cause) -> None:
        actor, kind = cause.actor, self._kind(cause)
        unit = arrivals.summon(play, actor, kind, cause.square or actor.square) if kind else None
        if unit is None:
            return
        for name, amount in self.numbers.items():
            unit.stats[name] = unit.stats.get(name, 0) + play.roll(amount, cause)
        play.refresh(unit)
        unit.hp = unit.max_hp
        if cause.item:
            unit.marks[_MAKER] = cause.item.uid
        if self.rounds:
            unit.statuses.append(Lasting("summoned", max(1, play.roll(self.rounds, cause))))
        if self.inert:
            unit.acts, unit.marks["stays"] = False, 1

    def _kind(self, cause: Cause) -> str:
        return self.monster or (cause.delve.book.creature_of(cause.item) if cause.item else "")


@VOCABULARY.effect("dismiss")
class Dismiss(Effect):
    """It leaves the map without dying. No character does."""

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        if not unit.is_player:
            health.dismiss(play, unit)


@VOCABULARY.effect("crumble")
class Crumble(Once):
    """The actor, who has died, leaves no corpse."""

    def happen(self, play: Round, cause: Cause) -> None:
        cause.actor.corpse = False


@VOCABULARY.effect("ruin_maker")
class RuinMaker(Once):
    """The item by which the actor was summoned is destroyed, whoever has it by now."""

    def happen(self, play: Round, cause: Cause) -> None:
        ruin_item_of(play, cause.actor, cause.actor.marks.get(_MAKER))


def ruin_item_of(play: Round, familiar: Creature, uid: object) -> None:
    if found := play.site.find(uid):
        item, place = found
        owner = play.field.units.get(familiar.owner, familiar)
        belongings.destroy(play, place if isinstance(place, Creature) else owner, item)
