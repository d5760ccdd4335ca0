"""What XP buys, and what an old character may rearrange. It raises `Illegal`, naming the limit."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from moderator.engine.orders import Illegal
from moderator.games.d100.book import Book
from moderator.games.d100.building import creation, inventory, outfit
from moderator.games.d100.building.draft import Draft
from moderator.games.d100.entries.living import Band
from moderator.games.d100.sheet import ABILITIES, SKILLS, Sheet


class Purchase(NamedTuple):
    how: str  # "open", "score" or "card"
    what: str
    to: int  # the new score, or the number of cards
    xp: int


def _rate(bands: Sequence[Band], figure: int) -> int:
    reached = (band for band in bands if band.least <= figure)
    return max(reached, key=lambda band: band.least, default=bands[0]).xp


def cost(bands: Sequence[Band], old: int, new: int, eased: int = 0) -> int:
    """Each point costs its new score times its band's rate; the first `eased` of them, half."""
    prices = [max(1, score) * _rate(bands, score) for score in range(old + 1, new + 1)]
    return sum(prices[:eased]) // 2 + sum(prices[eased:])


def grown(
    book: Book, sheet: Sheet, draft: Draft, eased: Mapping[str, int]
) -> tuple[Sheet, list[Purchase]]:
    """Its cards stay in their slots: see `reslotted`."""
    bill = [*_abilities(book, sheet, draft, eased), *_skills(book, sheet, draft)]
    for key, count in draft.learn.items():
        bill.append(
            Purchase("card", key, count, book.growth.card_xp * book.cards[key].rank * count)
        )
    if (price := sum(one.xp for one in bill)) > sheet.xp:
        raise Illegal("xp_short", price=price, xp=sheet.xp)
    raised = {one.what: one.to for one in bill if one.how == "score"}
    after = replace(
        sheet,
        xp=sheet.xp - price,
        abilities={name: raised.get(name, score) for name, score in sheet.abilities.items()},
        skills={**sheet.skills, **{name: raised[name] for name in SKILLS if name in raised}},
        deck=(*sheet.deck, *Counter(draft.learn).elements()),
    )
    after = outfit.dressed(book, after, draft)
    outfit.check_strength(book, after, [*filter(None, (draft.main, draft.off))])
    inventory.check(book, after, sheet)
    return after, bill


def reslotted(book: Book, sheet: Sheet, cards: list[str]) -> Sheet:
    known = Counter((*sheet.cards, *sheet.deck))
    for key in Counter(cards) - known:
        price = book.growth.card_xp * book.cards[key].rank
        raise Illegal("one_copy" if known[key] else "not_learnt", ware=key, price=price)
    deck = tuple((known - Counter(cards)).elements())
    return outfit.slotted(book, replace(sheet, deck=deck), cards)


def _raised(old: Mapping[str, int], draft: Draft, names: Sequence[str], top: int) -> dict[str, int]:
    new = draft.scores_of(names)
    for name, score in new.items():
        if score < old.get(name, 0):
            raise Illegal("no_lowering", kind=name, score=old[name])
        if score > max(top, old.get(name, 0)):
            raise Illegal("score_top", kind=name, most=top)
    return {name: score for name, score in new.items() if score != old.get(name, 0)}


def _abilities(
    book: Book, sheet: Sheet, draft: Draft, eased: Mapping[str, int]
) -> Iterator[Purchase]:
    growth, old = book.growth, sheet.abilities
    new = _raised(old, draft, ABILITIES, creation.ancestry_of(book, sheet).top_ability)
    if new and (total := sum({**old, **new}.values())) > growth.most_abilities:
        raise Illegal("abilities_top", spent=total, most=growth.most_abilities)
    for name, score in new.items():
        price = cost(growth.ability_xp, old[name], score, eased.get(name, 0))
        yield Purchase("score", name, score, price)


def _skills(book: Book, sheet: Sheet, draft: Draft) -> Iterator[Purchase]:
    growth, old = book.growth, sheet.skills
    new = _raised(old, draft, SKILLS, growth.top_skill)
    if new and (total := sum({**old, **new}.values())) > growth.top_skills:
        raise Illegal("skills_top", spent=total, most=growth.top_skills)
    for name, score in new.items():
        if not old.get(name):
            yield Purchase("open", name, 0, _rate(growth.opening_xp, sum(old.values())))
        yield Purchase("score", name, score, cost(growth.skill_xp, old.get(name, 0), score))
