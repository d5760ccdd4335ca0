"""Familiars that are bound to an item, and serve whoever has it."""

from pydantic import Field

from moderator.engine.orders import Illegal
from moderator.games.dungeon.campaign.entries import GUILD
from moderator.games.dungeon.creatures import PARTY, Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.effects.base import Once
from moderator.games.dungeon.effects.summoning import ruin_item_of
from moderator.games.dungeon.entries.base import ItemKey, MonsterKey
from moderator.games.dungeon.items import CREATURE, Item
from moderator.games.dungeon.round import arrivals, health
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause, on

TAME = event("tame", "entry", "item")

_BOND = "bond"  # a familiar's mark: the uid of its item


@VOCABULARY.effect("call")
class Call(Once):
    """The item's own creature, or else the one of its tier. If that is here, it changes owner."""

    monsters: tuple[MonsterKey, ...] = Field(default=())  # by tier

    def check(self, cause: Cause) -> None:
        if cause.item is None or not self._kind(cause.delve, cause.item):
            raise Illegal("calls_nothing", action=cause.key)
        if _bound_to(cause.delve, cause.item):
            raise Illegal("here_already", action=cause.key)

    def happen(self, play: Round, cause: Cause) -> None:
        owner, item = cause.actor, cause.item
        if item is None or not owner.is_player or play.site.key == GUILD:
            return
        if familiar := _bound_to(play, item):
            familiar.owner, familiar.mind.post = owner.id, None
            return
        kind = self._kind(play, item)
        if kind and (familiar := arrivals.summon(play, owner, kind, owner.square)):
            familiar.marks |= {_BOND: item.uid, "stays": 1}

    def _kind(self, delve: Delve, item: Item) -> str:
        usual = self.monsters[: item.tier][-1] if self.monsters else ""
        return delve.book.creature_of(item) or usual


@VOCABULARY.effect("tame")
class Tame(Once):
    """The item becomes another, for the same creature."""

    item: ItemKey

    def happen(self, play: Round, cause: Cause) -> None:
        if (item := cause.item) and CREATURE in item.marks:
            item.key = self.item
            play.log.tell(TAME, cause.actor, entry=item.marks[CREATURE], item=item)


def _bound_to(delve: Delve, item: Item) -> Creature | None:
    return next(
        (one for one in delve.field.living(PARTY) if one.marks.get(_BOND) == item.uid), None
    )


@on("turn_start")
def _follows_its_item(play: Round, cause: Cause) -> None:
    familiar = cause.actor
    if _BOND not in familiar.marks:
        return
    match play.site.find(familiar.marks[_BOND]):
        case None:
            health.dismiss(play, familiar)
        case _, Creature() as holder if holder.is_player:
            familiar.owner, familiar.mind.post = holder.id, None
        case _, place:
            familiar.mind.post = place.square if isinstance(place, Creature) else place


@on("dying")
def _takes_its_item_with_it(play: Round, cause: Cause) -> None:
    if _BOND in cause.actor.marks:
        ruin_item_of(play, cause.actor, cause.actor.marks[_BOND])
