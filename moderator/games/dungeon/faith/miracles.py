"""The effects and conditions of which miracles and the rules of piety are made."""

from pydantic import StrictBool

from moderator.engine.orders import Illegal
from moderator.games.dungeon import pack
from moderator.games.dungeon.amounts import Amount
from moderator.games.dungeon.creatures import MONSTERS, Creature
from moderator.games.dungeon.effects.base import Once
from moderator.games.dungeon.effects.treasures.grouping import Group
from moderator.games.dungeon.entries.base import StatusKey, Words
from moderator.games.dungeon.faith import covenant
from moderator.games.dungeon.round import belongings, growth
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Cause
from moderator.tactics.position import Count

INVOCATION = event("invocation", "piety")
ANOINTED = event("anointed", "item", "entry")


@VOCABULARY.effect("invoke")
class Invoke(Group):
    """By a chance equal to the actor's piety, that falls by the `cost` and the `effects` follow."""

    cost: Count

    def check(self, cause: Cause) -> None:
        actor = cause.actor
        if not covenant.bound_relic(cause.delve.book, actor):
            raise Illegal("relic_not_carried", action=cause.key)
        if actor.faith.piety < self.cost:
            facts = {"action": cause.key, "cost": self.cost, "have": actor.faith.piety}
            raise Illegal("too_little_piety", **facts)
        super().check(cause)

    def apply(self, play: Round, cause: Cause) -> None:
        actor, piety = cause.actor, cause.actor.faith.piety
        heard = play.dice.chance(piety, "invocation", actor.id)
        play.log.tell(INVOCATION, actor, piety=piety, variant="heard" if heard else "")
        if heard:
            covenant.change_piety(play, actor, -self.cost, cause.key)
            play.apply(self.effects, cause)


@VOCABULARY.effect("piety")
class Piety(Once):
    """The actor's, gained or with a negative amount lost."""

    amount: Amount
    per: StatusKey | None = None  # for each point of the magnitude that it has
    once_each: StrictBool = False  # never twice on account of the same other party

    def happen(self, play: Round, cause: Cause) -> None:
        actor = cause.actor
        if self.once_each and cause.other:
            mark = f"{cause.key} {actor.id}"
            if mark in cause.other.marks:
                return
            cause.other.marks[mark] = 1
        times = actor.power(self.per) if self.per else 1
        covenant.change_piety(play, actor, play.roll(self.amount, cause) * times, cause.key)


@VOCABULARY.effect("anoint")
class Anoint(Once):
    """The melee weapon that the order names becomes the actor's relic. The old one is destroyed."""

    but: Words = ()  # tags of weapons that will not do

    def check(self, cause: Cause) -> None:
        book, weapon = cause.delve.book, cause.wares[0]
        unfit = pack.tagged(book, [weapon], *self.but) or covenant.deity_of(book, weapon)
        if unfit or pack.slot(book, weapon) != "melee":
            raise Illegal("not_a_plain_weapon", action=weapon.key)

    def happen(self, play: Round, cause: Cause) -> None:
        actor, weapon = cause.actor, cause.wares[0]
        old = covenant.bound_relic(play.book, actor)
        weapon.marks |= {covenant.MARKED: actor.faith.deity, covenant.BOUND: actor.id}
        play.log.tell(ANOINTED, actor, item=weapon, entry=actor.faith.deity)
        if old:
            belongings.destroy(play, actor, old)


@VOCABULARY.selector
def party(cause: Cause) -> list[Creature]:
    """All on the actor's side, wherever they are."""
    return cause.delve.field.living(cause.actor.side)


@VOCABULARY.condition()
def in_favor(cause: Cause) -> bool:
    """Its piety is not below 0, and it has its relic."""
    unit = cause.unit
    return unit.faith.piety >= 0 and covenant.bound_relic(cause.delve.book, unit) is not None


@VOCABULARY.condition()
def has_attacked(cause: Cause) -> bool:
    """In this round."""
    return cause.delve.doings(cause.unit).attacked


@VOCABULARY.condition()
def shared_the_kill(cause: Cause) -> bool:
    """It killed the other party, or wounded it in this round."""
    delve, actor = cause.delve, cause.actor
    if not (isinstance(delve, Round) and cause.other):
        return False
    return cause.credit is actor or actor.id in delve.wounders.get(cause.other.id, ())


@VOCABULARY.condition()
def other_unworthy(cause: Cause) -> bool:
    """An enemy whose death has earned the actor no XP, or would earn none."""
    other = cause.other
    if other is None or other.side != MONSTERS:
        return False
    return not (growth.worth(other, cause.actor) if other.alive else cause.amount)


@VOCABULARY.condition()
def poisoned(cause: Cause) -> bool:
    """The attack is made with a poisoned weapon."""
    return bool(cause.blow and cause.blow.poisoned)
