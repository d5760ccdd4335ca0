"""Effects that tell a player something."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import Field, StrictBool, model_validator

from moderator.games.mafia.deed import Deed
from moderator.games.mafia.state import Unit
from moderator.games.mafia.turn.clock import Stage
from moderator.games.mafia.turn.effect import TurnEffect
from moderator.games.mafia.turn.turn import Turn
from moderator.games.mafia.vocabulary import VOCABULARY
from moderator.games.mafia.world import Scope


class Learning(TurnEffect):
    stage = Stage.INSPECT
    reaches_the_dead = True

    @property
    def informs(self) -> bool:
        return True

    def report(self, turn: Turn, scope: Scope, unit: Unit, kind: str, **found: Any) -> None:
        """The last of `found` is the result."""
        if scope.deed:
            scope.deed.answered = True
        named = _as_named(turn, scope.deed, unit) if self.to.name == "target" else unit
        turn.log.tell(scope.me, kind, action=scope.key, seat=named.seat, **found)
        turn.log.step("learns", scope.key, scope.me, unit, result=[*found.values()][-1])


def _as_named(turn: Turn, deed: Deed | None, unit: Unit) -> Unit:
    """Whom a result calls a target, which need not tell that the action was moved."""
    if deed and turn.settings.results_name == "chosen":
        return deed.chosen[deed.targets.index(unit)]
    return unit


@VOCABULARY.effect("inspect")
class Inspect(Learning):
    """The actor learns a `fact` of the player: "guilt" (whether their side is hostile), "side" or
    "role". With `public`, the thread learns it. With `tells = "target"`, the player learns it of
    the actor. For guilt, `result` may be "reversed", or always "guilty" or "innocent"."""

    fact: Literal["guilt", "side", "role"] = "guilt"
    public: StrictBool = False
    tells: Literal["actor", "target"] = "actor"
    result: Literal["true", "reversed", "guilty", "innocent"] = "true"

    @model_validator(mode="after")
    def _bends_only_guilt(self) -> "Inspect":
        if self.result != "true" and self.fact != "guilt":
            raise ValueError('`result` goes with fact = "guilt"')
        return self

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        if scope.deed:
            scope.deed.answered = True
        if self.tells == "target":
            scope, unit = Scope(turn, unit, scope.me, scope.rule), scope.me
        stat = "role" if self.fact == "role" else "side"
        result = turn.disguise(scope.between(unit, scope.me), stat) or getattr(unit, stat)
        if self.fact == "guilt":
            hostile = turn.book.sides[result].hostile != (self.result == "reversed")
            result = "guilty" if hostile else "innocent"
            result = self.result if self.result in ("guilty", "innocent") else result
        if self.public:
            turn.log.publish("revealed", seat=unit.seat, fact=self.fact, result=result)
        else:
            self.report(turn, scope, unit, "inspected", fact=self.fact, result=result)


@VOCABULARY.effect("track")
class Track(Learning):
    """The actor learns whom the player visits tonight."""

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        deeds = _seen(turn, turn.traffic.visited.get(unit, ()), scope.me)
        seats = {target.seat for deed in deeds for target in deed.targets}
        self.report(
            turn, scope, unit, "tracked", visited=sorted(seats, key=turn.places.__getitem__)
        )


@VOCABULARY.effect("watch")
class Watch(Learning):
    """The actor learns who else visits the player tonight."""

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        others = (d for d in turn.traffic.visitors.get(unit, ()) if d.actor is not scope.me)
        seats = {deed.actor.seat for deed in _seen(turn, others, scope.me)}
        in_order = sorted(seats, key=turn.places.__getitem__)
        self.report(turn, scope, unit, "watched", visitors=in_order)


def _seen(turn: Turn, deeds: Iterable[Deed], onlooker: Unit) -> list[Deed]:
    return [
        deed
        for deed in deeds
        if not turn.stopped(Scope(turn, deed.actor, onlooker, deed.action, deed), "sighting")
    ]


@VOCABULARY.effect("tell")
class Tell(TurnEffect):
    """The player is sent `text`, in which {actor} and {target} stand for those two. With `public`,
    it is posted in the thread, and {player} stands for the player."""

    text: str = Field(min_length=1)
    public: StrictBool = False

    stage = Stage.INSPECT
    reaches_the_dead = True

    @property
    def informs(self) -> bool:
        return self.to.name == "self"

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        deed, target = scope.deed, scope.other
        if deed and unit is scope.me:
            deed.answered = True
            target = _as_named(turn, deed, target) if target in deed.reached and target else target
        # An event holds no more than its reader is to know.
        named = {"actor": scope.me, "target": target}
        seats = {
            key: one.seat if one and f"{{{key}}}" in self.text else None
            for key, one in named.items()
        }
        if self.public:
            seat = unit.seat if "{player}" in self.text else None
            turn.log.publish("announced", rule=scope.key, text=self.text, seat=seat, **seats)
        else:
            turn.log.tell(unit, "told", rule=scope.key, text=self.text, **seats)
        self.trace(turn, scope, unit)
