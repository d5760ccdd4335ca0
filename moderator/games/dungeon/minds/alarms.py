"""What wakes a monster, besides the sight of a foe: an attack, a noise, or another's shout."""

from moderator.games.dungeon.creatures import MONSTERS, Creature
from moderator.games.dungeon.minds.senses import temper
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import Cause, on
from moderator.grid.board import Square
from moderator.grid.geometry import Metric
from moderator.grid.walking import Walker

WAKE = event("wake")


def alert(play: Round, monster: Creature, lead: Square | None) -> None:
    memory = monster.mind
    memory.alert, memory.lead = temper(play, monster).patience, lead or memory.lead


def wake(play: Round, monster: Creature, foe: Creature) -> None:
    """A shout goes by the way that a flyer would, so walls and shut doors muffle it."""
    steps = temper(play, monster).shouts
    play.log.tell(WAKE, monster, variant="shout" if steps else "")
    if steps:
        air = Walker(play.field.ground, Metric.MANHATTAN, flying=True)
        for other in play.field.units_in(air.reach(monster.square, steps)):
            if other.side == MONSTERS and other.mind.idle:
                alert(play, other, foe.square)


@on("targeted", "hurt")
def _when_attacked(play: Round, cause: Cause) -> None:
    monster, culprit = cause.actor, play.responsible(cause.other)
    if monster.side != MONSTERS:
        return
    # Poison or a trap tells it nothing of where its maker is.
    direct = cause.other is culprit and (cause.blow or monster.mind.idle)
    alert(play, monster, culprit.square if culprit and direct else None)
    if culprit and culprit.id not in monster.mind.provoked:
        monster.mind.provoked.append(culprit.id)


@on("noise")
def _when_heard(play: Round, cause: Cause) -> None:
    square = cause.square or cause.actor.square
    for monster in play.field.living(MONSTERS):
        if monster.mind.idle and play.field.distance(monster, square) <= cause.amount:
            alert(play, monster, square)
