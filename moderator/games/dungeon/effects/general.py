"""The effects of which most entries are made."""

from typing import Literal

from pydantic import Field, StrictBool

from moderator.engine.effects import Effects
from moderator.games.dungeon.amounts import Amount, Figure
from moderator.games.dungeon.creatures import Creature, Lasting
from moderator.games.dungeon.effects.base import Effect, Once
from moderator.games.dungeon.entries.base import Stat, StatusKey, ZoneKey
from moderator.games.dungeon.round import (
    attacks,
    barriers,
    belongings,
    health,
    statuses,
    zones,
)
from moderator.games.dungeon.round.chronicle import event
from moderator.games.dungeon.round.play import Round
from moderator.games.dungeon.vocabulary import VOCABULARY, Blow, BlowKind, Cause
from moderator.tactics.position import Count

SAVE = event("save", "stat", "face", "bonus", "total", "against", "passed")


@VOCABULARY.effect("attack")
class Attack(Effect):
    """A d10 and `bonus` against each, by all the rules of attacks."""

    bonus: Amount = Field(0, validate_default=True)
    kind: BlowKind = "special"
    xp: StrictBool = True
    evadable: StrictBool = True  # as a shot that fills a whole row is not

    def apply(self, play: Round, cause: Cause) -> None:
        if cause.blow and cause.blow.extra:
            return
        blows = [
            self._blow(play, one)
            for one in self.recipients(self.spread(cause))
            if play.comes_off(self, one)
        ]
        attacks.volley(play, blows)

    def _blow(self, play: Round, cause: Cause) -> Blow:
        bonus, extra = play.roll(self.bonus, cause), bool(cause.moment)
        actor, unit = cause.actor, cause.unit
        blow = Blow(actor, unit, self.kind, bonus, cause.item, cause.key, extra)
        blow.xp, blow.evadable = self.xp, self.evadable
        return blow


@VOCABULARY.effect("damage")
class Damage(Effect):
    """Rolled once for all, and less each one's Armor."""

    amount: Amount
    batters: StrictBool = False  # rubble and the like on its squares, too

    def apply(self, play: Round, cause: Cause) -> None:
        cause = self.spread(cause)
        total = play.roll(self.amount, cause)
        for one in self.recipients(cause):
            sheltered = play.stopped(one.unit, "special_attacks", cause.actor)
            if not sheltered and play.comes_off(self, one):
                attacks.damage(play, one.unit, total, cause.key, cause.actor)
        for square in cause.squares if self.batters else ():
            barriers.batter(play, None, square, total)


@VOCABULARY.effect("harm")
class Harm(Effect):
    """A loss of HP, whatever the Armor."""

    amount: Amount

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        lasting = cause.source.lasting
        own = unit is cause.actor
        culprit = play.field.units.get(lasting.source) if lasting and own else cause.actor
        health.hurt(play, unit, play.roll(self.amount, cause), cause.key, culprit)


@VOCABULARY.effect("heal")
class Heal(Effect):
    amount: Amount

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        health.heal(play, unit, play.roll(self.amount, cause), cause.key)


@VOCABULARY.effect("mana")
class Mana(Effect):
    """MP gained, or with a negative amount lost."""

    amount: Amount

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        health.change_mp(play, unit, play.roll(self.amount, cause), cause.key)


@VOCABULARY.effect("corrupt")
class Corrupt(Effect):
    """With a negative amount, it cleanses."""

    amount: Amount

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        if unit.is_player:
            health.corrupt(play, unit, play.roll(self.amount, cause), cause.key)


