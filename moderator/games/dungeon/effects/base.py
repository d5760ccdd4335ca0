"""What every effect has: whom it falls on, on what conditions, and by what chance."""

from collections.abc import Iterator

from moderator.engine import effects
from moderator.engine.orders import Note
from moderator.engine.vocabulary import unmet
from moderator.games.dungeon.areas import Area
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.entries.base import Lucky
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import Cause


class Effect(Lucky, effects.Effect):
    """It is done `to` each of some creatures. Its `when` and its `chance` are asked of each."""

    area: Area | None = None  # its own, in place of the targets and squares of its cause

    def apply(self, play: Round, cause: Cause) -> None:
        for one in self.recipients(self.spread(cause)):
            if play.comes_off(self, one):
                self.touch(play, one, one.unit)

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        raise NotImplementedError

    def check(self, cause: Cause) -> None:
        """Raises `Illegal` if a use with this effect cannot be ordered. Nothing is yet spent."""

    def warnings(self, cause: Cause) -> Iterator[Note]:
        """For the receipt of a legal order."""
        return iter(())

    def spread(self, cause: Cause) -> Cause:
        if self.area is None:
            return cause
        squares = tuple(self.area.squares(cause))
        return cause.but(squares=squares, targets=tuple(cause.delve.field.units_in(squares)))

    def recipients(self, cause: Cause) -> Iterator[Cause]:
        """The cause for each, with that one as its `unit`."""
        for unit in self.to.select(cause):
            one = cause.but(unit=unit)
            if unit.alive and not unmet(self.when, one):
                yield one


class Once(Effect):
    """It happens once, whoever is there, and whether or not its actor lives.

    Its `when` is asked of the actor.
    """

    def apply(self, play: Round, cause: Cause) -> None:
        cause = self.spread(cause).but(unit=cause.actor)
        if not unmet(self.when, cause) and play.comes_off(self, cause):
            self.happen(play, cause)

    def happen(self, play: Round, cause: Cause) -> None:
        raise NotImplementedError
