"""One basic attack: the roll against the defence, and the damage that the same dice give."""

from dataclasses import dataclass

from moderator.games.d100.amounts import NOTHING, Amount
from moderator.games.d100.arms import Arm
from moderator.games.d100.combat import defences, fumbles, harm, luck
from moderator.games.d100.combat.defences import Guard
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.entries.rules import OffHand
from moderator.games.d100.percentile import Roll
from moderator.games.d100.profile import Profile
from moderator.games.d100.sheet import Skill
from moderator.games.d100.state import Fighter
from moderator.games.d100.sums import Sum, Term
from moderator.games.d100.vocabulary import Cause
from moderator.tactics.field import Strike


@dataclass(frozen=True)
class Manner:
    """What a card or a reaction changes about an attack."""

    key: str = ""  # of the card
    how: str = ""  # "opportunity", "counter" or "extra"
    skill: Skill | None = None  # in place of the weapon's
    hit: int = 0
    extra: Amount = NOTHING
    channelled: bool = False
    unopposed: bool = False


@dataclass
class Exchange:
    attack: Roll
    guard: Guard | None = None
    defence: Roll | None = None

    def beats(self, attack: Roll | None = None, defence: Roll | None = None) -> bool:
        """Whether the attack wins, perhaps with another roll in place of one of the two."""
        attack, defence = attack or self.attack, defence or self.defence
        return attack.rank > defence.rank if defence else attack.succeeds

    @property
    def grounds(self) -> str:
        """What decides it, if both rolls succeed or both fail."""
        if not self.defence or self.defence.succeeds != self.attack.succeeds:
            return ""
        if not self.attack.succeeds:
            return "narrower"
        return "higher" if self.defence.degree == self.attack.degree else "degrees"

    @property
    def is_halved(self) -> bool:
        return bool(self.guard and self.guard.halves) and not self.beats()


def exchange(
    fray: Fray, test: luck.Test, target: Fighter, *circumstances: str, opposed: bool = True
) -> Exchange:
    """The rolls of an attack or a manoeuvre against whatever defence it meets."""
    attacker, defender = test.unit, fray.of(target)
    if defender.defenceless:
        test = test._replace(chance=test.chance.plus("defenceless", fray.book.figures.defenceless))
    guard = defences.guard(fray, defender.subject(attacker, circumstances)) if opposed else None
    if guard is None:
        rolls = Exchange(luck.roll(fray, test, target))
    else:
        attack, defence = luck.contest(fray, test, luck.Test(target, guard.chance, "defence"))
        rolls = Exchange(attack, guard, defence)
    rolls.attack = luck.favoured(fray, attacker, rolls.attack, rolls.beats, "attacks")
    return rolls


def tell_defence(fray: Fray, rolls: Exchange, target: Fighter, fatal: bool) -> None:
    """With the defender's last chance to spend Fortune."""
    if not (rolls.guard and rolls.defence):
        fray.log.tell("undefended", target)
        return

    def saves(defence: Roll) -> bool:
        return not rolls.beats(defence=defence)

    if fatal:
        rolls.defence = luck.favoured(fray, target, rolls.defence, saves, "survival", "defences")
    else:
        rolls.defence = luck.favoured(fray, target, rolls.defence, saves, "defences")
    guard = rolls.guard
    fray.log.tell("defence", target, how=guard.kind, roll=rolls.defence, steps=guard.steps)


def circumstances_of(attacker: Fighter, target: Fighter, melee: bool) -> list[str]:
    return ["melee" if melee else "ranged", *["behind"] * defences.is_behind(attacker, target)]


def is_proficient(profile: Profile, arm: Arm) -> bool:
    return profile.score(arm.skill) > 0 and profile.score("str") >= arm.weapon.strength


def off_hand_rank(profile: Profile, arm: Arm) -> OffHand:
    ranks, level = profile.book.figures.off_hand, profile.score(arm.skill)
    return [ranks[0], *(rank for rank in ranks if rank.skills.get(arm.skill, 0) <= level)][-1]


