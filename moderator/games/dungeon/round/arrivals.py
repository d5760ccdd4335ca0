"""Coming onto a map, and leaving it."""

from moderator.games.dungeon.creatures import MONSTERS, PARTY, Creature
from moderator.games.dungeon.round import health, walking
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.grid.board import Square, reading_order

ENTER = event("enter", "square")
LEAVE = event("leave")
SUMMON = event("summon", "target", "square")


def enter(play: Round, unit: Creature) -> bool:
    """By the portal. Gives whether there was a square to stand on."""
    portal = sorted(play.squares("portal"), key=reading_order) or [Square(0, 0)]
    square = next(filter(play.is_free, portal), None) or walking.nearest_free(play, portal[0])
    if square is None:
        return False
    if fallen := play.field.units.get(unit.id):  # the seat's last character
        play.field.remove(fallen)
    seen = walking.in_view(play, unit)
    unit.square, unit.side = square, PARTY
    play.field.add(unit)
    play.refresh(unit)
    play.look()
    play.log.new_line()
    play.log.tell(ENTER, unit, square=square)
    play.set_off("entering", unit)
    walking.tell_sighted(play, unit, seen)
    return True


def leave(play: Round, unit: Creature) -> None:
    """It joins `play.left`."""
    play.log.tell(LEAVE, unit)
    play.set_off("leaving", unit)
    health.dismiss_followers(play, unit)
    play.field.remove(unit)
    play.schedule.strike_off(unit)
    play.left.append(unit)
    play.look()


def spawn(play: Round, kind: str, square: Square, owner: Creature | None = None) -> Creature:
    """On a free square, without a word in the log. With an owner, it is on the owner's side."""
    field, site = play.field, play.site
    serial = max([site.marks.get("spawned", 0), *(one.number for one in field.units.values())]) + 1
    site.marks["spawned"] = serial
    name = "-".join(filter(None, (site.key, kind, str(serial))))
    unit = play.book.monsters[kind].creature(name, square, side=(owner and owner.side) or MONSTERS)
    unit.owner = owner.id if owner else ""
    field.add(unit)
    play.refresh(unit)
    play.schedule.enlist(unit)
    if play.log.seen(unit):
        play.notice(unit)
    return unit


def summon(play: Round, owner: Creature, kind: str, near: Square) -> Creature | None:
    """On that square, or the nearest that is free."""
    square = walking.nearest_free(play, near, play.book.monsters[kind].size)
    if square is None:
        return None
    unit = spawn(play, kind, square, owner)
    play.log.tell_at(SUMMON, owner, square, target=unit)
    return unit
