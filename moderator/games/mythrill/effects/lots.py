"""Effects that choose other effects by lot."""

from pydantic import Field

from moderator.engine.effects import Effects, Guarded, Percent
from moderator.engine.vocabulary import unmet
from moderator.games.mythrill.clock import Phase
from moderator.games.mythrill.entries import Doer
from moderator.games.mythrill.night import execution
from moderator.games.mythrill.night.effect import NightEffect, does
from moderator.games.mythrill.night.night import Night
from moderator.games.mythrill.state import Unit
from moderator.games.mythrill.vocabulary import VOCABULARY
from moderator.games.mythrill.world import Scope

effect = VOCABULARY.effect


class Option(Guarded):
    chance: Percent
    effects: Effects = ()


@effect("one_of")
class OneOf(NightEffect):
    options: tuple[Option, ...] = Field(min_length=2)

    usual_phase = Phase.NOW
    can_be_delayed = False

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        if options := [option for option in self.options if not unmet(option.when, scope)]:
            chances = [night.luck.odds(scope, o.address(scope.key), o.chance) for o in options]
            option = options[night.luck.spread(chances, self.address(scope.key), scope)]
            night.run(option.effects, scope.onto(unit))


@effect("draw")
class Draw(NightEffect):
    """One of the outcomes that belong to the entry. An event's is public."""

    usual_phase = Phase.NOW
    can_be_delayed = False

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        outcomes = {o.key: o for o in night.book.parts(scope.key, Doer) if o.kind == "outcome"}
        if not outcomes:
            return
        outcome = outcomes[night.luck.lot(list(outcomes), f"{scope.key}/outcome", unit)]
        if scope.origin == "event":
            night.log.publish("drawn", rule=scope.key, result=outcome.key)
        else:
            night.log.tell(unit.seat, "drawn", rule=scope.key, result=outcome.key)
        drawn = scope.onto(unit)
        drawn.rule = outcome
        night.run(outcome.effects, drawn)


@effect("any_event")
class AnyEvent(NightEffect):
    usual_phase = Phase.NOW
    can_be_delayed = False

    def apply(self, night: Night, scope: Scope, unit: Unit) -> None:
        book = night.book
        events = [
            key
            for key, event in book.events.items()
            if not does(event, self.do) and execution.playable(book, event)
        ]
        if events:
            drawn = night.luck.lot(events, scope.key)
            night.log.publish("drawn", rule=scope.key, result=drawn)
            execution.carry_out(night, book.events[drawn], unit)
