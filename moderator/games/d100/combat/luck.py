"""Rolls under a target, contests, and the Fortune and Fate that turn the dice round."""

from collections.abc import Callable
from typing import NamedTuple

from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.percentile import SIDES, Roll
from moderator.games.d100.state import Fighter, Occasion
from moderator.games.d100.sums import Sum
from moderator.games.d100.vocabulary import Cause

_MOST_TIES = 10  # after which the defender has it


class Test(NamedTuple):
    unit: Fighter
    chance: Sum
    purpose: str


def roll(fray: Fray, test: Test, other: Fighter | None = None) -> Roll:
    """Fate, once the host has loosed it, waits for a roll that it can turn."""
    unit = test.unit
    fell = Roll(
        fray.dice.roll(SIDES, test.purpose, unit.id, other.id if other else ""), test.chance
    )
    turned = fell.inverted("fate")
    if unit.fated == "own" and fell.succeeds and not turned.succeeds:
        owner = unit
    elif other and other.fated == "foe" and other.side != unit.side and turned.succeeds:
        owner = other
        if fell.succeeds:
            return fell
    else:
        return fell
    owner.fated, owner.fate = "", max(0, owner.fate - 1)
    return turned


def contest(fray: Fray, first: Test, second: Test) -> tuple[Roll, Roll]:
    """The first wins if its roll has the higher `rank`."""
    for _ in range(_MOST_TIES):
        one, other = roll(fray, first, second.unit), roll(fray, second, first.unit)
        if one.rank != other.rank:
            break
        fray.log.tell("tie", first.unit, second.unit, result=one.result)
    return one, other


def favoured(
    fray: Fray, unit: Fighter, fell: Roll, good: Callable[[Roll], bool], *occasions: Occasion
) -> Roll:
    """Inverted by Fortune, if a standing order allows it and that turns a bad roll good."""
    turned = fell.inverted("fortune")
    if fell.inverted_by or good(fell) or not good(turned):
        return fell
    return turned if spend(fray, unit, *occasions) else fell


def spend(fray: Fray, unit: Fighter, *occasions: Occasion) -> bool:
    """A point that is spent to survive earns a point of Fate."""
    if not unit.fortune or set(occasions).isdisjoint(unit.stance.fortune):
        return False
    survives = "survival" in occasions
    unit.fortune, unit.fate = unit.fortune - 1, unit.fate + survives
    fray.log.tell("fortune", unit, how="survival" if survives else "", left=unit.fortune)
    return True


def check(fray: Fray, test: Test, other: Fighter | None, *occasions: Occasion) -> Roll:
    """A roll that nobody opposes. It is logged."""
    fell = roll(fray, test, other)
    final = favoured(fray, test.unit, fell, lambda one: one.succeeds, *occasions)
    fray.log.tell("roll", test.unit, how=test.purpose, roll=final)
    return final


def opposed(fray: Fray, first: Test, second: Test) -> Roll | None:
    """The first's roll if it wins. Both are logged."""
    one, other = contest(fray, first, second)
    one = favoured(fray, first.unit, one, lambda it: it.rank > other.rank, "attacks")
    other = favoured(fray, second.unit, other, lambda it: it.rank >= one.rank, "saves")
    fray.log.tell("roll", first.unit, how=first.purpose, roll=one)
    fray.log.tell("roll", second.unit, how="resist", roll=other)
    return one if one.rank > other.rank else None


def save(
    fray: Fray, cause: Cause, unit: Fighter, abilities: tuple[str, ...], fatal: bool = False
) -> Roll:
    """By the lowest of the abilities. One save answers for all the effects of a cause."""
    profile = fray.of(unit)
    ability = min(abilities, key=profile.score)
    if (unit.id, ability) not in cause.saves:
        subject = profile.subject(cause.actor, ["spell"] * cause.spell)
        test = Test(unit, profile.chance(ability, "save", subject=subject), "save")
        occasions: tuple[Occasion, ...] = ("survival", "saves") if fatal else ("saves",)
        cause.saves[unit.id, ability] = check(fray, test, cause.actor, *occasions)
        if cause.saves[unit.id, ability].succeeds and cause.actor is not unit:
            fray.fire("defended", unit, cause.actor)
    return cause.saves[unit.id, ability]
