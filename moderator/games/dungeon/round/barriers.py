"""Rubble, wards and whatever else can be broken through."""

from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.grid.board import Square

BATTER = event("batter", "square", "terrain", "damage", "left")


def batter(
    play: Round, unit: Creature | None, square: Square, damage: int, exceed: bool = False
) -> None:
    """To `exceed` its durability, as digging must, is one more than to use it up."""
    field, tile = play.field, play.tile(square)
    if not tile.hp or damage <= 0:
        return
    left = field.durability(square) - damage
    broken = left < 0 or (left == 0 and not exceed)
    facts = {"terrain": tile.key, "damage": damage, "left": max(0, left)}
    play.log.tell_at(BATTER, unit, square, variant="broken" if broken else "", **facts)
    if broken:
        field.change(square, tile.breaks or play.book.terrains.plain.name)
        play.site.locks.pop(square, None)
        play.set_off("breaking", unit or play.stand_in(tile, square), square=square)
    else:
        field.wear[square] = field.wear.get(square, 0) + damage
    play.look()
