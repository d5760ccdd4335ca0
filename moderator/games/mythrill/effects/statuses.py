"""Statuses, and the moments that they answer."""

from typing import Annotated

from pydantic import PositiveInt, field_validator

from moderator.engine.effects import Effects
from moderator.engine.vocabulary import Selector, Whom, word
from moderator.games.mythrill.book import Book
from moderator.games.mythrill.clock import Phase
from moderator.games.mythrill.night.effect import NightEffect
from moderator.games.mythrill.night.night import Night
from moderator.games.mythrill.state import Unit, Worn
from moderator.games.mythrill.vocabulary import VOCABULARY
from moderator.games.mythrill.world import Scope

effect = VOCABULARY.effect


@effect("attach")
class Attach(NightEffect):
    status: Annotated[str, word("status")] | None = None  # by default, the entry's own
    turns: PositiveInt | None = None
    about: Whom | None = None  # whom the status points at
    then: Effects = ()

    @field_validator("about")
    @classmethod
    def _is_known_at_once(cls, about: Selector) -> Selector:
        if "visitor" in about.name:
            raise ValueError("a status cannot be about visitors, who may have yet to come")
        return about

    def harms(self, book: Book) -> bool:
        return self.status in book.statuses and book.statuses[self.status].harmful

    def timing(self, book: Book) -> Phase:
        if self.phase is not None:
            return self.phase
        return Phase.AFFLICT if self.harms(book) else Phase.STANCE

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        status = night.book.statuses.get(self.status or scope.key)
        bearer = scope.between(unit, scope.source)
        if status is None or night.stopped(bearer, status.key):
            return
        about = [one.seat for one in self.about.select(scope)] if self.about else [None]
        if not about:
            return
        wait = int(night.reckon(bearer, "wait", status.wait, status.key))
        turns = int(night.reckon(bearer, "turns", self.turns or status.turns, status.key))
        source = scope.source.seat if scope.source else None
        night.dress(unit, [*unit.statuses, Worn(status.key, wait, turns, source, about[0])])
        night.log.step("attaches", scope.key, scope.source, unit, status=status.key, wait=wait)
        night.fire("attached", bearer, only=status.key)
        night.run(self.then, scope.onto(unit))


@effect("signal")
class Signal(NightEffect):
    moment: Annotated[str, word("moment")]

    usual_phase = Phase.STANCE

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        night.fire(self.moment, Scope(night, unit))
