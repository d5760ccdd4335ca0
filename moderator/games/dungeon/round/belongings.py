"""Things changing hands, wearing out and being lost."""

from moderator.games.dungeon import pack
from moderator.games.dungeon.creatures import PARTY, Creature
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import D10, Round
from moderator.games.dungeon.vocabulary import Source
from moderator.grid.board import Square

GAIN = event("gain", "item")
NO_ROOM = event("no_room", "item", "square")
BREAK = event("break", "item")
DESTROYED = event("destroyed", "item")


def stow(play: Round, unit: Creature, item: Item) -> Item | None:
    """Into the pack, without a word in the log. Gives what did not fit."""
    wanted = item.count
    stowed = pack.stow(play.book, unit.items, item, play.stat(unit, "slots"))
    if stowed:
        gained(play, unit, item)
    return item if stowed < wanted else None


def gained(play: Round, unit: Creature, item: Item) -> None:
    play.refresh(unit)
    play.trigger("gaining", Source(play.book.ware(item), item), unit)


def give(play: Round, unit: Creature, item: Item, spill: Square | None = None) -> None:
    """What there is no room for lands on `spill`, or else at its feet."""
    given = item.copy()
    rest = stow(play, unit, item)
    given.count -= rest.count if rest else 0
    if given.count:
        play.log.tell(GAIN, unit, item=given)
    if rest:
        play.log.tell(NO_ROOM, unit, item=rest, square=spill or unit.square)
        lay(play, rest, spill or unit.square)


def lay(play: Round, item: Item, square: Square) -> None:
    item.worn = False
    pack.pile(play.book, play.site.floor.setdefault(square, []), item)


def shed(play: Round, item: Item, square: Square) -> None:
    """A monster's. A pile that appeared on the map unwatched would show where it had been."""
    if play.field.explored(PARTY, square) and not play.log.seen(square):
        item.worn = False
        play.site.unnoticed.setdefault(square, []).append(item)
    else:
        lay(play, item, square)


def lift(play: Round, item: Item, square: Square, count: int = 0) -> Item:
    lifted = pack.take(play.site.floor[square], item, count)
    if not play.site.floor[square]:
        del play.site.floor[square]
    return lifted


def part_with(
    play: Round, unit: Creature, item: Item, count: int = 0, to: Creature | None = None
) -> Item | None:
    """To drop, give or sell it. Gives None if it did not survive the parting.

    A trigger on `losing` destroys it by leaving its `count` at 0.
    """
    taken = pack.take(unit.items, item, count)
    play.trigger("losing", Source(play.book.ware(taken), taken), unit, to)
    play.refresh(unit)
    return taken if taken.count else None


def use_up(play: Round, unit: Creature, item: Item, count: int = 1) -> None:
    """Wherever it is: carried, in the guild's storage, or on the floor."""
    piles = [at for at, pile in play.site.floor.items() if pack.has(pile, item)]
    if piles:
        gone = lift(play, item, piles[0], count)
    else:
        gone = pack.take(play.storage if pack.has(play.storage, item) else unit.items, item, count)
    gone.count = 0
    play.refresh(unit)


def destroy(play: Round, unit: Creature, item: Item) -> None:
    """The whole stack."""
    play.log.tell(DESTROYED, unit, item=item)
    use_up(play, unit, item, count=0)


def spend(play: Round, unit: Creature, item: Item) -> None:
    """Pay for one use of an item: itself, or a charge."""
    ware = play.book.ware(item)
    if ware.charges:
        item.charges -= 1
    if item.count and (ware.consumed or (ware.charges and item.charges <= 0)):
        use_up(play, unit, item)


def strain(play: Round, unit: Creature, item: Item, face: int | None = None) -> None:
    """It may break. `face` is that of the roll made with it, if one was."""
    breaks = play.book.ware(item).breaks
    if breaks and item.count and (face or play.dice.roll(D10, "breakage", unit.id)) <= breaks:
        shatter(play, unit, item)


def shatter(play: Round, unit: Creature, item: Item) -> None:
    ware = play.book.ware(item)
    lost = ware.stack > 1 or not ware.mendable
    play.log.tell(BREAK, unit, item=Item(item.key, item.tier), variant="lost" if lost else "")
    if lost:
        use_up(play, unit, item)
    else:
        item.broken = True
        play.refresh(unit)


def spill(play: Round, unit: Creature) -> None:
    """All that the dead carried, where they fell."""
    for item in list(unit.items):
        if pack.has(unit.items, item) and (dropped := part_with(play, unit, item)):
            (lay if unit.side == PARTY else shed)(play, dropped, unit.square)
