"""The traps that characters lay."""

from moderator.engine.orders import Illegal
from moderator.games.dungeon.amounts import Amount
from moderator.games.dungeon.creatures import MONSTERS, Creature
from moderator.games.dungeon.effects import covering
from moderator.games.dungeon.effects.base import Effect, Once
from moderator.games.dungeon.entries.base import ItemKey, TerrainKey, TrapKey
from moderator.games.dungeon.items import CREATURE, Item
from moderator.games.dungeon.round import belongings, health, traps
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.site import Trap
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause
from moderator.grid.board import Square

SET_TRAP = event("set_trap", "trap", "square")
CAPTURE = event("capture", "square")

_SET_ON = "set_on"  # the mark of an item that lies under its own trap


@VOCABULARY.effect("set_trap")
class SetTrap(Once):
    """On the square aimed at, with the item's numbers.

    With a `terrain` it stands there to be smashed. Without one, the item lies there to be taken.
    """

    trap: TrapKey
    terrain: TerrainKey | None = None
    hp: Amount | None = None

    def check(self, cause: Cause) -> None:
        delve, square = cause.delve, cause.square or cause.actor.square
        if not covering.is_bare(delve, square):
            raise Illegal("not_open", action=cause.key, square=str(square))

    def happen(self, play: Round, cause: Cause) -> None:
        square, item = cause.square or cause.actor.square, cause.item
        _unset(play, item)
        numbers = dict(cause.source.numbers)
        trap = Trap(self.trap, square, (square,), numbers=numbers, found=True, owner=cause.actor.id)
        play.site.traps.append(trap)
        play.log.tell(SET_TRAP, cause.actor, trap=self.trap, square=square)
        if self.terrain:
            hp = play.roll(self.hp, cause) if self.hp else play.book.tiles[self.terrain].hp
            covering.cover(play, square, self.terrain, hp)
        elif item:
            laid = item.copy()
            laid.count, laid.marks[_SET_ON] = 1, str(square)
            belongings.lay(play, laid, square)


@VOCABULARY.effect("unset_trap")
class UnsetTrap(Once):
    """The trap itself, or the one that the item was set as."""

    def happen(self, play: Round, cause: Cause) -> None:
        _unset(play, cause.item)
        if trap := cause.source.trap:
            traps.remove(play, trap)
            covering.uncover(play, trap.square)


def _unset(play: Round, item: Item | None) -> None:
    if item and (square := item.marks.pop(_SET_ON, None)):
        for trap in [one for one in play.site.traps if one.owner and str(one.square) == square]:
            traps.remove(play, trap)


@VOCABULARY.effect("spring")
class Spring(Effect):
    """The traps on its squares, as if it had just stepped there."""

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        traps.spring(play, unit, unit.squares)


@VOCABULARY.effect("capture")
class Capture(Effect):
    """It leaves the map alive, and the item under the trap becomes another, which holds it."""

    item: ItemKey

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        square = cause.source.trap.square if cause.source.trap else unit.square
        play.log.tell(CAPTURE, unit, square=square)
        health.take_off(play, unit)
        empty = _lying_set(play, square)
        if empty:
            if trap := cause.source.trap:
                trap.item = empty.copy()
            _unset(play, belongings.lift(play, empty, square))
        full = play.book.item(self.item, empty.tier if empty else 1, play.dice)
        full.marks[CREATURE] = unit.kind
        belongings.shed(play, full, square)


def _lying_set(play: Round, square: Square) -> Item | None:
    return next((item for item in play.site.floor.get(square, ()) if _SET_ON in item.marks), None)


@VOCABULARY.condition("mob type", "...")
def prey(cause: Cause, *types: str) -> bool:
    """A monster of one of these types, and no champion."""
    unit = cause.unit
    return unit.side == MONSTERS and not unit.champion and not set(types).isdisjoint(unit.types)


@VOCABULARY.condition("number")
def sidesteps(cause: Cause, percent: int) -> bool:
    """A friend of whoever laid the trap, by this chance. It is rolled each time it is asked."""
    play, unit = cause.delve, cause.unit
    if unit.side != cause.actor.side or not isinstance(play, Round):
        return False
    return not play.dice.chance(100 - percent, "chance", cause.key, unit.id)
