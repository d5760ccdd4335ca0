"""The effect by which a trap turns out to be a monster."""

from moderator.games.dungeon.effects.base import Once
from moderator.games.dungeon.entries.base import MonsterKey
from moderator.games.dungeon.minds import alarms
from moderator.games.dungeon.round import arrivals, walking
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause

AMBUSH = event("ambush", "square")


@VOCABULARY.effect("ambush")
class Ambush(Once):
    """A monster appears, awake, on the nearest free square."""

    monster: MonsterKey

    def happen(self, play: Round, cause: Cause) -> None:
        origin = cause.square or cause.actor.square
        if square := walking.nearest_free(play, origin, play.book.monsters[self.monster].size):
            unit = arrivals.spawn(play, self.monster, square)
            alarms.alert(play, unit, origin)
            play.log.tell(AMBUSH, unit, square=square)
