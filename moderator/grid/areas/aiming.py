"""Range, Reach and Clear Path: where an action may be aimed."""

from collections.abc import Sequence
from itertools import pairwise

from moderator.grid.areas.area import Area, Shape, Type
from moderator.grid.areas.spread import distance
from moderator.grid.board import Square
from moderator.grid.geometry import Metric
from moderator.grid.lines import crossings, obstacle
from moderator.grid.terrain import Ground
from moderator.grid.walking import Walker

_PROBLEMS = {
    "no_aim": "this area needs a square to be aimed at",
    "one_aim": "only a Trail takes several squares",
    "beyond_map": "{square} is off the map",
    "own_square": "this area travels outward, so it cannot be aimed at {square}, where it starts",
    "out_of_range": "{square} is {distance} away, and the Range is {range}",
    "no_clear_path": "there is no Clear Path to {square}: {blocker} is in the way",
    "solid": "{square} is solid, and the area cannot start inside it",
    "trail_gap": "a Trail goes from tile to adjacent tile, and {square} is not next to {previous}",
    "trail_length": "that is {length} tiles, and the Trail has {range}",
}


class BadAim(ValueError):
    """`reason` and `details` are for wording it in a player's language."""

    def __init__(self, reason: str, **details: Square | int) -> None:
        self.reason = reason
        self.details = {k: str(v) if isinstance(v, Square) else v for k, v in details.items()}
        super().__init__(_PROBLEMS[reason].format(**self.details))


def in_range(ground: Ground, origin: Square, target: Square, limit: int) -> None:
    """The rule of both Range and Reach: near enough, with a Clear Path. Raises `BadAim`."""
    _near(ground, origin, target, limit)
    if blocker := obstacle(origin, target, ground.stops_shots):
        raise BadAim("no_clear_path", square=target, blocker=blocker)


def aim(area: Area, ground: Ground, origin: Square, to: Sequence[Square]) -> tuple[Square, ...]:
    """The squares that `cover` needs: a Trail's tiles, or any other shape's one. Raises `BadAim`.

    A Line needs no Clear Path, since its type decides what becomes of it on the way.
    """
    if not to and area.range:
        raise BadAim("no_aim")
    if area.shape is Shape.TRAIL:
        return _trail(area, ground, origin, to)
    if len(to) > 1:
        raise BadAim("one_aim")
    target = to[0] if to else origin
    if area.shape is Shape.SPHERE:
        in_range(ground, origin, target, area.range)
        terrain = ground[target]
        if not (terrain.spread or (terrain.is_barrier and Type.BLAST in area.types)):
            raise BadAim("solid", square=target)
    elif target == origin:
        raise BadAim("own_square", square=target)
    else:
        _near(ground, origin, target, area.range)
    return (target,)


def _near(ground: Ground, origin: Square, target: Square, limit: int) -> None:
    if target not in ground:
        raise BadAim("beyond_map", square=target)
    if (away := distance(origin, target)) > limit:
        raise BadAim("out_of_range", square=target, distance=away, range=limit)


def _trail(area: Area, ground: Ground, origin: Square, to: Sequence[Square]) -> tuple[Square, ...]:
    if len(to) == 1 and to[0] != origin:
        _near(ground, origin, to[0], area.range)
        straight = _beeline(origin, to[0])
        return _way_round(area, ground, origin, straight) or straight
    for previous, square in pairwise((origin, *to)):
        if square not in ground:
            raise BadAim("beyond_map", square=square)
        if distance(previous, square) != 1:
            raise BadAim("trail_gap", square=square, previous=previous)
    if len(to) > area.range:
        raise BadAim("trail_length", length=len(to), range=area.range)
    return tuple(to)


def _way_round(
    area: Area, ground: Ground, origin: Square, straight: tuple[Square, ...]
) -> tuple[Square, ...]:
    """The shortest, if the straight Trail would be stopped and is long enough for another way."""

    def stops(square: Square) -> bool:
        breaks = Type.BLAST in area.types and ground[square].is_barrier
        return ground.stops_spread(square) and not breaks

    steps = pairwise((origin, *straight))
    if not any(stops(there) or obstacle(here, there, stops) for here, there in steps):
        return ()
    route = Walker(ground, Metric.CHEBYSHEV, flying=True).route(origin, straight[-1:])
    return route.squares[1:] if route and route.cost <= area.range else ()


def _beeline(origin: Square, target: Square) -> tuple[Square, ...]:
    """Of the squares that the line passes through, the last at each distance."""
    passed = (crossing[0] for crossing in crossings(origin, target) if len(crossing) == 1)
    return tuple({distance(origin, square): square for square in passed}.values())
