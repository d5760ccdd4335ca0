"""Numbers as the rules write them: "1d10+bonus", "2+1d6+tier/2", "int*2 max 6", and "1-4".

An amount is a sum of products, without brackets. Fractions round down.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, PlainSerializer, PlainValidator, ValidationInfo

from moderator.engine.dice import Dice
from moderator.engine.vocabulary import lexicon

_FACTOR = r"(?:\d{0,2}d\d{1,3}|\d{1,6}|[a-z][a-z_]*)"
_SUM = rf"-?{_FACTOR}(?: ?[-+*/] ?{_FACTOR})*"
_AMOUNT = re.compile(rf"(?P<sum>{_SUM})(?: min (?P<least>{_FACTOR}))?(?: max (?P<most>{_FACTOR}))?")
_SPAN = re.compile(r"(-?\d{1,6}) ?- ?(-?\d{1,6})")
_TYPESET = str.maketrans("–−×", "--*", "[]{}")


class Die(NamedTuple):
    many: int
    sides: int


Factor = int | str | Die


@dataclass(frozen=True, slots=True)
class Sum:
    text: str
    parts: tuple[tuple[str, Factor], ...]  # each with the sign before it
    least: Factor | None = None
    most: Factor | None = None

    @property
    def factors(self) -> Iterator[Factor]:
        yield from (factor for _, factor in self.parts)
        yield from (bound for bound in (self.least, self.most) if bound is not None)

    def total(self, named: Callable[[str], int], roll: Callable[[int], int]) -> int:
        def value(factor: Factor) -> int:
            if isinstance(factor, Die):
                return sum(roll(factor.sides) for _ in range(factor.many))
            return named(factor) if isinstance(factor, str) else factor

        terms: list[list[int]] = []
        for sign, factor in self.parts:
            if sign in "+-":
                terms.append([-1 if sign == "-" else 1, value(factor)])
            elif sign == "*":
                terms[-1][1] *= value(factor)
            else:
                terms[-1][1] //= value(factor) or 1
        total = sum(direction * size for direction, size in terms)
        total = total if self.least is None else max(total, value(self.least))
        return total if self.most is None else min(total, value(self.most))


def fixed(number: int) -> Sum:
    return Sum(str(number), (("+", number),))


def _tidied(text: str) -> str:
    """A host copies "[D10 + Bonus]" and "{1–4}" as the rulebook prints them."""
    return " ".join(text.casefold().translate(_TYPESET).split())


def _amount(written: object, info: ValidationInfo) -> Sum:
    if type(written) is int:
        return fixed(written)
    found = _AMOUNT.fullmatch(_tidied(written)) if isinstance(written, str) else None
    if found and (span := _SPAN.fullmatch(found[0])) and int(span[1]) < int(span[2]):
        raise ValueError(
            f"{written!r} would be a subtraction; write dice, or name one of `numbers`"
        )
    if not found:
        raise ValueError(
            f'should be a whole number or a sum, such as "1d10+bonus", not {written!r}'
        )

    def factor(text: str) -> Factor:
        if dice := re.fullmatch(r"(\d*)d(\d+)", text):
            if not int(dice[2]):
                raise ValueError(f"{text} is a die without sides")
            return Die(int(dice[1] or 1), int(dice[2]))
        return int(text) if text.isdecimal() else lexicon(info).check(text, "number")

    pairs = re.findall(rf"([-+*/]?)({_FACTOR})", found["sum"].replace(" ", ""))
    least, most = (factor(found[end]) if found[end] else None for end in ("least", "most"))
    return Sum(found[0], tuple((sign or "+", factor(text)) for sign, text in pairs), least, most)


def _without_dice(amount: Sum) -> Sum:
    if any(isinstance(factor, Die) for factor in amount.factors):
        raise ValueError("no dice are rolled for this; for a number fixed by lot, use `numbers`")
    return amount


def _written(amount: Sum) -> int | str:
    return int(amount.text) if re.fullmatch(r"-?\d+", amount.text) else amount.text


Amount = Annotated[Sum, PlainValidator(_amount), PlainSerializer(_written)]
"""Rolled at each use."""

Figure = Annotated[Amount, AfterValidator(_without_dice)]


@dataclass(frozen=True, slots=True)
class Spans:
    """A number that is fixed when a thing is made: its least and most, at each tier."""

    tiers: tuple[tuple[int, int], ...]  # the last serves for any higher

    def at(self, tier: int) -> tuple[int, int]:
        return self.tiers[max(1, min(tier, len(self.tiers))) - 1]

    def drawn(self, tier: int, dice: Dice, key: str, name: str) -> int:
        least, most = self.at(tier)
        return dice.pick(range(least, most + 1), "making", key, name)


def _spans(written: object) -> Spans:
    def span(one: object) -> tuple[int, int]:
        if type(one) is int:
            return one, one
        found = _SPAN.fullmatch(_tidied(one)) if isinstance(one, str) else None
        if not found or int(found[1]) > int(found[2]):
            raise ValueError(f'should be a number, "LEAST-MOST", or a list by tier, not {one!r}')
        return int(found[1]), int(found[2])

    return Spans(tuple(map(span, written if isinstance(written, list) and written else [written])))


def _spelled(spans: Spans) -> object:
    tiers = [least if least == most else f"{least}-{most}" for least, most in spans.tiers]
    return tiers if len(tiers) > 1 else tiers[0]


Tiered = Annotated[Spans, PlainValidator(_spans), PlainSerializer(_spelled)]
