"""Slotting: four cards of each rank, and of each suit as many as its skill has opened."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from moderator.engine.events import Json
from moderator.engine.orders import Illegal
from moderator.games.d100.book import Book
from moderator.games.d100.sheet import Sheet

A_RANK = 4

Place = tuple[str, int]
"""A card's suit and rank."""


def _thresholds(book: Book, rank: int) -> tuple[int, ...]:
    return next(iter(book.growth.thresholds[rank - 1 : rank]), ())


def opened(book: Book, skill: int, rank: int) -> int:
    return sum(skill >= least for least in _thresholds(book, rank))


def places(book: Book, cards: Iterable[str]) -> list[Place]:
    return [(card.suit, card.rank) for key in cards if (card := book.cards.get(key))]


def check(book: Book, skills: Mapping[str, int], slotted: Iterable[Place]) -> None:
    """Raises `Illegal`."""
    counts, ranks = Counter(slotted), Counter[int]()
    for (_, rank), count in counts.items():
        ranks[rank] += count
    for rank, count in ranks.items():
        if count > A_RANK:
            raise Illegal("rank_full", rank=rank, count=count, most=A_RANK)
    for (suit, rank), count in counts.items():
        skill, needs = skills.get(suit, 0), _thresholds(book, rank)
        if count > len(needs):
            raise Illegal("rank_full", rank=rank, count=count, most=len(needs))
        if count > opened(book, skill, rank):
            facts = {"rank": rank, "count": count, "skill": skill, "needs": needs[count - 1]}
            raise Illegal("slot_closed", kind=suit, **facts)


def filled(book: Book, sheet: Sheet) -> Sheet:
    """With a plain Heart in every slot that is free for one."""
    slotted, plain = places(book, sheet.cards), []
    for rank in range(len(book.growth.thresholds), 0, -1):
        free = A_RANK - sum(one == rank for _, one in slotted)
        hearts = opened(book, sheet.skills.get("hearts", 0), rank) - slotted.count(("hearts", rank))
        plain += [rank] * min(free, hearts)
    return replace(sheet, plain_hearts=tuple(plain))


def layout(book: Book, sheet: Sheet) -> list[Json]:
    """For templates: what each rank holds."""
    cards = [book.cards[key] for key in sheet.cards if key in book.cards]
    return [
        {
            "rank": rank,
            "cards": dict(Counter(card.key for card in cards if card.rank == rank)),
            "plain": sheet.plain_hearts.count(rank),
        }
        for rank in sorted({*sheet.plain_hearts, *(card.rank for card in cards)})
    ]
