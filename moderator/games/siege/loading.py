"""Builds the book from the data files and a host's settings."""

from collections.abc import Collection, Iterator
from functools import cache
from importlib.resources import files

from moderator.engine.datafiles import mistake, refuse, suggestion
from moderator.engine.ruleset import BadSetting
from moderator.engine.tables import SETTINGS, DataFolder, Tables
from moderator.engine.vocabulary import Lexicon
from moderator.engine.words import WordsFolder
from moderator.games.siege import effects  # noqa: F401 (they register)
from moderator.games.siege.book import FIGURES, Book
from moderator.games.siege.entries import KINDS, Entry, Tile
from moderator.games.siege.settings import Settings
from moderator.games.siege.vocabulary import VOCABULARY

DATA = DataFolder(files(__package__) / "data", KINDS)
WORDS = WordsFolder(files(__package__) / "words")

_FIXED = ("figures", "action")  # kinds whose keys the rules themselves name
_TAKEN = ("defenders", "villagers", "horde", "monster", "unknown", "edge")
_NEEDED = ("terrain", "calling", "villager", "monster", "wave")
_LISTS = ("spells", "learns", "items", "drops", "traits", "leaders", "monsters")


def build_book(settings: Settings) -> Book:
    written = DATA.with_house_rules(settings)
    entries = written.validate(KINDS, lexicon(written), _shipped())
    tables = written.only(key for key in written if key not in written.left_out)
    refuse(_gaps(written, tables))
    if written.left_out:
        entries = _without(tables, written.left_out)
    refuse(_clashes(tables, entries, settings))
    return Book(entries, tables, settings)


@cache
def shipped_town() -> str:
    return (files(__package__) / "data" / "town.txt").read_text("utf-8")


def lexicon(tables: Tables) -> Lexicon:
    keys = {kind: tables.of_kind(kind) for kind in KINDS}
    keys["thing to carry"] = [*keys["item"], *keys["heart"], *keys["material"]]
    keys["thing to stop"] = ["acting", *keys["status"]]
    return Lexicon(VOCABULARY, keys)


@cache
def _shipped() -> dict[str, Entry]:
    return DATA.shipped.validate(KINDS, lexicon(DATA.shipped))


def _without(tables: Tables, left_out: Collection[str]) -> dict[str, Entry]:
    """The lists that name an entry left out lose it; anything else that needs it is a mistake."""

    def spared(name: str, value: object) -> object:
        if name not in _LISTS:
            return value
        if isinstance(value, dict):
            return {key: part for key, part in value.items() if key not in left_out}
        if isinstance(value, list):
            return [part for part in value if not (isinstance(part, str) and part in left_out)]
        return value

    return tables.rewritten(spared).validate(KINDS, lexicon(tables))


def _gaps(written: Tables, kept: Tables) -> Iterator[BadSetting]:
    for key, table in written.items():
        if table.kind in _FIXED and key not in kept:
            yield mistake(SETTINGS, ["without"], f"a siege cannot do without {key!r}")
        elif key in _TAKEN:
            yield table.mistake("the rules keep this key for themselves; choose another")
        elif table.kind == "figures" and key != FIGURES:
            yield table.mistake(f"there is one table of figures: [figures.{FIGURES}]")
        elif table.kind == "action" and not table.shipped:
            yield table.mistake("an action can only be renamed; add a spell, an item or a heart")
    for kind in _NEEDED:
        if not kept.of_kind(kind):
            yield mistake(SETTINGS, ["without"], f"a siege needs at least one {kind}")


def _clashes(tables: Tables, entries: dict[str, Entry], settings: Settings) -> Iterator[BadSetting]:
    symbols = {key: entry.symbol for key, entry in entries.items() if isinstance(entry, Tile)}
    yield from tables.clashes("symbol", symbols)
    callings = tables.of_kind("calling")
    for key in settings.callings:
        if key not in callings:
            problem = f"there is no calling {key!r}; {suggestion(key, callings)}"
            yield mistake(SETTINGS, ["callings"], problem)
    if (settings.waves or 0) > (most := len(tables.of_kind("wave"))):
        yield mistake(SETTINGS, ["waves"], f"there are only {most} waves, not {settings.waves}")
