"""Moving things across a distance."""

from pydantic import Field, StrictBool

from moderator.engine.orders import Illegal
from moderator.games.dungeon import pack
from moderator.games.dungeon.actions.base import BASICS
from moderator.games.dungeon.amounts import Figure
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.effects.base import Once
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round import belongings, opening
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause
from moderator.grid.board import Square
from moderator.tactics.orders.aiming import label, standing_on
from moderator.tactics.orders.situation import Act

FETCH = event("fetch", "items", "square")
SEND = event("send", "item", "square")
TRANSMIT = event("transmit", "target", "item")


@VOCABULARY.effect("fetch")
class Fetch(Once):
    """What lies on the square aimed at: all that is named, or else all."""

    single: StrictBool = False  # only the first of those

    def check(self, cause: Cause) -> None:
        wanted = self._wanted(cause)
        if not wanted:
            raise Illegal("nothing_there", action=cause.key, square=str(_aim(cause)))
        if not any(_fits(cause.delve, cause.actor, item) for item in wanted):
            raise Illegal("no_room", slots=cause.delve.stat(cause.actor, "slots"))

    def happen(self, play: Round, cause: Cause) -> None:
        square, wanted = _aim(cause), self._wanted(cause)
        play.log.tell(FETCH, cause.actor, items=wanted, square=square)
        for item in wanted:
            if rest := belongings.stow(play, cause.actor, belongings.lift(play, item, square)):
                play.log.tell(belongings.NO_ROOM, cause.actor, item=rest, square=square)
                belongings.lay(play, rest, square)

    def _wanted(self, cause: Cause) -> list[Item]:
        named = [item.key for item in cause.wares]
        pile = cause.delve.site.floor.get(_aim(cause), [])
        return [one for one in pile if one.key in named or not named][: 1 if self.single else None]


@VOCABULARY.effect("handle")
class Handle(Fetch):
    """As a hand would, on the square aimed at.

    It puts down the things named; or else takes what lies there; or else works a door, a chest or
    a rune.
    """

    def check(self, cause: Cause) -> None:
        delve, square = cause.delve, _aim(cause)
        if cause.wares:
            _loose(cause)
            if not delve.field.ground[square].bears():
                raise Illegal("cannot_drop", square=str(square))
        elif action := self._action(cause):
            BASICS[action].check(delve, *_at_hand(cause, action))
        else:
            super().check(cause)

    def happen(self, play: Round, cause: Cause) -> None:
        unit, square, action = cause.actor, _aim(cause), self._action(cause)
        if cause.wares:
            for item, count in _loose(cause):
                if sent := belongings.part_with(play, unit, item, count):
                    play.log.tell(SEND, unit, item=sent, square=square)
                    belongings.lay(play, sent, square)
        elif action == "open":
            opening.open_(play, unit, square)
        elif action:
            BASICS[action].do(play, *_at_hand(cause, action))
        else:
            super().happen(play, cause)

    def _action(self, cause: Cause) -> str:
        square = _aim(cause)
        tile = cause.delve.tile(square)
        if square in cause.delve.site.floor:
            return ""
        if tile.opens or tile.unlocks:
            return "open"
        return "close" if tile.shuts else "activate" if tile.role == "rune" else ""


def _at_hand(cause: Cause, action: str) -> tuple[Creature, Act]:
    """A basic action, as if its doer stood on the very square."""
    square, other = _aim(cause), cause.other
    hand = standing_on(cause.actor, square)
    assert isinstance(hand, Creature)
    return hand, Act(action, square, square, other.id if other else None)


@VOCABULARY.effect("transmit")
class Transmit(Once):
    """The thing named, into the pack of the character aimed at."""

    loss: Figure = Field(0, validate_default=True)  # percent

    def check(self, cause: Cause) -> None:
        (item, count), *more = _loose(cause)
        if more or cause.delve.book.ware(item).slots > 1:
            raise Illegal("one_small_thing", action=cause.key)
        sent = pack.take([whole := item.copy()], whole, count)
        if cause.other and not _fits(cause.delve, cause.other, sent, whole=True):
            raise Illegal("their_pack_is_full", unit=label(cause.other))

    def happen(self, play: Round, cause: Cause) -> None:
        unit, receiver = cause.actor, cause.other
        sent = belongings.part_with(play, unit, *_loose(cause)[0], receiver)
        if sent is None or receiver is None:
            return
        lost = play.dice.chance(cause.figure(self.loss), "chance", unit.id, receiver.id)
        play.log.tell(TRANSMIT, unit, receiver, item=sent, variant="lost" if lost else "")
        if not lost and (rest := belongings.stow(play, receiver, sent)):
            belongings.lay(play, rest, receiver.square)


def _aim(cause: Cause) -> Square:
    return cause.square or cause.actor.square


def _loose(cause: Cause) -> list[tuple[Item, int]]:
    """The things named, with their counts. None may be equipped, or held in another."""
    loose = [item for item in cause.actor.items if not item.worn]
    found = {}
    for ware in cause.act.wares if cause.act else ():
        item = pack.named(cause.actor.items if ware.nth else loose, ware)
        if item is None or item.worn:
            raise Illegal("not_loose", action=ware.key)
        found[id(item)] = item, ware.count
    return list(found.values())


def _fits(delve: Delve, unit: Creature, item: Item, whole: bool = False) -> bool:
    items = [one.copy() for one in unit.items]
    stowed = pack.stow(delve.book, items, item.copy(), delve.stat(unit, "slots"))
    return stowed >= (item.count if whole else 1)
