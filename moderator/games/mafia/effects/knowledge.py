"""Effects that tell a player something."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import Field, StrictBool

from moderator.games.mafia.deed import Deed
from moderator.games.mafia.state import Unit
from moderator.games.mafia.turn.clock import Stage
from moderator.games.mafia.turn.effect import TurnEffect
from moderator.games.mafia.turn.turn import Turn
from moderator.games.mafia.vocabulary import VOCABULARY
from moderator.games.mafia.world import Scope


class Learning(TurnEffect):
    stage = Stage.INSPECT
    informs = True
    reaches_the_dead = True

    def report(self, turn: Turn, scope: Scope, unit: Unit, kind: str, **found: Any) -> None:
        """The last of `found` is the result."""
        deed, named = scope.deed, unit
        if deed:
            deed.answered = True
            if turn.settings.results_name == "chosen" and self.to.name == "target":
                named = deed.chosen[deed.targets.index(unit)]
        turn.log.tell(scope.me, kind, action=scope.key, seat=named.seat, **found)
        turn.log.step("learns", scope.key, scope.me, unit, result=[*found.values()][-1])


@VOCABULARY.effect("inspect")
class Inspect(Learning):
    """The actor learns a `fact` of the player: "guilt" (whether their side is hostile), "side" or
    "role". With `public`, the thread learns it. With `tells = "target"`, the player learns it of
    the actor."""

    fact: Literal["guilt", "side", "role"] = "guilt"
    public: StrictBool = False
    tells: Literal["actor", "target"] = "actor"

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        if scope.deed:
            scope.deed.answered = True
        if self.tells == "target":
            scope, unit = Scope(turn, unit, scope.me, scope.rule), scope.me
        stat = "role" if self.fact == "role" else "side"
        result = _seeming(turn, scope.between(unit, scope.me), stat) or getattr(unit, stat)
        if self.fact == "guilt":
            result = "guilty" if turn.book.sides[result].hostile else "innocent"
        if self.public:
            turn.log.publish("revealed", seat=unit.seat, fact=self.fact, result=result)
        else:
            self.report(turn, scope, unit, "inspected", fact=self.fact, result=result)


def _seeming(turn: Turn, scope: Scope, stat: str) -> str | None:
    """The last disguise counts, so a framed Godfather seems guilty."""
    for trait, modifier in reversed(turn.kit(scope.me).modifying(stat, scope, scope.key)):
        if modifier.becomes in turn.book.entries and turn.luck.passes(modifier, trait.key, scope):
            turn.worked(scope.me, trait)
            return modifier.becomes
    return None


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
    """The player is sent `text`. With `public`, it is posted in the thread, with their name."""

    text: str = Field(min_length=1)
    public: StrictBool = False

    stage = Stage.INSPECT
    reaches_the_dead = True

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        if self.public:
            turn.log.publish("announced", rule=scope.key, text=self.text, seat=unit.seat)
        else:
            turn.log.tell(unit, "told", rule=scope.key, text=self.text)
        self.trace(turn, scope, unit)
