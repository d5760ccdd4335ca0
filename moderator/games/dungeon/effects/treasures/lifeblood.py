"""Paying in HP, and healing whose measure matters afterwards."""

from pydantic import Field

from moderator.engine.effects import Effects
from moderator.games.dungeon.amounts import Amount
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.effects.base import Effect, Once
from moderator.games.dungeon.round import health
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause


@VOCABULARY.effect("bleed")
class Bleed(Once):
    """The actor loses HP. For its `effects`, `amount` is as much of that as it had."""

    amount: Amount
    effects: Effects = Field(min_length=1)

    def happen(self, play: Round, cause: Cause) -> None:
        lost = min(play.roll(self.amount, cause), cause.actor.hp)
        health.hurt(play, cause.actor, lost, cause.key)
        play.apply(self.effects, cause.but(amount=lost))


@VOCABULARY.effect("make_whole")
class MakeWhole(Effect):
    """For its `effects`, `amount` is the HP regained."""

    effects: Effects = ()

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        if healed := health.heal(play, unit, unit.max_hp - unit.hp, cause.key):
            play.apply(self.effects, cause.but(amount=healed, targets=(unit,)))
