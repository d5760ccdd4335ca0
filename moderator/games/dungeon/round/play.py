"""A round while it is played: its dice, its log, and the triggers that things set off."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, cast

from moderator.engine import effects
from moderator.engine.dice import Dice
from moderator.engine.vocabulary import unmet
from moderator.games.dungeon import pack
from moderator.games.dungeon.amounts import Sum
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.creatures import PARTY, Creature
from moderator.games.dungeon.delve import Delve
from moderator.games.dungeon.entries.base import Entry, Held, Lucky, Trigger
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round.chronicle import Chronicle, event
from moderator.games.dungeon.round.schedule import Schedule
from moderator.games.dungeon.site import Site
from moderator.games.dungeon.vocabulary import HOOKS, Cause, Source
from moderator.grid.board import Square, reading_order

if TYPE_CHECKING:
    from moderator.games.dungeon.effects.base import Effect

LUCKY = event("lucky")

D10 = 10

RULES = Source(Held(key="", name=""))
"""The source of what the rules themselves do."""

_DEEPEST = 12  # triggers within triggers, which a host's data could otherwise chain for ever


class Round(Delve):
    """It alters the site and the storage that it is given."""

    def __init__(
        self, book: Book, site: Site, dice: Dice, storage: list[Item] | None = None
    ) -> None:
        super().__init__(book, site, storage)
        self.dice = dice
        self.log = Chronicle(site.field, self.notice)
        self.schedule = Schedule()
        self.fog = site.field.fogs.get(PARTY)  # as it lay when orders were given
        self.left: list[Creature] = []  # by the portal
        self.wounders: dict[str, list[str]] = {}  # of each unit, in this round
        self._running: list[tuple[str, int]] = []  # triggers, which must not set themselves off
        self._fired: set[tuple[str, int]] = set()

    def roll(self, amount: Sum, cause: Cause, purpose: str = "amount") -> int:
        whom = cause.unit.id
        return amount.total(
            cause.number, lambda sides: self.dice.roll(sides, purpose, cause.actor.id, whom)
        )

    def d10(self, unit: Creature, purpose: str, target: str = "") -> int:
        """One that the unit wants high, and so may be lucky with."""
        face = self.dice.roll(D10, purpose, unit.id, target)
        if face == 1 and self.dice.chance(self.stat(unit, "luck"), "luck", unit.id):
            against = self.field.units.get(target, unit)
            (self.log.tell if self.log.seen(against) else self.log.trace)(LUCKY, unit)
            return self.dice.roll(D10, purpose, unit.id, target)
        return face

    def comes_off(self, piece: Lucky, cause: Cause) -> bool:
        if piece.chance is None:
            return True
        whom = cause.other if cause.unit is cause.actor and cause.other else cause.unit
        return self.dice.chance(cause.figure(piece.chance), "chance", cause.actor.id, whom.id)

    def apply(self, pieces: Sequence[effects.Effect], cause: Cause) -> None:
        for effect in cast("Sequence[Effect]", pieces):
            effect.apply(self, cause)

    def set_off(
        self, moment: str, bearer: Creature, other: Creature | None = None, **facts: Any
    ) -> None:
        """See `MOMENTS`. `facts` are fields of a `Cause`."""
        for hook in HOOKS.get(moment, ()):
            hook(self, self._moment(moment, RULES, bearer, other, facts))
        for source in self.sources(bearer):
            if moment in source.entry.kit.triggers and self._in_force(source, bearer):
                self.trigger(moment, source, bearer, other, **facts)

    def broadcast(self, moment: str, other: Creature | None = None, **facts: Any) -> None:
        """To every living character."""
        for character in self.site.characters:
            self.set_off(moment, character, other, **facts)

    def trigger(
        self,
        moment: str,
        source: Source,
        bearer: Creature,
        other: Creature | None = None,
        **facts: Any,
    ) -> None:
        """Of one source alone."""
        for _, piece, when in source.entry.kit.triggers.get(moment, ()):
            trigger, running = cast(Trigger, piece), (bearer.id, id(piece))
            cause = self._moment(moment, source, bearer, other, facts)
            spent = running in self._running or (trigger.once and running in self._fired)
            if spent or len(self._running) >= _DEEPEST or unmet(when, cause):
                continue
            self._fired.add(running)
            if self.comes_off(trigger, cause):
                self._running.append(running)
                self.apply(trigger.effects, cause)
                self._running.pop()

    def _in_force(self, source: Source, bearer: Creature) -> bool:
        """An earlier trigger of the same moment may have ended it."""
        if source.lasting:
            return any(one is source.lasting for one in bearer.statuses)
        return not source.item or (not source.item.broken and self.can_work(bearer, source.item))

    def _moment(
        self,
        moment: str,
        source: Source,
        bearer: Creature,
        other: Creature | None,
        facts: dict[str, Any],
    ) -> Cause:
        usual = {"targets": (other,) if other else (), "square": (other or bearer).square}
        return self.cause(source, bearer, other=other, moment=moment, **(usual | facts))

    def stand_in(self, entry: Entry, square: Square, owner: str = "") -> Creature:
        """The actor of a trap or a zone. It is on no square, and on its owner's side if on any."""
        master = self.field.units.get(owner)
        side = master.side if master else PARTY if owner else ""
        return Creature(
            id=entry.key, kind=entry.key, side=side, square=square, hp=1, max_hp=1, owner=owner
        )

    def responsible(self, unit: Creature | None) -> Creature | None:
        """Whoever laid it, for a stand-in; anyone else answers for themselves."""
        if unit is None or unit.id in self.field.units:
            return unit
        return self.field.units.get(unit.owner)

    def look(self, passed: Iterable[Square] = ()) -> None:
        """Bring the fog up to date. What is seen from squares `passed` is mapped too."""
        self.field.look({PARTY: passed})
        strangers = [one for one in self.field.living() if one.kind and not one.number]
        for unit in sorted(filter(self.log.seen, strangers), key=lambda u: reading_order(u.square)):
            self.notice(unit)
        self.site.vanished = [one for one in self.site.vanished if not self.log.seen(one.square)]
        for square in list(filter(self.log.seen, self.site.unnoticed)):
            for item in self.site.unnoticed.pop(square):
                pack.pile(self.book, self.site.floor.setdefault(square, []), item)

    def notice(self, unit: Creature) -> None:
        """A creature is numbered on first sight, or its number would tell how many are hidden.

        None is used again, or an order aimed at one that is gone would find another.
        """
        if unit.kind and not unit.number and self.field.units.get(unit.id) is unit:
            taken = (one.number for one in self.field.units.values())
            unit.number = self.site.numbered = max(self.site.numbered, *taken) + 1
            self.schedule.renumber(unit)
