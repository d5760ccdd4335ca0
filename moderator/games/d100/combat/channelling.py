"""Cards that take several turns running, and the concentration that holds them together."""

from moderator.games.d100.combat import luck
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.entries.powers import Card
from moderator.games.d100.state import Fighter

KEPT_UP = "channelled"
"""In a round's tally."""


def turns_left(unit: Fighter, card: Card) -> int:
    return card.turns - (unit.channelled if unit.channelling == card.key else 0)


def is_complete(fray: Fray, unit: Fighter, card: Card) -> bool:
    """Give the card this turn. If it needs no more, it is for the caller to play."""
    if card.turns == 1:
        return True
    fray.tally[unit.id][KEPT_UP] += 1
    if unit.channelling != card.key:
        lose(fray, unit)
    if left := max(0, turns_left(unit, card) - 1):
        unit.channelling, unit.channelled = card.key, unit.channelled + 1
        fray.log.tell("channel", unit, what=card.key, turns=left)
    else:
        unit.channelling, unit.channelled = "", 0
    return not left


def concentrate(fray: Fray, unit: Fighter) -> None:
    """After damage."""
    if card := fray.book.cards.get(unit.channelling):
        test = luck.Test(unit, fray.of(unit).chance(card.suit), "concentration")
        if not (unit.conscious and luck.check(fray, test, None, "saves").succeeds):
            lose(fray, unit)


def lose(fray: Fray, unit: Fighter) -> None:
    if unit.channelling and unit.alive:
        fray.log.tell("channel", unit, what=unit.channelling, how="lost", turns=0)
    unit.channelling, unit.channelled = "", 0
