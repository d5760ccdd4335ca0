"""Effects that roll to see which other effects follow."""

from typing import Self

from pydantic import Field, StrictBool, model_validator

from moderator.engine.datafiles import Model
from moderator.engine.effects import Effects
from moderator.games.dungeon.amounts import Amount
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.effects.base import Effect
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import D10, Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause
from moderator.tactics.position import Positive

CONTEST = event("contest", "by", "face", "bonus", "total", "against", "passed")
DRAW = event("draw", "by", "faces")

_TRIES = 20  # for each outcome; a scenario's dice may fall the same way for ever


class Roll(Effect):
    """A d10 and `bonus`, which must come to `against`."""

    bonus: Amount = Field(0, validate_default=True)
    against: Amount
    under: StrictBool = False  # it must be lower instead

    def wins(self, play: Round, cause: Cause, about: Creature) -> bool:
        """The log tells of it only if the party can see whom it is `about`."""
        bonus, against = play.roll(self.bonus, cause), play.roll(self.against, cause)
        if self.under:
            face = play.dice.roll(D10, "check", cause.actor.id, about.id)
        else:
            face = play.d10(cause.actor, "check", about.id)
        passed = (face + bonus < against) if self.under else (face + bonus >= against)
        roll = {"face": face, "bonus": bonus, "total": face + bonus, "against": against}
        variant = ("under_" if self.under else "") + ("passed" if passed else "failed")
        play.log.tell(CONTEST, about, by=cause.key, passed=passed, variant=variant, **roll)
        return passed


@VOCABULARY.effect("contest")
class Contest(Roll):
    """The actor rolls against each, and whoever loses suffers the `effects`."""

    effects: Effects = Field(min_length=1)

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        if not play.stopped(unit, "touch") and self.wins(play, cause, unit):
            play.apply(self.effects, cause.but(targets=(unit,)))


class Outcome(Model):
    effects: Effects = Field(min_length=1)


@VOCABULARY.effect("draw")
class Draw(Effect):
    """So many different `outcomes`, by a die with a face for each."""

    count: Positive = 1
    outcomes: tuple[Outcome, ...] = Field(min_length=2, max_length=100)

    @model_validator(mode="after")
    def _has_enough(self) -> Self:
        if self.count > len(self.outcomes):
            raise ValueError(f"cannot draw {self.count} of {len(self.outcomes)} outcomes")
        return self

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        faces: list[int] = []
        for _ in range(self.count * _TRIES):
            face = play.dice.roll(len(self.outcomes), "amount", cause.actor.id, unit.id)
            faces += [] if face in faces else [face]
            if len(faces) == self.count:
                break
        play.log.tell(DRAW, unit, by=cause.key, faces=faces)
        for face in faces:
            play.apply(self.outcomes[face - 1].effects, cause.but(targets=(unit,)))