class Blow:
    def __init__(
        self, fray: Fray, attacker: Fighter, target: Fighter, arm: Arm, manner: Manner
    ) -> None:
        self._fray, self._attacker, self._target = fray, attacker, target
        self._arm, self._manner = arm, manner
        self._profile = profile = fray.of(attacker)
        melee = fray.field.distance(attacker, target) <= arm.weapon.reach
        self._circumstances = circumstances_of(attacker, target, melee)
        self._subject = profile.subject(target, self._circumstances)
        self._ability = profile.best(arm.abilities)
        self._mode = arm.mode(manner.channelled)

    def strike(self) -> Roll | None:
        """The attack's roll, if it won."""
        fray, attacker, target, arm = self._fray, self._attacker, self._target, self._arm
        test = luck.Test(attacker, self._chance(), "attack")
        opposed = not self._manner.unopposed
        rolls = exchange(fray, test, target, *self._circumstances, opposed=opposed)
        attacker.facing, target.awake = defences.toward(attacker, target), True
        fray.field.strikes.append(
            Strike(arm.weapon.key, frozenset([target.square]), attacker.side, attacker.square)
        )
        how = self._manner.how or ("off_hand" if arm.off_hand else "")
        how = how or ("behind" if "behind" in self._circumstances else "")
        fray.log.tell("attack", attacker, target, what=arm.weapon.key, how=how, roll=rolls.attack)
        self._land(rolls)
        self._follow(rolls)
        return rolls.attack if rolls.beats() else None

    def _chance(self) -> Sum:
        profile, arm = self._profile, self._arm
        score = self._manner.skill or (arm.skill if is_proficient(profile, arm) else self._ability)
        chance = profile.chance(score, "action", "attack", subject=self._subject)
        if arm.off_hand:
            chance = chance.plus("off_hand", -off_hand_rank(profile, arm).hit)
        return chance.plus(self._manner.key, self._manner.hit)

    def _land(self, rolls: Exchange) -> None:
        fray, target = self._fray, self._target
        lands = self._mode.strikes and (rolls.beats() or rolls.is_halved)
        force = self._force(rolls.attack) if lands else Sum()
        tell_defence(fray, rolls, target, lands and self._is_life_or_death(force, rolls.guard))
        if not rolls.beats():
            sort = "half_" * rolls.is_halved + rolls.guard.kind if rolls.guard else ""
            fray.log.tell("miss", target, how=sort, grounds=rolls.grounds)
        elif rolls.grounds:
            fray.log.tell("hit", self._attacker, how=rolls.grounds)
        if lands and (rolls.beats() or rolls.is_halved):
            hit, arm = rolls.attack if rolls.beats() else None, self._arm
            damage = self._reduced(force, None if hit else rolls.guard)
            dealt = harm.deal(
                fray, target, damage, self._attacker, arm.element, hit=hit, spell=arm.weapon.magic
            )
            if dealt and hit and not arm.off_hand:
                self._poison()

    def _force(self, roll: Roll) -> Sum:
        fray, profile, arm, manner = self._fray, self._profile, self._arm, self._manner
        critical = roll.critical or fray.of(self._target).defenceless
        label = "critical" if critical else "die" if arm.weapon.dice == 1 else "dice"
        force = Sum.of(label, roll.damage(arm.weapon.dice, critical))
        cause = Cause(manner.key, self._attacker)
        if manner.channelled and not arm.off_hand:
            extra = fray.measure(fray.book.figures.channelled, cause, "damage", self._target)
            force = force.plus("channelled", extra.total)
        rank = off_hand_rank(profile, arm) if arm.off_hand else None
        if is_proficient(profile, arm):
            force = force.plus("grade", arm.weapon.grade + arm.item.upgrade).plus("tier", arm.tier)
            if rank is None or rank.bonus:
                force = force.plus(self._ability, profile.bonus(self._ability))
        force = force.joined(
            [
                Term("degree", roll.degree),
                Term("off_hand", -rank.damage if rank else 0),
                Term("blood_pool", self._target.blood.get(self._attacker.id, 0)),
                Term(manner.key, fray.measure(manner.extra, cause, "damage", self._target).total),
            ]
        )
        return profile.modified(force, ["damage"], self._subject)

    def _is_life_or_death(self, force: Sum, guard: Guard | None) -> bool:
        """Whether the target falls if its defence loses, and stands if it wins."""

        def fells(halved_by: Guard | None) -> bool:
            return harm.would_fell(self._fray, self._target, self._reduced(force, halved_by).total)

        return guard is not None and fells(None) and not (guard.halves and fells(guard))

    def _reduced(self, force: Sum, halved_by: Guard | None) -> Sum:
        blocked = halved_by is not None and halved_by.kind == "block"
        dr = self._fray.of(self._target).dr(blocked, physical=not self._arm.weapon.magic)
        if halved_by:  # a card whose roll has lost is not tapped, and adds nothing
            force = force.without(self._manner.key).halved()
        return force.plus("dr", -dr)

    def _poison(self) -> None:
        attacker = self._attacker
        if attacker.coating:
            key, attacker.coating = attacker.coating[0], attacker.coating[1:]
            if poison := self._fray.book.poisons.get(key):
                self._fray.apply(poison.on_hit, Cause(key, attacker, (self._target,)))

    def _follow(self, rolls: Exchange) -> None:
        fray, attacker, target, arm = self._fray, self._attacker, self._target, self._arm
        if rolls.beats():
            values = {"tier": arm.tier, "degree": max(1, rolls.attack.degree)}
            values["best"] = self._profile.bonus(self._ability)
            cause = Cause(arm.weapon.key, attacker, (target,), values)
            fray.apply((*arm.weapon.on_hit, *self._mode.foe), cause)
        elif rolls.defence:
            fray.fire("defended", target, attacker)
        fumbles.befall(fray, "attack", attacker, target, rolls.attack)
        if rolls.defence:
            fumbles.befall(fray, "defence", target, attacker, rolls.defence)