@VOCABULARY.effect("attach")
class Attach(Effect):
    status: StatusKey
    rounds: Amount | None = None  # without any, it lasts until something ends it
    power: Amount | None = None
    most: Figure | None = None  # to which its magnitude grows
    about: Literal["", "kind", "actor", "option"] = ""  # one may be had about each of several
    numbers: dict[str, Amount] = Field(default={})  # in place of the status's own

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        lasting = self.lasting(play, cause)
        if self.power is None or lasting.power > 0:
            statuses.attach(play, unit, lasting)

    def lasting(self, play: Round, cause: Cause) -> Lasting:
        numbers = play.book.numbers(self.status, cause.number("tier"), play.dice)
        numbers |= {name: play.roll(amount, cause) for name, amount in self.numbers.items()}
        power = play.roll(self.power, cause) if self.power else 0
        if self.most:
            power = min(power, cause.figure(self.most) - cause.unit.power(self.status))
        rounds = max(1, play.roll(self.rounds, cause)) if self.rounds else None
        source = play.responsible(cause.actor)
        giver = source.id if source else ""
        return Lasting(self.status, rounds, power, numbers, giver, self._subject(cause))

    def _subject(self, cause: Cause) -> str:
        subjects = {
            "kind": cause.other and cause.other.kind,
            "actor": cause.actor.id,
            "option": cause.act and cause.act.option,
        }
        return subjects.get(self.about) or ""


@VOCABULARY.effect("cure")
class Cure(Effect):
    status: StatusKey
    amount: Amount | None = None  # of its magnitude; without one, it ends

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        if self.amount is None:
            statuses.cure(play, unit, self.status)
        else:
            statuses.weaken(play, unit, self.status, play.roll(self.amount, cause))


@VOCABULARY.effect("save")
class Save(Effect):
    """Each rolls a d10 and a stat. Whoever comes short of `against` suffers the `effects`."""

    stat: Stat
    against: Amount
    effects: Effects = Field(min_length=1)

    def touch(self, play: Round, cause: Cause, unit: Creature) -> None:
        if play.stopped(unit, "touch"):
            return
        against, bonus = play.roll(self.against, cause), play.stat(unit, self.stat)
        face = play.d10(unit, "check", cause.actor.id)
        passed = face + bonus >= against
        roll = {"face": face, "bonus": bonus, "total": face + bonus, "against": against}
        variant = "passed" if passed else "failed"
        play.log.tell(SAVE, unit, stat=self.stat, passed=passed, variant=variant, **roll)
        if not passed:
            play.apply(self.effects, cause.but(targets=(unit,)))


@VOCABULARY.effect("zone")
class Lay(Once):
    """On those of the squares that are no walls."""

    zone: ZoneKey
    rounds: Amount | None = None
    numbers: dict[str, Amount] = Field(default={})  # in place of the zone's own
    fades: Count | None = Field(None, le=100)  # likewise
    dreaded: StrictBool = False  # clever creatures leave it, and stay out

    def happen(self, play: Round, cause: Cause) -> None:
        covered = cause.squares or (cause.square or cause.actor.square,)
        squares = [at for at in covered if play.field.ground[at].see]
        numbers = {name: play.roll(amount, cause) for name, amount in self.numbers.items()}
        rounds = max(1, play.roll(self.rounds, cause)) if self.rounds else None
        data = {} if self.fades is None else {"fades": self.fades}
        data |= {"dreaded": True} if self.dreaded else {}
        owner = play.responsible(cause.actor)
        zones.lay(play, zones.make(play, self.zone, squares, rounds, numbers, owner, **data))


@VOCABULARY.effect("batter")
class Batter(Once):
    """Lowers the durability of rubble and the like on its squares."""

    amount: Amount

    def happen(self, play: Round, cause: Cause) -> None:
        if barred := [at for at in cause.squares if play.tile(at).hp]:
            total = play.roll(self.amount, cause)
            for square in barred:
                barriers.batter(play, None, square, total)


@VOCABULARY.effect("ruin")
class Ruin(Once):
    """The item itself."""

    how: Literal["breaks", "destroyed"] = "destroyed"

    def happen(self, play: Round, cause: Cause) -> None:
        if cause.item and cause.item.count:
            ruin = belongings.shatter if self.how == "breaks" else belongings.destroy
            ruin(play, cause.actor, cause.item)


@VOCABULARY.effect("noise")
class Noise(Once):
    """Monsters within so many squares hear it."""

    amount: Amount

    def happen(self, play: Round, cause: Cause) -> None:
        square, radius = cause.square or cause.actor.square, play.roll(self.amount, cause)
        play.set_off("noise", cause.actor, square=square, amount=radius)
