"""What the tiers of a character's items add, within the caps."""

from collections import Counter
from collections.abc import Iterator

from moderator.games.d100.book import Book
from moderator.games.d100.entries.gear import Tiers
from moderator.games.d100.sheet import ABILITIES, SKILLS, Item, Sheet

_SET = "tiers_set"
_PIECES = {"helm", "legs", "hands", "feet"}  # which with the armour make a set
_JEWELS = ("necklace", "ring")
_FLAT = ("damage", "dr", "adr", "move")


def bonuses(book: Book, sheet: Sheet) -> Counter[str]:
    """By stat."""
    added = Counter[str]()
    for item in sheet.equipped:
        for stat in item.bonuses:
            added[stat] += _gift(_table(book, item), stat, item.tier)
    if not added:
        return added
    for stat in sheet.armour.bonuses if sheet.armour else ():
        added[stat] += _gift(book.tiers.get(_SET), stat, _tier_of_set(book, sheet))
    figures = book.figures
    room = max(0, figures.most_skills - sum(sheet.skills.values()))
    for stat, amount in added.items():
        added[stat] = min(amount, figures.most_flat if stat in _FLAT else figures.most_percent)
        if stat in SKILLS:
            added[stat] = min(added[stat], room)
            room -= added[stat]
    return added


def raisable(book: Book, item: Item) -> Iterator[str]:
    """The stats that an item of its sort and tier may have as bonuses."""
    table, armour = _table(book, item), book.armours.get(item.key)
    weight = book.weights.get(armour.weight or "") if armour else None
    for one in filter(None, (table, book.tiers.get(_SET) if armour else None)):
        abilities = weight.abilities if weight else one.abilities
        for sort in one.gives:
            stats = {"skill": SKILLS, "ability": abilities}.get(sort, (sort,))
            yield from (stat for stat in stats if _gift(one, stat, item.tier))


def _table(book: Book, item: Item) -> Tiers | None:
    if weapon := book.weapons.get(item.key):
        return book.tiers.get(f"tiers_weapon_{weapon.hands}")
    if shield := book.shields.get(item.key):
        return book.tiers.get(f"tiers_shield_{shield.hands}")
    apparel = book.apparel.get(item.key)
    return book.tiers.get("tiers_jewel" if apparel and apparel.slot in _JEWELS else "tiers_armour")


def _gift(table: Tiers | None, stat: str, tier: int) -> int:
    sort = "skill" if stat in SKILLS else "ability" if stat in ABILITIES else stat
    rows = (row for name, row in table.gives.items() if name == sort) if table and tier else ()
    return next((row[tier - 1] for row in rows), 0)


def _tier_of_set(book: Book, sheet: Sheet) -> int:
    worn = {book.apparel[one.key].slot: one.tier for one in sheet.worn if one.key in book.apparel}
    tiers = [tier for slot, tier in worn.items() if slot in _PIECES]
    return min(*tiers, sheet.armour.tier) if sheet.armour and len(tiers) == len(_PIECES) else 0
