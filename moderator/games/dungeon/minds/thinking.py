"""Hands each creature that is no player to the mind that is its own."""

from moderator.games.dungeon.creatures import MONSTERS, Creature
from moderator.games.dungeon.minds import followers
from moderator.games.dungeon.minds.monsters import MonsterMind
from moderator.games.dungeon.minds.senses import Senses
from moderator.games.dungeon.round.play import Round


class Minds:
    def __init__(self, play: Round) -> None:
        self._play, self._senses = play, Senses(play)

    def take_turn(self, unit: Creature) -> None:
        if unit.side == MONSTERS:
            MonsterMind(self._play, self._senses, unit).take_turn()
        elif unit.mind.post or unit.mind.escort:
            followers.run_errand(self._play, unit)
        elif unit.owner:
            followers.obey(self._play, self._senses, unit)
