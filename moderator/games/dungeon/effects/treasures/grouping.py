"""Effects that decide on whom, or where, other effects fall."""

from collections.abc import Iterator
from itertools import count
from typing import Literal, cast

from pydantic import Field

from moderator.engine.effects import Effects
from moderator.games.dungeon.areas import facing
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.effects.base import Effect
from moderator.games.dungeon.entries.ground import Tile
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import PURPOSES, VOCABULARY, Cause
from moderator.grid.board import Square
from moderator.grid.geometry import COMPASS
from moderator.tactics.field import Strike

PURPOSES.append("lot")


class Group(Effect):
    """An order is checked against its `effects` too."""

    effects: Effects = Field(min_length=1)

    def check(self, cause: Cause) -> None:
        for effect in self.effects:
            cast(Effect, effect).check(cause)


@VOCABULARY.effect("each")
class Each(Group):
    """Several effects under one `when` and one `chance`."""

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        play.apply(self.effects, cause.but(targets=(unit,)))


@VOCABULARY.effect("by_lot")
class ByLot(Group):
    """On one of its recipients in sight, who is none of those that the cause is about."""

    def apply(self, play: Round, cause: Cause) -> None:
        spared = {unit.id for unit in cause.targets}
        found = (one.unit for one in self.recipients(self.spread(cause)))
        units = {unit.id: unit for unit in found if unit.id not in spared and play.log.seen(unit)}
        if units and play.comes_off(self, cause):
            chosen = play.dice.pick(list(units), "lot", cause.actor.id)
            play.apply(self.effects, cause.but(targets=(units[chosen],)))


@VOCABULARY.effect("along_row")
class AlongRow(Group):
    """The squares that a missile crosses, and the one that stops it.

    For its `effects`, the square aimed at is the last on which something could lie.
    """

    stopped_by: Literal["cover", "walls"] = "cover"  # which is also whatever can be broken

    def apply(self, play: Round, cause: Cause) -> None:
        actor, ground = cause.actor, play.field.ground
        squares = tuple(self._row(play, cause))
        open_ = [at for at in squares if ground[at].bears() and ground[at].shoot]
        play.field.strikes.append(Strike(cause.key, frozenset(squares), actor.side, actor.square))
        targets = tuple(play.field.units_in(squares))
        end = open_[-1] if open_ else actor.square
        play.apply(self.effects, cause.but(squares=squares, targets=targets, square=end))

    def _row(self, play: Round, cause: Cause) -> Iterator[Square]:
        origin, ground = cause.actor.square, play.field.ground
        east, south = COMPASS[(cause.act and cause.act.heading) or facing(origin, cause.square)]
        for far in count(1):
            square = origin.offset(east * far, south * far)
            there = play.field.unit_at(square)
            if square not in ground or (there and play.stopped(there, "sight")):
                return
            yield square
            if self._stops(play.tile(square)):
                return

    def _stops(self, tile: Tile) -> bool:
        wall = tile.stops_shots or (tile.opaque and not tile.freestanding)
        return wall or (self.stopped_by == "cover" and (tile.opaque or tile.hp > 0))
