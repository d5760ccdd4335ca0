"""Amounts as the data writes them: "3d6", "1d10 + int + tier", 4."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from moderator.engine.datafiles import known
from moderator.games.d100.sheet import ABILITIES
from moderator.games.d100.sums import Term

NAMES = (*ABILITIES, "best", "rank", "tier", "degree")
"""An ability stands for its user's bonus, and `best` for that of the weapon's ability."""

_DICE = re.compile(r"([1-9]\d?)d([1-9]\d{0,2})")


@dataclass(frozen=True)
class Amount:
    text: str
    fixed: int = 0
    dice: tuple[tuple[int, int], ...] = ()  # how many, and their sides
    names: tuple[str, ...] = ()

    def terms(self, roll: Callable[[int], int], values: Mapping[str, int]) -> Iterator[Term]:
        """`roll` gives the face of a die with so many sides."""
        yield Term("", self.fixed)
        for count, sides in self.dice:
            yield Term(f"{count}d{sides}", sum(roll(sides) for _ in range(count)))
        for name in self.names:
            yield Term(name, values.get(name, 0))

    def mean(self, values: Mapping[str, int]) -> float:
        named = sum(values.get(name, 0) for name in self.names)
        return self.fixed + named + sum(count * (sides + 1) / 2 for count, sides in self.dice)


def parse(written: object) -> Amount:
    if isinstance(written, bool) or not isinstance(written, int | str):
        raise ValueError(f'should be a number or dice, such as "2d6 + 1", not {written!r}')
    fixed, dice, names = 0, [], []
    for part in map(str.strip, str(written).split("+")):
        if re.fullmatch(r"\d{1,3}", part):
            fixed += int(part)
        elif found := _DICE.fullmatch(part):
            dice.append((int(found[1]), int(found[2])))
        elif part.isalpha():
            names.append(known(part, NAMES, "figure"))
        else:
            raise ValueError(f'cannot read {part!r}; write an amount like "2d6 + 1"')
    return Amount(str(written), fixed, tuple(dice), tuple(names))


NOTHING, ONE = parse(0), parse(1)

Written = Annotated[Amount, PlainValidator(parse), PlainSerializer(lambda amount: amount.text)]
