"""Whether a spell comes off: when it must be rolled for, and who may counter it."""

from moderator.games.d100.combat import cards, luck, reactions
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.entries.powers import Card
from moderator.games.d100.percentile import Roll
from moderator.games.d100.profile import Profile
from moderator.games.d100.state import Fighter
from moderator.games.d100.sums import Sum, negated
from moderator.games.d100.vocabulary import Cause


def hindrance(profile: Profile, card: Card) -> str | None:
    """The key of what keeps a spell from being cast."""
    return profile.stopped("casting") or (profile.stopped("speaking") if card.verbal else None)


def cast(fray: Fray, caster: Fighter, card: Card, threatened: bool) -> tuple[bool, Roll | None]:
    """Whether it comes off, and the caster's roll if there was one."""
    profile = fray.of(caster)
    test = luck.Test(caster, profile.chance("clubs", "action", "casting"), "casting")
    for foe in fray.field.living():
        if counter := _counter(fray, foe, caster):
            fray.tally[foe.id][reactions.REACTION] += 1
            fray.log.tell("power", foe, caster, what=counter.key, how="counter", square=None)
            chance = fray.of(foe).chance("clubs", "casting", "counterspell")
            won = luck.opposed(fray, test, luck.Test(foe, chance, "casting"))
            if not won:
                cards.tap(fray, foe, counter)
            return bool(won), won
    burdened = any(one.casting for one in profile.burdens)
    if not (threatened or burdened or card.test == "check" or caster.stance.gambles):
        return True, None
    roll = luck.check(fray, test, None, "attacks")
    return roll.succeeds, roll


def _counter(fray: Fray, unit: Fighter, caster: Fighter) -> Card | None:
    if unit.side == caster.side or "counterspells" not in unit.stance.reactions:
        return None
    for card in cards.ready(fray.book, unit):
        if (
            card.counters
            and isinstance(card.range, int)
            and reactions.can_reach(fray.field, unit, caster, card.range)
            and reactions.may_react(fray, unit)
            and not hindrance(fray.of(unit), card)
        ):
            return card
    return None


def potency(fray: Fray, cause: Cause, amount: Sum, unit: Fighter) -> Sum:
    """A spell's damage or healing, with the casting's degrees and the armour's toll."""
    if not cause.spell:
        return amount
    profile, plain = fray.of(cause.actor), Cause(cause.key, cause.actor)
    amount = profile.modified(amount.plus("degree", cause.values["margin"]), ["spell_damage"])
    return amount.joined(
        negated(fray.measure(one.loss, plain, "burden", unit).terms, key)
        for key, one in profile.hindrances
    )
