"""What spells, items, hearts and triggers are made of."""

from typing import TYPE_CHECKING, Annotated, ClassVar

from pydantic import AfterValidator, BeforeValidator

from moderator.engine.effects import Effect
from moderator.games.siege.book import Book
from moderator.games.siege.entries import StatusKey
from moderator.games.siege.state import Fighter, Lasting
from moderator.games.siege.vocabulary import VOCABULARY, Cause
from moderator.tactics.position import Count

if TYPE_CHECKING:
    from moderator.games.siege.battle import Battle

KILL_WORTH = 6
"""What a kill is worth to whoever weighs a deed, in HP beyond those that it takes."""

_STATUS_WORTH = 3


def _rising(span: tuple[int, int]) -> tuple[int, int]:
    if span[0] > span[1]:
        raise ValueError("give the least first, and then the most")
    return span


Span = Annotated[
    tuple[Count, Count],
    BeforeValidator(lambda given: given if isinstance(given, list | tuple) else (given, given)),
    AfterValidator(_rising),
]
"""A number, or the least and the most."""


class SiegeEffect(Effect):
    on_squares: ClassVar[bool] = False

    def touch(self, battle: "Battle", cause: Cause, unit: Fighter) -> None:
        """What it does to each recipient."""

    def sweep(self, battle: "Battle", cause: Cause) -> None:
        """What it does instead, if it is `on_squares`."""

    def worth(self, book: Book, unit: Fighter) -> float:
        """Roughly, in HP: for monsters and made-up players, to choose a deed by."""
        return 0


class Measured(SiegeEffect):
    amount: Span


@VOCABULARY.effect("harm")
class Harm(Measured):
    def touch(self, battle: "Battle", cause: Cause, unit: Fighter) -> None:
        rolled = battle.roll(self.amount, "damage", cause.actor, unit.id)
        damage = battle.book.modified(unit, "damage_taken", rolled, cause.element)
        unit.hp = max(0, unit.hp - damage)
        battle.log.tell("harm", unit, by=cause.key, damage=damage, hp=unit.hp)
        if damage:
            battle.wounded(unit, cause.credit)

    def worth(self, book: Book, unit: Fighter) -> float:
        usual = sum(self.amount) / 2
        return unit.hp + KILL_WORTH if usual >= unit.hp else usual


@VOCABULARY.effect("heal")
class Heal(Measured):
    def touch(self, battle: "Battle", cause: Cause, unit: Fighter) -> None:
        rolled = battle.roll(self.amount, "healing", cause.actor, unit.id)
        if gain := min(rolled, unit.max_hp - unit.hp):
            unit.hp += gain
            battle.log.tell("heal", unit, by=cause.key, amount=gain, hp=unit.hp)

    def worth(self, book: Book, unit: Fighter) -> float:
        lost = unit.max_hp - unit.hp
        return min(sum(self.amount) / 2, lost) * 1.5 * lost / unit.max_hp


@VOCABULARY.effect("refresh")
class Refresh(Measured):
    def touch(self, battle: "Battle", cause: Cause, unit: Fighter) -> None:
        rolled = battle.roll(self.amount, "healing", cause.actor, unit.id)
        if gain := min(rolled, unit.max_mp - unit.mp):
            unit.mp += gain
            battle.log.tell("refresh", unit, by=cause.key, amount=gain)

    def worth(self, book: Book, unit: Fighter) -> float:
        lost = unit.max_mp - unit.mp
        return self.amount[0] * lost / unit.max_mp if lost >= self.amount[0] > 0 else 0


@VOCABULARY.effect("attach")
class Attach(SiegeEffect):
    status: StatusKey

    def touch(self, battle: "Battle", cause: Cause, unit: Fighter) -> None:
        if battle.book.veto(unit, self.status):
            battle.log.tell("immune", unit, status=self.status)
            return
        status = battle.book.statuses[self.status]
        until = battle.field.round + status.rounds
        kept = [one for one in unit.statuses if status.stacks or one.status != self.status]
        unit.statuses = (
            *kept,
            Lasting(self.status, until, cause.credit.id if cause.credit else ""),
        )
        battle.log.tell("status", unit, status=self.status, until=until)

    def worth(self, book: Book, unit: Fighter) -> float:
        useless = unit.is_villager or unit.has(self.status) or book.veto(unit, self.status)
        return 0 if useless else _STATUS_WORTH


@VOCABULARY.effect("cure")
class Cure(SiegeEffect):
    status: StatusKey

    def touch(self, battle: "Battle", cause: Cause, unit: Fighter) -> None:
        if unit.has(self.status):
            unit.statuses = tuple(one for one in unit.statuses if one.status != self.status)
            battle.log.tell("status_over", unit, status=self.status)

    def worth(self, book: Book, unit: Fighter) -> float:
        return 2 * _STATUS_WORTH * unit.has(self.status)


@VOCABULARY.effect("burn")
class Burn(SiegeEffect):
    on_squares = True

    def sweep(self, battle: "Battle", cause: Cause) -> None:
        field = battle.field
        ashes = {
            at: into for at in cause.squares if (into := battle.book.tile(field.ground[at]).burns)
        }
        for square, terrain in ashes.items():
            field.change(square, terrain)
        battle.log.tell_of_squares("burnt", list(ashes))
