"""A new character, within its budgets. Every function raises `Illegal` for the limit broken."""

from dataclasses import replace

from moderator.engine.orders import Illegal
from moderator.games.d100 import recruiting
from moderator.games.d100.book import Book
from moderator.games.d100.building import inventory, outfit, traits
from moderator.games.d100.building.draft import Draft
from moderator.games.d100.entries.living import Ancestry
from moderator.games.d100.percentile import tens
from moderator.games.d100.sheet import ABILITIES, SKILLS, Item, Sheet


def ancestry_of(book: Book, sheet: Sheet) -> Ancestry:
    return book.ancestries.get(sheet.ancestry) or next(iter(book.ancestries.values()))


def base(book: Book, dealt: Sheet, draft: Draft) -> Sheet:
    if draft.base is None:
        return dealt
    if draft.base:
        return replace(recruiting.sheet_of(book, book.characters[draft.base]), origin=draft.base)
    goods = {key: count for key, count in book.growth.provisions.items() if count}
    return Sheet(abilities={}, goods=goods, backpack=1)


def made(book: Book, dealt: Sheet, draft: Draft, points: int) -> Sheet:
    """A ready character is held only to the limits of what the draft changes."""
    start = base(book, dealt, draft)
    sheet = replace(start, ancestry=draft.ancestry or start.ancestry, xp=dealt.xp)
    sheet = _with_abilities(book, sheet, draft, budget(start, points))
    sheet = _with_skills(book, sheet, draft)
    if draft.traits is not None or sheet.abilities["cha"] != start.abilities.get("cha"):
        sheet = replace(sheet, traits=tuple(draft.traits or ()))
        traits.lacking(book, sheet.abilities["cha"], sheet.traits)
    if draft.cards is not None or sheet.skills != start.skills:
        cards = list(sheet.cards) if draft.cards is None else draft.cards
        sheet = outfit.slotted(book, sheet, cards)
    sheet = _with_gear(book, sheet, draft)
    inventory.check(book, sheet, start if start.abilities == sheet.abilities else None)
    return sheet


def budget(start: Sheet, points: int) -> int:
    """Of ability points. A ready character brings its own, whatever was rolled."""
    return sum(start.abilities.values()) or points


def talent_points(book: Book, sheet: Sheet) -> int:
    return book.growth.talent_points + tens(sheet.abilities["int"])


def _with_abilities(book: Book, sheet: Sheet, draft: Draft, points: int) -> Sheet:
    """Those that nothing sets share what is left, as evenly as they can."""
    ancestry, least = ancestry_of(book, sheet), book.growth.least_ability
    given = draft.scores_of(ABILITIES)
    for name, score in given.items():
        if score < least:
            raise Illegal("ability_low", kind=name, score=score, least=least)
        if score > (most := ancestry.first_ability):
            raise Illegal("ability_high", kind=name, score=score, most=most, ware=ancestry.key)
    scores = {**sheet.abilities, **given}
    unset = [name for name in ABILITIES if name not in scores]
    left = points - sum(scores.values())
    if left < least * len(unset):
        spent = sum(scores.values()) + least * len(unset)
        reason = "ability_points_kept" if unset else "ability_points"
        raise Illegal(reason, spent=spent, most=points, least=least)
    for place, name in enumerate(unset):
        share = left // len(unset) + (place < left % len(unset))
        scores[name] = min(share, ancestry.first_ability)
    return replace(sheet, abilities={name: scores[name] for name in ABILITIES})


def _with_skills(book: Book, sheet: Sheet, draft: Draft) -> Sheet:
    growth, before = book.growth, sheet
    skills, talents = draft.scores_of(SKILLS), draft.scores_of(book.talents)
    for name, score in skills.items():
        if score > growth.first_skill:
            raise Illegal("skill_high", kind=name, score=score, most=growth.first_skill)
    ranks = [rank for rank in growth.talent_ranks if rank <= growth.first_talent]
    for key, score in talents.items():
        if score and score not in ranks:
            raise Illegal("talent_rank", kind=key, score=score, choices=list(map(str, ranks)))
    sheet = replace(
        sheet,
        skills={name: score for name, score in {**sheet.skills, **skills}.items() if score},
        talents={key: score for key, score in {**sheet.talents, **talents}.items() if score},
    )
    spent, most = sum(sheet.skills.values()), max(growth.skill_points, sum(before.skills.values()))
    if spent > most:
        raise Illegal("skill_points", spent=spent, most=most)
    spent, most = sum(sheet.talents.values()), talent_points(book, sheet)
    if spent > most and (talents or "int" in draft.scores):
        raise Illegal("talent_points", spent=spent, most=most, base=growth.talent_points)
    return sheet


def _with_gear(book: Book, sheet: Sheet, draft: Draft) -> Sheet:
    """What the draft names is free. It takes the place of what was in that hand, or worn."""
    start = sheet
    if draft.main is not None and not (sheet.main and sheet.main.key == draft.main):
        sheet = replace(sheet, main=None)
    if draft.off is not None:
        sheet = replace(sheet, off=None)
    if any(key in book.armours for key in draft.wear):
        sheet = replace(sheet, armour=None)
    named = [*filter(None, (draft.main, draft.off)), *draft.wear]
    for key in dict.fromkeys((*named, *draft.carry, *(draft.quick or ()))):
        if key in book.growth.barred and not inventory.counts(start)[key]:
            raise Illegal("barred", ware=key)
        has = inventory.counts(sheet)[key]
        used = (*named, *(draft.quick or ())).count(key)
        wanted = max(used, draft.carry.get(key, has))
        for _ in range(has, wanted):
            sheet = inventory.added(book, sheet, Item(key))
        for _ in range(wanted, has):
            sheet = inventory.removed(sheet, key)[0]
    sheet = outfit.dressed(book, sheet, draft)
    outfit.check_strength(book, sheet, [item.key for item in inventory.items(sheet)])
    most = max(book.growth.first_supplies, len(start.quick) + len(start.pack))
    if (count := len(sheet.quick) + len(sheet.pack)) > most:
        raise Illegal("many_supplies", count=count, most=most)
    return _with_heirloom(book, sheet, draft.magic) if draft.main else sheet


def _with_heirloom(book: Book, sheet: Sheet, magic: str) -> Sheet:
    """One piece is of tier 1: the weapon, which is specialised or else adds to its skill."""
    if not sheet.main or (not magic and any(item.tier for item in inventory.items(sheet))):
        return sheet
    key = sheet.main.key
    if magic and not book.weapons[key].magic:
        raise Illegal("not_magic", ware=key)
    bonuses = () if magic else ("clubs" if book.weapons[key].magic else "spades",)
    return replace(sheet, main=Item(key, tier=1, bonuses=bonuses, magic=magic))
