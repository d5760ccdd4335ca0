"""Terrain that is laid over the ground, and gives it back: a ward, or the spikes of a trap."""

from dataclasses import replace

from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.effects.aims import is_open
from moderator.games.dungeon.round import traps
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.site import Site
from moderator.games.dungeon.vocabulary import Cause, on
from moderator.grid.board import Square

COVERS = "covers"
"""The key in the data of a zone that lasts only where its terrain does."""

_BENEATH = "beneath"  # a mark of the site: what each covered square was


def can_cover(delve: Delve, square: Square, actor: Creature) -> bool:
    return is_open(delve, square, actor) and is_bare(delve, square)


def is_bare(delve: Delve, square: Square) -> bool:
    """No water, pit or portal, and no trap of the party's."""
    tile = delve.tile(square)
    laid = any(trap.owner and trap.square == square for trap in delve.site.traps)
    return not (tile.role or tile.hp or laid)


def cover(play: Round, square: Square, terrain: str, hp: int) -> None:
    play.site.marks.setdefault(_BENEATH, {})[str(square)] = play.tile(square).key
    play.field.change(square, terrain)
    play.field.wear[square] = play.tile(square).hp - max(1, hp)
    play.look()


def beneath(site: Site, square: Square) -> str:
    """The key of its terrain, once any covering is gone."""
    return str(site.marks.get(_BENEATH, {}).get(str(square), site.field.ground[square].name))


def uncover(play: Round, square: Square) -> None:
    """Whatever went with the covering goes too."""
    terrain = play.site.marks.get(_BENEATH, {}).pop(str(square), None)
    if terrain is None:
        return
    field = play.field
    field.change(square, terrain)
    shrunk = (
        replace(zone, squares=zone.squares - {square})
        if zone.data.get(COVERS) and square in zone.squares
        else zone
        for zone in field.zones
    )
    field.zones = [zone for zone in shrunk if zone.squares]
    for trap in [trap for trap in play.site.traps if trap.owner and trap.square == square]:
        traps.remove(play, trap)
    play.look()


@on("breaking")
def _when_broken(play: Round, cause: Cause) -> None:
    if cause.square:
        uncover(play, cause.square)
