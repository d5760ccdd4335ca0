"""Effects that lay conditions and other statuses, or end them."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field, StrictBool

from moderator.engine.vocabulary import word
from moderator.games.d100.amounts import ONE, Written
from moderator.games.d100.book import KNOCKED_OUT
from moderator.games.d100.combat import luck, statuses
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.entries.base import Abilities, Statuses, StatusKey
from moderator.games.d100.profile import Profile
from moderator.games.d100.state import Fighter
from moderator.games.d100.vocabulary import VOCABULARY, Cause, D100Effect

_WORTH = 3  # of a status


@VOCABULARY.effect("attach")
class Attach(D100Effect):
    status: StatusKey
    turns: Written | None = None  # with none, until it is cured
    size: Written = ONE
    save: Abilities = ()  # a success keeps it off
    by_failure: StrictBool = False  # its size is the save's degrees of failure, and at least 1
    limit: Annotated[str, word("stat")] | None = None  # the actor's, from 1: how far it may stack

    def touch(self, fray: Fray, cause: Cause, unit: Fighter) -> bool:
        save = luck.save(fray, cause, unit, self.save) if self.save else None
        if (save and save.succeeds) or not unit.alive:
            return True
        size = fray.measure(self.size, cause, "size", unit).total
        size = -save.degree if save and self.by_failure else size
        lasts = fray.measure(self.turns, cause, "size", unit) if self.turns else None
        turns = max(1, lasts.total) if lasts else None
        most = fray.of(cause.actor).figure(self.limit, 1) if self.limit else None
        statuses.attach(fray, unit, self.status, cause.actor, max(1, size), turns, most)
        return True

    def worth(self, user: Profile, target: Profile, values: dict[str, int]) -> float:
        if self.status in target.sizes or target.stopped(self.status):
            return 0
        status = user.book.statuses[self.status]
        worth = _WORTH * (3 if status.implies or status.compels else 1) * (0.6 if self.save else 1)
        return worth if status.helps == (target.unit.side == user.unit.side) else -worth


@VOCABULARY.effect("cure")
class Cure(D100Effect):
    status: Statuses = Field(min_length=1)

    def touch(self, fray: Fray, cause: Cause, unit: Fighter) -> bool:
        statuses.cure(fray, unit, self.status)
        return True

    def worth(self, user: Profile, target: Profile, values: dict[str, int]) -> float:
        return 1.5 * _WORTH * sum(bool(target.unit.lasting(key)) for key in self.status)


@VOCABULARY.effect("escape")
class Escape(D100Effect):
    """A check of Strength or Agility, to break every hold."""

    def touch(self, fray: Fray, cause: Cause, unit: Fighter) -> bool:
        profile = fray.of(unit)
        test = luck.Test(unit, profile.chance(profile.best(("str", "agi")), "action"), "check")
        if freed := luck.check(fray, test, None, "saves").succeeds:
            statuses.cure(fray, unit, [one.status for one in statuses.holds_on(fray, unit)])
        return freed

    def worth(self, user: Profile, target: Profile, values: dict[str, int]) -> float:
        return _WORTH * len(target.holders) * (5 if target.defenceless else 1)


@VOCABULARY.effect("choke")
class Choke(D100Effect):
    """For a status's trigger: an Endurance save, which may be failed as often as its bonus."""

    turns: Written = ONE  # of unconsciousness

    def touch(self, fray: Fray, cause: Cause, unit: Fighter) -> bool:
        if not luck.save(fray, cause, unit, ("end",)).succeeds and (one := unit.lasting(cause.key)):
            statuses.amend(unit, one, replace(one, failures=one.failures + 1))
            if one.failures >= fray.of(unit).bonus("end"):
                turns = max(1, fray.measure(self.turns, cause, "size", unit).total)
                statuses.attach(fray, unit, KNOCKED_OUT, turns=turns)
        return True
