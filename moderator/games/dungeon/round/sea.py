"""The Sea of Corruption, which covers a raid's map line by line."""

from moderator.games.dungeon.round import zones
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.site import Site
from moderator.grid.board import Square

RISING = event("sea", "side")

SEA = "sea"


def covered(site: Site, played: int) -> list[Square]:
    """Once that round is over."""
    if site.sea is None:
        return []
    side, lines, last = site.sea.side, played - site.sea.round + 1, site.field.ground.last

    def depth(at: Square) -> int:
        across = {"N": at.row, "S": last.row - at.row, "W": at.column}
        return across.get(side, last.column - at.column)

    return [at for at in site.field.board if depth(at) < lines] if lines > 0 else []


def advance(play: Round) -> None:
    site, field = play.site, play.field
    if site.sea and (squares := covered(site, field.round)):
        if field.round == site.sea.round:
            play.log.new_line()
            play.log.announce(RISING, side=site.sea.side)
        field.zones = [zone for zone in field.zones if zone.name != SEA]
        field.zones.insert(0, zones.make(play, SEA, squares))
