"""Mending things, and remaking them."""

from moderator.engine.orders import Illegal
from moderator.engine.vocabulary import unmet
from moderator.games.dungeon import pack
from moderator.games.dungeon.amounts import Amount, Figure
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.effects.base import Effect, Once
from moderator.games.dungeon.entries.wares import Ware
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round import belongings, health
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause, quantity
from moderator.tactics.orders.aiming import label

REPAIR = event("repair", "item", "face", "bonus", "total", "against", "passed")
REMAKE = event("remake", "item", "tier")


@quantity
def its_price(cause: Cause) -> int:
    """Of the thing that the order names."""
    return cause.delve.book.price(cause.wares[0]) if cause.wares else 0


@VOCABULARY.effect("repair")
class Repair(Once):
    """The broken thing named, or else the first, on a d10 and `bonus`. A 1 breaks the item."""

    bonus: Amount
    against: Figure

    def check(self, cause: Cause) -> None:
        if not unmet(self.when, cause):
            _broken(cause)

    def happen(self, play: Round, cause: Cause) -> None:
        unit, thing = cause.actor, _broken(cause)
        bonus, against = (
            play.roll(self.bonus, cause),
            cause.but(wares=(thing,)).figure(self.against),
        )
        face = play.d10(unit, "check")
        passed = face + bonus >= against
        roll = {"face": face, "bonus": bonus, "total": face + bonus, "against": against}
        variant = "passed" if passed else "failed"
        play.log.tell(REPAIR, unit, item=thing, passed=passed, variant=variant, **roll)
        thing.broken = not passed
        play.refresh(unit)
        if face == 1 and cause.item:
            belongings.shatter(play, unit, cause.item)


def _broken(cause: Cause) -> Item:
    named = [item.key for item in cause.wares]
    carried = pack.everything(cause.actor.items)
    alike = [item for item in carried if item.key in named or not named]
    if thing := next((item for item in (*cause.wares, *alike) if item.broken), None):
        return thing
    raise Illegal("nothing_broken")


@VOCABULARY.effect("overhaul")
class Overhaul(Effect):
    """A familiar regains HP, but no more than its owner's level, and loses its turn."""

    amount: Amount

    def check(self, cause: Cause) -> None:
        if cause.other and not any(one.unit.owner for one in self.recipients(cause)):
            raise Illegal("not_a_golem")
        if cause.other and cause.delve.doings(cause.other).done:
            raise Illegal("has_moved", unit=label(cause.other))

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        most = play.field.units.get(unit.owner, cause.actor).level
        health.heal(play, unit, min(play.roll(self.amount, cause), most), cause.key)
        play.doings(unit).done = True


@VOCABULARY.effect("remake")
class Remake(Once):
    """The figures of the thing named are drawn again, for its whole stack.

    With a `tier`, it is first raised to that, or to the highest that its kind has.
    """

    tier: Figure | None = None

    def check(self, cause: Cause) -> None:
        if not cause.wares:
            raise Illegal("needs_a_thing", action=cause.key)
        thing = cause.wares[0]
        ware, tier = cause.delve.book.ware(thing), self._tier(cause, thing)
        by_lot = any(least < most for least, most in _figures(ware, tier))
        if self.tier is None and not by_lot:
            raise Illegal("nothing_to_reroll", action=cause.key, ware=thing.key)
        if self.tier and not (tier > thing.tier and (by_lot or ware.found_at(tier) > thing.tier)):
            raise Illegal("tier_as_high", action=cause.key, ware=thing.key, tier=thing.tier)

    def happen(self, play: Round, cause: Cause) -> None:
        for thing in cause.wares[:1]:
            ware, tier = play.book.ware(thing), self._tier(cause, thing)
            made = play.book.item(thing.key, tier, play.dice)
            for name, spans in ware.numbers.items():  # it keeps what a distiller has added
                made.numbers[name] += max(0, thing.numbers.get(name, 0) - spans.at(thing.tier)[1])
            thing.numbers, thing.charges = made.numbers, made.charges
            thing.tier = tier
            play.refresh(cause.actor)
            play.log.tell(REMAKE, cause.actor, item=thing, tier=thing.tier)

    def _tier(self, cause: Cause, thing: Item) -> int:
        highest = cause.delve.book.ware(thing).tiers[1]
        return min(cause.figure(self.tier), highest) if self.tier else thing.tier


def _figures(ware: Ware, tier: int) -> list[tuple[int, int]]:
    return [spans.at(tier) for spans in (*ware.numbers.values(), ware.charges) if spans]
