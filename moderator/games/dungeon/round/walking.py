"""Walking, being put somewhere, and all that is met on the way."""

from collections.abc import Iterable, Sequence
from itertools import count

from moderator.games.dungeon.creatures import MONSTERS, PARTY, Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.footing import footing
from moderator.games.dungeon.round import health, traps, zones
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.grid.board import Square, reading_order
from moderator.grid.geometry import Metric
from moderator.grid.lines import clear
from moderator.grid.walking import Route

MOVE = event("move", "square", "halt", "halt_at")
FALL = event("fall", "square")
TRAMPLE = event("trample", "target")
SHOVED = event("shoved", "square")
SIGHTED = event("sighted", "units")


def walk(
    play: Round, unit: Creature, squares: Iterable[Square], points: int | None = None
) -> Route:
    """As far as it can, of its Move unless it is given `points`. Gives the way that it went."""
    field, doings, walker = play.field, play.doings(unit), footing(play, unit)
    route = walker.follow(unit.square, squares, play.move(unit) if points is None else points)
    seen, place = in_view(play, unit), len(play.log.events)
    walked, halt = [unit.square], route.halt
    trampled: set[str] = set()
    for square in route.squares[1:]:
        doings.moved = True
        doings.blind |= unit.is_player and not field.explored(PARTY, square)
        walked.append(square)
        _trample(play, unit, square, trampled)
        if unit.alive:
            field.move(unit, [square])
        if not unit.alive or _step_on(play, unit, walked[-2]) or unit.square != square:
            halt = None
            break
    if unit.square in walked:  # or else something on the way has sent it elsewhere
        while unit.alive and len(walked) > 1 and not walker.can_stop(walked[-1]):
            walked.pop()
        field.move(unit, walked)
    doings.wading |= play.wades(unit, unit.square)
    if unit.lookout and unit.side == PARTY:
        play.look(walked)
    elif play.log.seen(unit):
        play.notice(unit)
    since = len(play.log.events)
    facts = {"square": walked[-1], "halt": halt, "halt_at": route.halt_at if halt else None}
    variant = halt if len(walked) > 1 or not halt else "stuck"
    # The map shows where monsters go, and a line for each would bury the log.
    (play.log.trace if unit.side == MONSTERS else play.log.tell)(
        MOVE, unit, variant=variant, **facts
    )
    play.log.hoist(since, place)
    _make_room(play, unit)
    tell_sighted(play, unit, seen)
    return Route(tuple(walked), len(walked) - 1, 0, halt, route.halt_at if halt else None)


def put(play: Round, unit: Creature, square: Square) -> None:
    """A teleport, a leap or a shove, to a square on which it can stand. The caller tells of it.

    If something unseen stands there, the nearest free square will do.
    """
    seen, origin = in_view(play, unit), unit.square
    if any(other is not unit for other in play.field.units_in(square.block(unit.size))):
        square = nearest_free(play, square, unit.size) or origin
    play.field.move(unit, [square])
    if unit.lookout and unit.side == PARTY:
        play.look()
    play.doings(unit).displaced = True
    _step_on(play, unit, origin)
    play.doings(unit).wading |= play.wades(unit, unit.square)
    tell_sighted(play, unit, seen)


def land(play: Round, unit: Creature) -> None:
    """It has stopped flying, and meets whatever is beneath."""
    if all(play.field.ground[at].bears() for at in unit.squares):
        _step_on(play, unit, None)
    else:
        shove(play, unit)


def shove(play: Round, unit: Creature) -> None:
    if square := nearest_free(play, unit.square, unit.size):
        play.log.tell(SHOVED, unit, square=square)
        put(play, unit, square)


def nearest_free(delve: Delve, origin: Square, size: int = 1) -> Square | None:
    """Safe ground in its sight if there is any close by; of equals, the first in reading order."""
    ground = delve.field.ground

    def rank(square: Square) -> tuple[int, ...]:
        awkward = delve.tile(square).role == "pit" or not clear(origin, square, ground.stops_shots)
        return awkward, Metric.MANHATTAN.distance(origin, square), *reading_order(square)

    for radius in count(3, 6):
        near = Metric.MANHATTAN.within(origin, radius)
        if free := [at for at in near if all(map(delve.is_free, at.block(size)))]:
            return min(free, key=rank)
        if radius > ground.width + ground.height:
            break
    return None


def _step_on(play: Round, unit: Creature, origin: Square | None) -> bool:
    """Gives whether its move must end here."""
    if play.field.zones:
        zones.meet(play, "entered", unit)
    stopped = traps.spring(play, unit, unit.squares) if play.site.traps else False
    role = play.tile(unit.square).role
    if role == "pit" and play.in_pit(unit) and _is_alone(play, unit):
        play.doings(unit).stopped = True
        play.log.tell(FALL, unit, square=unit.square)
        health.hurt(play, unit, play.site.harm.get(role, 0), play.tile(unit.square).key)
        return True
    plunges = role == "water" and not (origin and play.wades(unit, origin))
    if plunges and play.wades(unit, unit.square):
        health.hurt(play, unit, play.site.harm.get(role, 0), play.tile(unit.square).key)
    held = unit.statuses and play.stopped(unit, "moving")
    return stopped or bool(held) or not unit.alive


def _is_alone(play: Round, unit: Creature) -> bool:
    """One steps over a pit that somebody fills."""
    return unit.alive and play.field.unit_at(unit.square) is unit


def _trample(play: Round, unit: Creature, square: Square, trampled: set[str]) -> None:
    for other in play.field.units_in(square.block(unit.size)):
        if other.side != unit.side and other.id not in trampled and play.stat(unit, "trample"):
            trampled.add(other.id)
            play.log.tell(TRAMPLE, unit, other)
            play.set_off("trampling", unit, other)


def _make_room(play: Round, unit: Creature) -> None:
    """For a trampler that has stopped on somebody."""
    for other in play.field.units_in(unit.squares) if unit.alive else ():
        if other is not unit:
            shove(play, other)


def in_view(play: Round, unit: Creature) -> Sequence[Creature] | None:
    if not (unit.lookout and unit.side == PARTY and play.field.fogs):
        return None
    return [one for one in play.field.living(MONSTERS) if play.log.seen(one)]


def tell_sighted(play: Round, unit: Creature, before: Sequence[Creature] | None) -> None:
    known = {one.id for one in before or ()}
    news = [one for one in in_view(play, unit) or () if one.id not in known]
    if news and before is not None:
        play.log.tell(SIGHTED, unit, units=sorted(news, key=lambda one: one.number))
