"""Doors, locks, chests and hidden passages, and the search that finds them."""

from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.round import belongings, growth, traps
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.site import Chest, Lock
from moderator.grid.board import Square
from moderator.grid.geometry import Metric

OPEN = event("open", "square", "terrain")
SHUT = event("shut", "square")
UNLOCK = event("unlock", "square", "key")
KEY = event("key", "key")
EMPTY = event("empty")
SEARCH = event("search", "radius")
PASSAGE = event("passage", "square")
NOTHING_FOUND = event("nothing_found")

DOOR = "door"


def lock(delve: Delve, square: Square) -> Lock:
    usual = Lock(delve.book.figures.lock.at(delve.site.tier)[0])
    return delve.site.locks.get(square, usual)


def has_key(delve: Delve, square: Square) -> bool:
    return lock(delve, square).key in delve.site.keys


def unlock(play: Round, square: Square) -> None:
    play.field.change(square, play.tile(square).unlocks or play.tile(square).key)
    play.site.locks.pop(square, None)
    play.look()


def open_(play: Round, unit: Creature, square: Square) -> None:
    """A door or a chest, with the party's key if it is locked. Anything else stays as it is."""
    if play.tile(square).unlocks and has_key(play, square):
        play.log.tell_at(UNLOCK, unit, square, key=lock(play, square).key)
        unlock(play, square)
    tile = play.tile(square)
    if not tile.opens:
        return
    play.log.tell_at(OPEN, unit, square, terrain=tile.key, variant=tile.role)
    if tile.role == "chest":
        play.set_off("opening", unit, square=square)
    play.field.change(square, tile.opens)
    play.look()
    traps.spring(play, unit, [square], handled=True)
    if tile.role == "chest":
        _empty(play, unit, square, play.site.chests.pop(square, Chest()))


def shut(play: Round, unit: Creature, square: Square) -> None:
    if shuts := play.tile(square).shuts:
        play.log.tell_at(SHUT, unit, square)
        play.field.change(square, shuts)
        play.look()


def _empty(play: Round, unit: Creature, square: Square, chest: Chest) -> None:
    if not (chest.gold or chest.items or chest.key):
        play.log.tell(EMPTY, unit)
    growth.share_gold(play, chest.gold)
    if chest.key:
        play.site.keys.append(chest.key)
        play.log.tell(KEY, unit, key=chest.key)
    for item in chest.items:
        if unit.alive:
            belongings.give(play, unit, item, spill=square)
        else:
            belongings.lay(play, item, square)


def search(play: Round, unit: Creature, radius: int = 0) -> None:
    """Beyond the adjacent squares it needs a line of sight. Adjacent chests are opened."""
    field = play.field
    most = field.ground.width + field.ground.height
    radius = min(max(radius, play.stat(unit, "search")), most)
    play.log.tell(SEARCH, unit, radius=radius, variant="wide" if radius > 1 else "")
    near = [at for at in Metric.CHEBYSHEV.within(unit.square, radius) if at in field.ground]
    searched = [at for at in near if _is_beside(unit, at) or field.has_line(unit, at)]
    detected = Metric.MANHATTAN.within(unit.square, min(play.stat(unit, "detection"), most))
    found = traps.reveal(play, unit, [*searched, *detected])
    for square in [at for at in play.site.secrets if at in searched]:
        play.site.secrets.remove(square)
        field.change(square, DOOR)
        play.look()
        play.log.announce(PASSAGE, unit, square=square)
        found += 1
    chests = [at for at in field.beside(unit) if play.tile(at).role == "chest"]
    for square in chests:
        # Nobody who has just seen the needle goes on to lift the lid.
        trapped = any(trap.found and square in trap.triggers for trap in play.site.traps)
        if unit.alive and unit.is_player and play.tile(square).opens and not trapped:
            open_(play, unit, square)
            found += 1
    if not found:
        play.log.tell(NOTHING_FOUND, unit)
    play.set_off("searching", unit, amount=radius)


def _is_beside(unit: Creature, square: Square) -> bool:
    return Metric.CHEBYSHEV.distance(unit.square, square) <= 1
