"""The Sea of Corruption, which covers a raid's map line by line."""

from dataclasses import replace
from functools import lru_cache

from moderator.games.dungeon.round import zones
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.site import Site
from moderator.grid.board import Square

RISING = event("sea", "side")

SEA = "sea"


def covered(site: Site, played: int) -> tuple[Square, ...]:
    """Once that round is over."""
    if site.sea is None:
        return ()
    ground, lines = site.field.ground, played - site.sea.round + 1
    return _strip(ground.width, ground.height, site.sea.side, lines) if lines > 0 else ()


@lru_cache(maxsize=8)
def _strip(width: int, height: int, side: str, lines: int) -> tuple[Square, ...]:
    near_or_far = slice(lines) if side in "NW" else slice(-lines, None)
    columns = range(width)[near_or_far] if side in "EW" else range(width)
    rows = range(height)[near_or_far] if side in "NS" else range(height)
    return tuple(Square(column, row) for row in rows for column in columns)


def advance(play: Round) -> None:
    site, field = play.site, play.field
    if site.sea and (squares := covered(site, field.round)):
        if field.round == site.sea.round:
            play.log.new_line()
            play.log.announce(RISING, side=site.sea.side)
        field.zones = [zone for zone in field.zones if zone.name != SEA]
        field.zones.insert(0, replace(zones.make(play, SEA, squares), overt=True))
