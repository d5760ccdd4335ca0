"""Mending things, and remaking them."""

from moderator.engine.orders import Illegal
from moderator.games.dungeon import pack
from moderator.games.dungeon.amounts import Amount, Figure
from moderator.games.dungeon.creatures import Creature
from moderator.games.dungeon.effects.base import Effect, Once
from moderator.games.dungeon.items import Item
from moderator.games.dungeon.round import belongings, health
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause, quantity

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
        if not any(one.unit.owner for one in self.recipients(cause)):
            raise Illegal("not_a_golem")

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        most = play.field.units.get(unit.owner, cause.actor).level
        health.heal(play, unit, min(play.roll(self.amount, cause), most), cause.key)
        play.doings(unit).done = True


@VOCABULARY.effect("reroll")
class Reroll(Once):
    """The numbers of the thing named are drawn again, for its whole stack."""

    def happen(self, play: Round, cause: Cause) -> None:
        for thing in cause.wares[:1]:
            _remake(play, cause, thing)


@VOCABULARY.effect("raise_tier")
class RaiseTier(Once):
    """The thing named is made anew at this tier, or at the highest that its kind has."""

    tier: Figure

    def check(self, cause: Cause) -> None:
        self._thing(cause)

    def happen(self, play: Round, cause: Cause) -> None:
        thing = self._thing(cause)
        thing.tier = self._tier(cause, thing)
        if charges := play.book.ware(thing).charges:
            thing.charges = charges.drawn(thing.tier, play.dice, thing.key, "charges")
        _remake(play, cause, thing)

    def _tier(self, cause: Cause, thing: Item) -> int:
        return min(cause.figure(self.tier), cause.delve.book.ware(thing).tiers[1])

    def _thing(self, cause: Cause) -> Item:
        if not cause.wares:
            raise Illegal("needs_a_thing", action=cause.key)
        thing = cause.wares[0]
        ware, tier = cause.delve.book.ware(thing), self._tier(cause, thing)
        alike = not (ware.numbers or ware.charges) and ware.price.at(tier) == ware.price.at(1)
        if thing.tier >= tier or alike:
            raise Illegal("tier_as_high", action=cause.key, ware=thing.key, tier=thing.tier)
        return thing


def _remake(play: Round, cause: Cause, thing: Item) -> None:
    thing.numbers = play.book.numbers(thing.key, thing.tier, play.dice)
    play.refresh(cause.actor)
    play.log.tell(REMAKE, cause.actor, item=thing, tier=thing.tier)
