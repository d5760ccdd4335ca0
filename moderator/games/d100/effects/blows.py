"""Effects that attack with a weapon."""

from collections.abc import Iterator
from typing import Literal

from pydantic import StrictBool, StrictInt

from moderator.engine.effects import Effects
from moderator.engine.orders import Illegal
from moderator.games.d100.amounts import NOTHING, Written
from moderator.games.d100.arms import Arm, arm
from moderator.games.d100.combat import luck, reactions
from moderator.games.d100.combat.blows import Manner
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.combat.going import Going
from moderator.games.d100.profile import Profile
from moderator.games.d100.sheet import Item, Skill
from moderator.games.d100.state import Fighter
from moderator.games.d100.vocabulary import VOCABULARY, Cause, D100Effect
from moderator.tactics.orders.aiming import label

_USUAL_SHARE = 0.6  # of an attack's damage that gets past the defence


@VOCABULARY.effect("strike")
class Strike(D100Effect):
    """Of a turn's basic attacks, "all" or "one"; or an "extra" one, which parries do not use up."""

    attacks: Literal["all", "one", "extra"] = "one"
    skill: Skill | None = None  # that is rolled, if not the weapon's
    hit: StrictInt = 0
    extra: Written = NOTHING
    channelled: StrictBool = False
    shield: StrictBool = False  # it is made with the shield
    unopposed: StrictBool = False
    then: Effects = ()  # on each hit

    def check(self, key: str, profile: Profile, going: Going, target: Fighter | None) -> None:
        """Raises `Illegal` if the weapon cannot be used so."""
        main = profile.arms.main
        if self.channelled and not main.weapon.magic:
            raise Illegal("needs_magic", action=key)
        if self.channelled and going.dodged:
            raise Illegal("dodged", action=key)
        if self.attacks == "extra" and main.weapon.magic:
            raise Illegal("one_magic_attack", action=key)
        if target and target.side == profile.unit.side and not main.mode(self.channelled).friend:
            raise Illegal("no_aid", action=key, unit=label(target))

    def is_open(self, profile: Profile, going: Going) -> bool:
        """Whether parries and dodges have left it any attack to make."""
        return any(self._arms(profile, going))

    def touch(self, fray: Fray, cause: Cause, unit: Fighter) -> bool:
        attacker = cause.actor
        if unit.side == attacker.side and cause.going:
            return self._aid(fray, cause, unit)
        if self.attacks == "extra" and cause.going and cause.going.dodged:
            fray.log.tell("forfeit", attacker)
        how = "extra" if self.attacks == "extra" else ""
        manner = Manner(
            cause.key, how, self.skill, self.hit, self.extra, self.channelled, self.unopposed
        )
        landed, was_up = False, unit.conscious
        for held in self._arms(fray.of(attacker), cause.going):
            if not unit.alive or (was_up and not unit.conscious):
                break
            if roll := reactions.strike(fray, attacker, unit, held, manner):
                values = cause.values | {"degree": max(1, roll.degree)}
                fray.apply(self.then, Cause(cause.key, attacker, (unit,), values))
                landed = True
            if cause.going:
                fray.log.new_line()
        return landed

    def _arms(self, profile: Profile, going: Going | None) -> Iterator[Arm]:
        """A parry is paid for with the off hand's attack first."""
        arms = profile.arms
        if self.shield:
            if arms.shield and arms.shield.bash:
                yield arm(profile.book, Item(arms.shield.bash))
            return
        basic = [*[arms.main] * profile.main_attacks, *filter(None, [arms.off])]
        left = basic[: max(0, len(basic) - going.parried)] if going else basic
        extra = [] if going and going.dodged else [arms.main]
        yield from {"all": left, "one": left[:1], "extra": extra}[self.attacks]

    def _aid(self, fray: Fray, cause: Cause, friend: Fighter) -> bool:
        """A specialised weapon's gift. It needs a Clubs check, which nobody opposes."""
        profile = fray.of(cause.actor)
        main = profile.arms.main
        other = None if friend is cause.actor else friend
        fray.log.tell("power", cause.actor, other, what=main.weapon.key, how="aid", square=None)
        test = luck.Test(cause.actor, profile.chance("clubs", "action", "casting"), "casting")
        roll = luck.check(fray, test, None, "attacks")
        if roll.succeeds:
            best = profile.bonus(profile.best(main.abilities))
            values = {"tier": main.tier, "degree": max(1, roll.degree), "best": best}
            gift = Cause(main.weapon.key, cause.actor, (friend,), values)
            fray.apply(main.mode(self.channelled).friend, gift, only_first=True)
        return roll.succeeds

    def worth(self, user: Profile, target: Profile, values: dict[str, int]) -> float:
        if target.unit.side == user.unit.side:
            return 0
        total = 0.0
        for held in self._arms(user, Going(0, user.unit.owed_attacks)):
            force = 5.5 * (held.weapon.dice + self.channelled) + held.weapon.grade
            force += user.bonus(user.best(held.abilities)) + self.extra.mean(values)
            share = 1 if self.unopposed else _USUAL_SHARE + self.hit / 100
            riders = (e.worth(user, target, values) for e in self.then if isinstance(e, D100Effect))
            total += share * (max(1, force - target.dr()) + sum(riders))
        return total


@VOCABULARY.effect("counter")
class Counter(D100Effect):
    """The one further attack of opportunity that a card may give for a good defence."""

    def touch(self, fray: Fray, cause: Cause, unit: Fighter) -> bool:
        if "opportunities" in cause.actor.stance.reactions:
            reactions.answer(fray, cause.actor, unit, reactions.COUNTER)
        return True


@VOCABULARY.effect("expose")
class Expose(D100Effect):
    """The recipient gets its attack of opportunity on the actor."""

    def touch(self, fray: Fray, cause: Cause, unit: Fighter) -> bool:
        if "opportunities" in unit.stance.reactions:
            reactions.answer(fray, unit, cause.actor, reactions.REACTION)
        return True
