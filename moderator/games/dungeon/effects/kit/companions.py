"""Familiars that are bound to an item, and serve whoever has it."""

from pydantic import Field

from moderator.engine.orders import Illegal
from moderator.games.dungeon import pack
from moderator.games.dungeon.campaign.entries import GUILD
from moderator.games.dungeon.creatures import PARTY, Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.effects.base import Once
from moderator.games.dungeon.entries.base import ItemKey, MonsterKey
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round import arrivals, belongings, health
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause, on
from moderator.grid.board import Square

TAME = event("tame", "entry", "item")

CREATURE = "creature"
"""The mark of an item that stands for a kind of monster."""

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
        kind = str(item.marks.get(CREATURE, usual))
        return kind if kind in delve.book.monsters else ""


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


def _token(delve: Delve, familiar: Creature) -> tuple[Item, Creature | Square] | None:
    """Its item, and who has that or where it lies."""
    places: list[tuple[Creature | Square, list[Item]]] = [*delve.site.floor.items()]
    places += [(unit, unit.items) for unit in delve.field.units.values() if unit.items]
    found = ((item, place) for place, items in places for item in pack.everything(items))
    return next((pair for pair in found if pair[0].uid == familiar.marks[_BOND]), None)


@on("turn_start")
def _follows_its_item(play: Round, cause: Cause) -> None:
    familiar = cause.actor
    if _BOND not in familiar.marks:
        return
    match _token(play, familiar):
        case None:
            health.dismiss(play, familiar)
        case _, Creature() as holder if holder.is_player:
            familiar.owner, familiar.mind.post = holder.id, None
        case _, place:
            familiar.mind.post = place.square if isinstance(place, Creature) else place


@on("dying")
def _takes_its_item_with_it(play: Round, cause: Cause) -> None:
    if _BOND in cause.actor.marks and (token := _token(play, cause.actor)):
        item, place = token
        belongings.destroy(play, place if isinstance(place, Creature) else cause.actor, item)
