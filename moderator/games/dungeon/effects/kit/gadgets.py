"""Screechers, and what goes off with a bang."""

from moderator.engine.vocabulary import When, unmet
from moderator.games.dungeon.amounts import Amount
from moderator.games.dungeon.creatures import MONSTERS
from moderator.games.dungeon.effects.base import Once
from moderator.games.dungeon.effects.general import Noise
from moderator.games.dungeon.entries.base import ZoneKey
from moderator.games.dungeon.round import zones
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Blow, Cause
from moderator.tactics.field import Strike

BLAST = event("blast", "by", "square")


@VOCABULARY.effect("repel")
class Repel(Once):
    """A zone that some monsters must leave: those that fit `whom`, and are worth less XP."""

    zone: ZoneKey
    rounds: Amount
    whom: When = ()
    xp_below: Amount

    def happen(self, play: Round, cause: Cause) -> None:
        limit, rounds = play.roll(self.xp_below, cause), max(1, play.roll(self.rounds, cause))
        repelled = [
            unit.id
            for unit in play.field.living(MONSTERS)
            if unit.xp < limit and not unmet(self.whom, cause.but(unit=unit))
        ]
        squares, owner = cause.squares, play.responsible(cause.actor)
        zones.lay(play, zones.make(play, self.zone, squares, rounds, None, owner, repels=repelled))


@VOCABULARY.effect("shot")
class Shot(Once):
    """The use counts as a ranged attack on its targets, though none is rolled."""

    def happen(self, play: Round, cause: Cause) -> None:
        unit, targets = cause.actor, cause.targets
        play.doings(unit).attacked = True
        blow = Blow(unit, unit, "ranged", 0, cause.item, cause.key)
        for victim in targets or (None,):
            play.set_off("attacking", unit, victim, blow=blow)
        play.set_off("attacked", unit, blow=blow, targets=targets)


@VOCABULARY.effect("blast")
class Blast(Noise):
    """As `noise`, which the log also tells of, and the map shows over its squares."""

    def happen(self, play: Round, cause: Cause) -> None:
        square = cause.square or cause.actor.square
        play.log.announce(BLAST, by=cause.key, square=square)
        play.field.strikes.append(Strike(cause.key, frozenset(cause.squares), cause.actor.side))
        super().happen(play, cause)
