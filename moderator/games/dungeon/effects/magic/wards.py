"""Wards, and other things that a spell leaves on the ground."""

from moderator.engine.orders import Illegal
from moderator.games.dungeon.amounts import Amount, Figure
from moderator.games.dungeon.effects import covering
from moderator.games.dungeon.effects.aims import aimed_squares
from moderator.games.dungeon.effects.base import Once
from moderator.games.dungeon.entries.base import TerrainKey, ZoneKey
from moderator.games.dungeon.round import barriers, zones
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause, on


@VOCABULARY.effect("ward")
class Ward(Once):
    """A terrain on each square named. Its `zone` counts the rounds."""

    terrain: TerrainKey
    zone: ZoneKey
    range: Figure
    hp: Amount
    rounds: Amount

    def check(self, cause: Cause) -> None:
        delve, actor, reach = cause.delve, cause.actor, cause.figure(self.range)
        for square in aimed_squares(cause):
            facts = {"action": cause.key, "square": str(square)}
            if (distance := delve.field.distance(actor, square)) > reach:
                raise Illegal("out_of_range", distance=distance, range=reach, **facts)
            if square == actor.square or not covering.can_cover(delve, square, actor):
                raise Illegal("not_open", **facts)

    def happen(self, play: Round, cause: Cause) -> None:
        squares = [at for at in aimed_squares(cause) if covering.can_cover(play, at, cause.actor)]
        hp, rounds = play.roll(self.hp, cause), max(1, play.roll(self.rounds, cause))
        for square in squares:
            covering.cover(play, square, self.terrain, hp)
        zone = zones.make(play, self.zone, squares, rounds, owner=cause.actor)
        zone.data[covering.COVERS] = True
        zones.lay(play, zone)


@VOCABULARY.effect("disperse")
class Disperse(Once):
    """The zone itself, with any terrain that it has laid."""

    def happen(self, play: Round, cause: Cause) -> None:
        if zone := cause.source.zone:
            zones.remove(play, zone)
            for square in sorted(zone.squares) if zone.data.get(covering.COVERS) else ():
                covering.uncover(play, square)
            play.log.tell_of_squares(zones.ZONE_OVER, zone.squares, zone=zone.name)


@on("turn_start")
def _no_ward_holds_a_champion(play: Round, cause: Cause) -> None:
    unit = cause.actor
    if not unit.champion or play.stopped(unit, "acting"):
        return
    warded = {
        at for zone in play.field.zones if covering.COVERS in zone.data for at in zone.squares
    }
    for square in filter(warded.__contains__, play.field.beside(unit) if warded else ()):
        barriers.batter(play, unit, square, play.field.durability(square))
