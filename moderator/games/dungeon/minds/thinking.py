"""Hands each creature that is no player to the mind that is its own."""

from moderator.games.dungeon.actions.going import Climb
from moderator.games.dungeon.creatures import MONSTERS, Creature
from moderator.games.dungeon.minds import followers
from moderator.games.dungeon.minds.monsters import MonsterMind
from moderator.games.dungeon.minds.senses import Senses
from moderator.games.dungeon.round.play import Round
from moderator.grid.geometry import Metric
from moderator.tactics.orders.situation import Act


class Minds:
    def __init__(self, play: Round) -> None:
        self._play, self._senses = play, Senses(play)

    def take_turn(self, unit: Creature) -> None:
        if self._play.in_pit(unit):
            self._climb_out(unit)
        elif unit.side == MONSTERS:
            MonsterMind(self._play, self._senses, unit).take_turn()
        elif unit.mind.post or unit.mind.escort:
            followers.run_errand(self._play, unit)
        elif unit.owner:
            followers.obey(self._play, self._senses, unit)

    def _climb_out(self, unit: Creature) -> None:
        """On the side of a foe, if it sees one."""
        play = self._play
        aims = [foe.square for foe in self._senses.foes(unit)] or [unit.square]
        banks = [at for at in play.field.beside(unit) if play.tile(at).role != "pit"]
        if free := list(filter(play.is_free, banks)):
            bank = min(free, key=lambda at: Metric.MANHATTAN.gap([at], aims))
            Climb().do(play, unit, Act(Climb.key, unit.square, bank))
