"""Tapping active cards, and trading others for one that is tapped."""

from collections import Counter

from moderator.games.d100.book import Book
from moderator.games.d100.combat.fray import Fray
from moderator.games.d100.entries.powers import Card
from moderator.games.d100.state import Fighter


def ready(book: Book, unit: Fighter) -> list[Card]:
    """The active cards that are untapped, each as often as it is slotted."""
    left = Counter(unit.sheet.cards) - Counter(unit.spent)
    return [card for key in left.elements() if (card := book.cards.get(key)) and card.active]


def payment(book: Book, unit: Fighter, card: Card) -> tuple[Card, ...] | None:
    """The cards to tap for one use: itself, or by a trade others of its suit, rank for rank."""
    hand = [one for one in ready(book, unit) if one.suit == card.suit]
    if card.key in (one.key for one in hand):
        return (card,)
    if not unit.stance.trades:
        return None
    # The cheapest set for each total, built up card by card.
    sets: dict[int, tuple[Card, ...]] = {unit.change.get(card.suit, 0): ()}
    for one in sorted(hand, key=lambda one: one.rank):
        sets = {total + one.rank: (*cards, one) for total, cards in sets.items()} | sets
    enough = [total for total in sets if total >= card.rank]
    return sets[min(enough)] if enough else None


def tap(fray: Fray, unit: Fighter, card: Card) -> None:
    paid = payment(fray.book, unit, card) or ()
    keys = [one.key for one in paid]
    unit.spent += tuple(keys)
    if keys != [card.key]:
        left = unit.change.get(card.suit, 0) + sum(one.rank for one in paid) - card.rank
        unit.change = {**unit.change, card.suit: max(0, left)}
        fray.log.tell("traded", unit, what=card.key, how="" if keys else "change", cards=keys)
