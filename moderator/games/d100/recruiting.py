"""From a table of a data file or a scenario to a sheet, and from a sheet to a fighter."""

from collections.abc import Collection
from dataclasses import asdict, replace
from typing import Any

from moderator.engine.datafiles import known
from moderator.engine.events import Json
from moderator.games.d100 import tiers
from moderator.games.d100.book import Book
from moderator.games.d100.entries.people import Character, ItemTable, Monster, Person, SheetTable
from moderator.games.d100.profile import Profile, full_body, hearts_of
from moderator.games.d100.sheet import ABILITIES, SKILLS, Item, Sheet
from moderator.games.d100.state import FOES, PARTY, Fighter, Stance
from moderator.games.d100.vocabulary import VOCABULARY
from moderator.grid.board import Square

BLANK = Sheet(abilities=dict.fromkeys(ABILITIES, 9))
"""Its abilities are the highest that give no bonus."""

_PLAIN = ("xp", "plain_hearts", "frame", "stride", "hide", "backpack", "traits")
_HANDS = {"weapon": "main", "off_hand": "off", "armour": "armour"}
_LISTS = ("deck", "cards", "natures", "quick", "pack")
_TABLES = ("abilities", "skills", "talents", "goods")
_ITEMS = ("worn", "spare", "stowed")


def sheet_of(book: Book, table: SheetTable, beneath: Sheet = BLANK) -> Sheet:
    """Raises `ValueError` for what the rules do not have, or what no two hands could hold."""
    given: dict[str, Any] = {key: getattr(table, key) for key in _PLAIN}
    for key, choices, what in (
        ("deck", book.cards, "card"),
        ("cards", book.cards, "card"),
        ("natures", book.tables.of_kind("nature") if table.natures else (), "nature"),
        ("quick", book.supplies, "potion or poison"),
        ("pack", book.supplies, "potion or poison"),
    ):
        if (names := getattr(table, key)) is not None:
            given[key] = tuple(book.key(name, choices, what) for name in names)
    for key, kinds, what in (("talents", book.talents, "skill"), ("goods", book.goods, "good")):
        if (counts := getattr(table, key)) is not None:
            given[key] = {book.key(name, kinds, what): n for name, n in counts.items()}
    given["ancestry"] = table.ancestry and book.key(table.ancestry, book.ancestries, "ancestry")
    given |= _gear(book, table)
    sheet = replace(
        beneath,
        abilities=_scores(beneath.abilities, table.abilities, ABILITIES, "ability"),
        skills=_scores(beneath.skills, table.skills, SKILLS, "skill"),
        **{key: value for key, value in given.items() if value is not None},
    )
    held = (book.weapons.get(i.key) or book.shields[i.key] for i in (sheet.main, sheet.off) if i)
    if sum(thing.hands for thing in held) > 2:
        raise ValueError("the weapon and the off hand need more than two hands")
    if len(sheet.quick) > book.figures.quick_slots:
        raise ValueError(f"only {book.figures.quick_slots} things can be at hand; use the pack")
    return sheet


def _scores(beneath: Any, given: dict[str, int], names: Collection[str], what: str) -> Json:
    return {**beneath, **{known(name, names, what): score for name, score in given.items()}}


def _gear(book: Book, table: SheetTable) -> Json:
    held = (*book.weapons, *book.shields)
    given: Json = {
        "main": table.weapon and item_of(book, table.weapon, book.weapons, "weapon"),
        "off": table.off_hand and item_of(book, table.off_hand, held, "weapon or shield"),
        "armour": table.armour and item_of(book, table.armour, book.armours, "armour"),
    }
    if table.worn is not None:
        given["worn"] = tuple(item_of(book, one, book.apparel, "apparel") for one in table.worn)
    if table.spare is not None:
        given["spare"] = tuple(item_of(book, one, held, "weapon or shield") for one in table.spare)
    if table.stowed is not None:
        dress = (*book.armours, *book.apparel)
        given["stowed"] = tuple(item_of(book, i, dress, "armour or apparel") for i in table.stowed)
    return given


def item_of(book: Book, table: ItemTable, choices: Collection[str], what: str) -> Item:
    """Raises `ValueError`."""
    key = book.key(table.item, choices, what)
    magic = table.magic and book.key(table.magic, book.magics, "specialisation")
    if magic and not (key in book.weapons and book.weapons[key].magic):
        raise ValueError(f"only a magic weapon can be specialised, and {key!r} is none")
    if table.element:
        known(table.element, VOCABULARY.words["element"], "element")
    item = Item(key, table.upgrade, table.tier, table.bonuses, magic, table.element)
    for stat in item.bonuses:
        known(stat, list(tiers.raisable(book, item)), f"bonus at tier {item.tier} of {key} called")
    if len(set(item.bonuses)) < len(item.bonuses):
        raise ValueError(f"{key} has a bonus twice")
    return item


def table_of(sheet: Sheet) -> Json:
    """The reverse of `sheet_of`."""
    table: Json = {key: dict(getattr(sheet, key)) for key in _TABLES}
    table |= {key: getattr(sheet, key) for key in (*_PLAIN, *_LISTS, "ancestry")}
    table |= {key: item_table(i) for key, part in _HANDS.items() if (i := getattr(sheet, part))}
    table |= {key: [*map(item_table, getattr(sheet, key))] for key in _ITEMS}
    return {key: list(value) if isinstance(value, tuple) else value for key, value in table.items()}


def item_table(item: Item) -> Json:
    table = asdict(item) | {"item": item.key, "bonuses": list(item.bonuses)}
    return {key: value for key, value in table.items() if value and key != "key"}


def fighter(book: Book, sheet: Sheet, name: str, square: Square, side: str = PARTY) -> Fighter:
    """Fresh."""
    unit = Fighter(
        id=name,
        side=side,
        square=square,
        hp=0,
        max_hp=0,
        sheet=sheet,
        body=full_body(sheet),
        hearts=sum(heart.rank for heart in hearts_of(book, sheet)),
    )
    Profile(book, unit).refit()
    return unit


def recruit(book: Book, person: Person, name: str, square: Square) -> Fighter:
    origin = person.key if isinstance(person, Character) else ""
    unit = fighter(book, replace(sheet_of(book, person), origin=origin), name, square)
    unit.mind = person.mind
    if isinstance(person, Monster):
        unit.side, unit.kind, unit.size = FOES, person.key, person.size
        unit.stance, unit.awake = Stance(defence=person.defence), False
    else:
        unit.fortune = book.settings.fortune
    return unit
