"""What the night needs to know of an effect. The effects themselves are in ../effects/."""

from typing import TYPE_CHECKING, ClassVar, cast

from moderator.engine.effects import Effect
from moderator.games.mythrill.book import Book
from moderator.games.mythrill.clock import Phase, PhaseName
from moderator.games.mythrill.entries import Cycle, Entry
from moderator.games.mythrill.state import Blow, Unit
from moderator.games.mythrill.world import Scope

if TYPE_CHECKING:
    from moderator.games.mythrill.night.night import Night


class NightEffect(Effect):
    cycle: Cycle | None = None  # it waits for this one
    phase: PhaseName | None = None

    usual_phase: ClassVar[Phase] = Phase.AFFLICT
    harmful: ClassVar[bool] = False
    reaches_the_dead: ClassVar[bool] = False
    can_be_delayed: ClassVar[bool] = True
    rolls_its_own_chance: ClassVar[bool] = False

    def apply(self, night: "Night", scope: Scope, unit: Unit) -> None:
        raise NotImplementedError

    def blow(self, night: "Night", scope: Scope, unit: Unit) -> Blow | None:
        """What the sender puts into it, if it is a hit."""
        return None

    def timing(self, book: Book) -> Phase:
        return self.usual_phase if self.phase is None else self.phase

    def harms(self, book: Book) -> bool:
        return self.harmful


def effects_of(entry: Entry) -> tuple[NightEffect, ...]:
    """All of them, however deeply nested."""
    return cast(tuple[NightEffect, ...], entry.all_effects)


def harms(book: Book, entry: Entry) -> bool:
    return any(effect.harms(book) for effect in effects_of(entry))


def does(entry: Entry, *verbs: str) -> bool:
    return not entry.verbs.isdisjoint(verbs)
