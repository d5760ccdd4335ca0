"""What a turn needs to know of an effect. The effects themselves are in ../effects/."""

from typing import TYPE_CHECKING, ClassVar, NamedTuple, cast

from pydantic import PositiveInt

from moderator.engine.effects import Effect
from moderator.games.mafia.book import Book
from moderator.games.mafia.entries import Action
from moderator.games.mafia.state import Unit
from moderator.games.mafia.turn.clock import Stage
from moderator.games.mafia.world import Scope

if TYPE_CHECKING:
    from moderator.games.mafia.turn.turn import Turn


class Sway(NamedTuple):
    """Which actions an effect may change, by its falling on a player."""

    theirs: bool = False
    aimed_at_them: bool = False


class TurnEffect(Effect):
    pick: PositiveInt | None = None  # the dice choose this many of those on whom it would fall

    stage: ClassVar[Stage] = Stage.OTHER
    sway: ClassVar[Sway | None] = None
    reaches_the_dead: ClassVar[bool] = False
    meets_its_own_vetoes: ClassVar[bool] = False

    def apply(self, turn: "Turn", scope: Scope, unit: Unit) -> None:
        raise NotImplementedError

    @property
    def informs(self) -> bool:
        """Its actor awaits a result, and so is told if there is none."""
        return False

    def sways(self, book: Book) -> Sway | None:
        return self.sway

    def is_contested(self, turn: "Turn", unit: Unit) -> bool:
        """Whether it matters which of several at once falls first on this player."""
        return False

    def trace(self, turn: "Turn", scope: Scope, unit: Unit, detail: str | None = None) -> None:
        turn.log.step("effect", scope.key, scope.me, unit, do=self.do, detail=detail)


def effects_of(action: Action) -> tuple[TurnEffect, ...]:
    return cast("tuple[TurnEffect, ...]", action.effects)
