"""Builds the book from the data files and a host's settings."""

from collections.abc import Collection, Iterator
from functools import cache
from importlib.resources import files

from moderator.engine.datafiles import mistake, refuse, suggestion
from moderator.engine.ruleset import BadSetting
from moderator.engine.tables import SETTINGS, DataFolder, Tables
from moderator.engine.vocabulary import Lexicon
from moderator.games.d100 import recruiting
from moderator.games.d100.book import FIGURES, GROWTH, NEEDED, WORDS, Book
from moderator.games.d100.effects import blows, conditions, footwork, health  # noqa: F401
from moderator.games.d100.entries import KINDS
from moderator.games.d100.entries.base import Entry
from moderator.games.d100.settings import Settings
from moderator.games.d100.vocabulary import STOPPABLE, VOCABULARY

DATA = DataFolder(files("moderator.games.d100") / "data", KINDS)

_INDISPENSABLE = ("terrain", "character", "encounter", "ancestry")
_ONLY = {"figures": FIGURES, "growth": GROWTH}
_LISTS = (
    "cards", "deck", "quick", "pack", "spare", "worn", "stowed", "natures", "monsters", "implies",
)  # fmt: skip
_KEYED = ("goods", "talents", "provisions", "aids")


def build_book(settings: Settings) -> Book:
    written = DATA.with_house_rules(settings)
    entries = written.validate(KINDS, lexicon(written), _shipped())
    tables = written.only(key for key in written if key not in written.left_out)
    refuse(_gaps(written, tables))
    if written.left_out:
        entries = _without(tables, written.left_out)
    book = Book(entries, tables, settings)
    refuse(_clashes(book))
    return book


def lexicon(tables: Tables) -> Lexicon:
    keys = {kind: tables.of_kind(kind) for kind in KINDS}
    keys["status"] += keys["condition"]
    keys["burden"] = [*keys["weight"], *keys["shield"]]
    keys["thing to stop"] = [*STOPPABLE, *keys["status"]]
    return Lexicon(VOCABULARY, keys)


@cache
def _shipped() -> dict[str, Entry]:
    return DATA.shipped.validate(KINDS, lexicon(DATA.shipped))


def _without(tables: Tables, left_out: Collection[str]) -> dict[str, Entry]:
    """The lists that name an entry left out lose it; anything else that needs it is a mistake."""

    def spared(name: str, value: object) -> object:
        if name in _KEYED and isinstance(value, dict):
            return {key: one for key, one in value.items() if key not in left_out}
        if not (name in _LISTS and isinstance(value, list)):
            return value
        named = (
            (one, one.get("kind", one.get("item")) if isinstance(one, dict) else one)
            for one in value
        )
        return [one for one, key in named if key not in left_out]

    return tables.rewritten(spared).validate(KINDS, lexicon(tables))


def _gaps(written: Tables, kept: Tables) -> Iterator[BadSetting]:
    for key, table in written.items():
        if key in NEEDED and key not in kept:
            yield mistake(SETTINGS, ["without"], f"the game cannot do without {key!r}")
        elif not table.shipped and key in WORDS.translations["en"]:
            yield table.mistake("the rules keep this key for themselves; choose another")
        elif key != (only := _ONLY.get(table.kind, key)):
            yield table.mistake(f"there is one table of {table.kind}: [{table.kind}.{only}]")
        elif table.kind == "rest" and key not in NEEDED:
            yield table.mistake("the three rests can be changed, but no other added")
    for kind in _INDISPENSABLE:
        if not kept.of_kind(kind):
            yield mistake(SETTINGS, ["without"], f"the game needs at least one {kind}")


def _clashes(book: Book) -> Iterator[BadSetting]:
    tables = book.tables
    yield from tables.clashes("symbol", {key: tile.symbol for key, tile in book.tiles.items()})
    for key, person in (*book.characters.items(), *book.monsters.items()):
        try:
            recruiting.sheet_of(book, person)
        except ValueError as error:
            yield tables[key].mistake(str(error))
    wares = [*book.tables, *book.settings.without]
    for key in book.growth.barred:
        if key not in wares:
            yield tables[GROWTH].mistake(f"there is no {key!r}; {suggestion(key, wares)}", "barred")
    for kind, choices in (("character", book.characters), ("encounter", book.encounters)):
        for key in getattr(book.settings, f"{kind}s"):
            if key not in choices:
                problem = f"there is no {kind} {key!r}; {suggestion(key, choices)}"
                yield mistake(SETTINGS, [f"{kind}s"], problem)
