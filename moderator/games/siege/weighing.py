"""The best use of a power, for monsters and made-up players."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import cast

from moderator.engine.vocabulary import unmet
from moderator.games.siege.book import Book
from moderator.games.siege.effects import KILL_WORTH, SiegeEffect
from moderator.games.siege.entries import Power
from moderator.games.siege.magic import Aim, pattern, shapes
from moderator.games.siege.state import Fighter
from moderator.games.siege.vocabulary import Subject
from moderator.grid.board import Square, reading_order
from moderator.tactics.field import Field


@dataclass(frozen=True)
class Use:
    power: Power
    centre: Square
    shape: str
    worth: float  # roughly, in HP


def blow_worth(book: Book, attacker: Fighter, victim: Fighter) -> float:
    usual = sum(book.blow(attacker, victim)) / 2
    return victim.hp + KILL_WORTH if usual >= victim.hp else usual


def affordable(book: Book, unit: Fighter) -> list[Power]:
    held = (book.powers.get(key) for key in dict.fromkeys((*unit.spells, *unit.items)))
    return [power for power in held if power and book.cost(power) <= unit.mp]


def best_use(
    book: Book, field: Field[Fighter], user: Fighter, power: Power, near: Iterable[Fighter]
) -> Use | None:
    """Of equal uses, the one centred first in reading order. `near` are all whom it might touch."""
    aim = Aim(book, field, user, power)
    worths = {unit.id: _worth(book, power, unit) for unit in near if aim.touches(unit)}
    bodies = {
        at: name for name, worth in worths.items() if worth for at in field.units[name].squares
    }

    def total(squares: Iterable[Square]) -> float:
        return sum(
            worths[name] for name in dict.fromkeys(bodies[at] for at in squares if at in bodies)
        )

    hopes = [
        Use(power, centre, shape, total(pattern(power, centre, shape)))
        for shape in shapes(power) or ("",)
        for centre in (
            {centre for at in bodies for centre in pattern(power, at, shape)}
            if power.range
            else {user.square}
        )
    ]
    hopes.sort(key=lambda use: (-use.worth, use.centre not in bodies, reading_order(use.centre)))
    best = None
    for hope in hopes:
        if hope.worth <= (best.worth if best else 0):
            break
        if aim.reaches(hope.centre):
            worth = total(aim.squares(hope.centre, hope.shape))
            if worth > (best.worth if best else 0):
                best = Use(power, hope.centre, hope.shape, worth)
    return best


def _worth(book: Book, power: Power, unit: Fighter) -> float:
    return sum(
        effect.worth(book, unit) * (1 if effect.chance is None else effect.chance / 100)
        for effect in cast(Sequence[SiegeEffect], power.effects)
        if effect.to.name == "target" and not unmet(effect.when, Subject(unit, power.element))
    )
