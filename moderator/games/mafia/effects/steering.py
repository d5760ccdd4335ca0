"""Effects that change other actions, and so land before them."""

from typing import Annotated, Literal

from pydantic import NonNegativeInt, PositiveInt

from moderator.engine.vocabulary import word
from moderator.games.mafia.book import Book
from moderator.games.mafia.state import Unit, Worn
from moderator.games.mafia.turn import traffic
from moderator.games.mafia.turn.clock import Stage
from moderator.games.mafia.turn.effect import Sway, TurnEffect
from moderator.games.mafia.turn.turn import Turn
from moderator.games.mafia.vocabulary import VOCABULARY
from moderator.games.mafia.world import Scope

_STOPS_AN_ACTION = ("action", "block", "redirect", "swap", "hide", "attach")


@VOCABULARY.effect("block")
class Block(TurnEffect):
    """The player's actions fail tonight, and they visit nobody. Passive traits still work."""

    sway = Sway(theirs=True)

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        turn.traffic.blocked.setdefault(unit, scope.key)
        self.trace(turn, scope, unit)


@VOCABULARY.effect("redirect")
class Redirect(TurnEffect):
    """The player's actions go to the action's second target. Where it has none, to the actor."""

    sway = Sway(theirs=True)

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        second = scope.deed.second if scope.deed else None
        turn.traffic.detours.setdefault(unit, {})[second or scope.me] = scope.key
        self.trace(turn, scope, unit)


@VOCABULARY.effect("swap")
class Swap(TurnEffect):
    """Actions aimed at either of two targets land on the other. With one, the actor is second."""

    sway = Sway(aimed_at_them=True)

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        deed = scope.deed
        pair = deed.reached if deed and deed.action.targets > 1 else [unit, scope.me]
        if len(set(pair)) != 2 or unit is not pair[0]:
            return
        if turn.stopped(scope.between(pair[1], scope.me), self.do):
            return
        for one in pair:
            turn.traffic.swaps.setdefault(one, []).append(traffic.Swap(scope.me, *pair))
            self.trace(turn, scope, one)


@VOCABULARY.effect("hide")
class Hide(TurnEffect):
    """Every action that another aims at the player fails tonight."""

    sway = Sway(aimed_at_them=True)

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        turn.traffic.hidden.add(unit)
        self.trace(turn, scope, unit)


@VOCABULARY.effect("attach")
class Attach(TurnEffect):
    """The player holds `status` for `turns` (1, or "all"), after `wait` turns (0).

    Days and nights each count, this one included: from a night, `wait = 1` is the coming day.
    """

    status: Annotated[str, word("status")]
    turns: PositiveInt | Literal["all"] = 1
    wait: NonNegativeInt = 0

    def sways(self, book: Book) -> Sway | None:
        kit = book.kit((self.status,))
        sway = Sway(
            bool(kit.piercing) or "acting" in kit.vetoes or "visit" in kit.triggers,
            "visited" in kit.triggers or any(thing in kit.vetoes for thing in _STOPS_AN_ACTION),
        )
        return sway if any(sway) and not self.wait else None

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        first = turn.state.turn + self.wait
        last = None if self.turns == "all" else first + self.turns - 1
        unit.wear(Worn(self.status, first, last, scope.me.seat), turn.book.held[self.status])
        turn.refit(unit)
        self.trace(turn, scope, unit, self.status)


@VOCABULARY.effect("detach")
class Detach(TurnEffect):
    """The player loses `status`, even one that was attached tonight or has yet to start."""

    status: Annotated[str, word("status")]

    stage = Stage.PROTECT

    def apply(self, turn: Turn, scope: Scope, unit: Unit) -> None:
        unit.statuses = tuple(worn for worn in unit.statuses if worn.key != self.status)
        turn.refit(unit)
        self.trace(turn, scope, unit, self.status)
