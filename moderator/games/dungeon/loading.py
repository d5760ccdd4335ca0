"""Builds the book from the data files and a host's settings."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.resources import files
from pkgutil import walk_packages
from typing import Any

from moderator.engine.datafiles import Model, mistake, refuse
from moderator.engine.ruleset import BadSetting
from moderator.engine.tables import SETTINGS, DataFolder, Tables
from moderator.engine.vocabulary import Lexicon
from moderator.engine.words import WordsFolder
from moderator.games.dungeon import actions, effects, faith, minds, world
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign import entries as campaign
from moderator.games.dungeon.entries.base import Entry, Nature, Power, Status
from moderator.games.dungeon.entries.figures import FIGURES, Figures
from moderator.games.dungeon.entries.ground import Cloud, Snare, Tile
from moderator.games.dungeon.entries.monsters import Monster
from moderator.games.dungeon.entries.wares import Gear, Spell, Ware
from moderator.games.dungeon.faith import entries as deities
from moderator.games.dungeon.settings import Settings
from moderator.games.dungeon.vocabulary import QUANTITIES, STATS, STOPPABLE, VOCABULARY
from moderator.games.dungeon.world import entries as destinations
from moderator.games.dungeon.world.flaws import flaws
from moderator.games.dungeon.world.own_map import with_own_map

KINDS: dict[str, type[Model]] = {
    "figures": Figures,
    "action": Entry,
    "term": Entry,
    "terrain": Tile,
    "zone": Cloud,
    "trap": Snare,
    "status": Status,
    "trait": Nature,
    "power": Power,
    "item": Ware,
    "gear": Gear,
    "spell": Spell,
    "monster": Monster,
    **campaign.KINDS,
    **destinations.KINDS,
    **deities.KINDS,
}

DATA = DataFolder(files(__package__) / "data", KINDS)
WORDS = WordsFolder(files(__package__) / "words")

_CARRIED = ("item", "gear", "spell")
_FIXED = ("figures", "action", "term", "terrain")  # kinds whose keys the rules themselves name
_NEEDED = ("vulnerable", "toxin", "summoned", "sea", "plain_weapon", "plain_bow", "plain_monster")
_NEEDED_BY_THE_GUILD = (campaign.GUILD, "runner")
_TAKEN = ("party", "monsters", "unknown", "edge", "anything", *_CARRIED)


def build_book(settings: Settings) -> Book:
    written = DATA.with_house_rules(with_own_map(settings))
    entries = _entries(written, _shipped())
    tables = written.only(key for key in written if key not in written.left_out)
    refuse(_gaps(written, tables))
    if written.left_out:
        entries = _entries(_spared(tables))
    symbols = {key: entry.symbol for key, entry in entries.items() if isinstance(entry, Tile)}
    refuse(tables.clashes("symbol", symbols))
    book = Book(entries, tables, settings, WORDS)
    refuse(flaws(book))
    return book


def lexicon(tables: Tables) -> Lexicon:
    _register()
    keys = {kind: tables.of_kind(kind) for kind in KINDS}
    keys["entry"] = list(tables)
    keys["thing to carry"] = [key for kind in _CARRIED for key in keys[kind]]
    keys["thing to stop"] = [*STOPPABLE, *keys["status"]]
    own = [table.fields for table in tables.values() if table.own]
    tags, numbers = ({*_shipped_words(field), *_named(own, field)} for field in ("tags", "numbers"))
    keys["tag"] = sorted({*tags, *keys["thing to carry"], *keys["monster"], *_CARRIED, "anything"})
    keys["number"] = sorted({*numbers, *STATS, *QUANTITIES})
    return Lexicon(VOCABULARY, keys)


@cache
def _register() -> None:
    """Each module of these packages adds its words to the vocabulary as it is imported."""
    for package in (effects, actions, faith, minds, world):
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)


@cache
def _shipped_words(field: str) -> frozenset[str]:
    return frozenset(_named([table.fields for table in DATA.shipped.values()], field))


def _named(value: object, field: str) -> Iterator[str]:
    """The words in every field of this name, however deep."""
    if isinstance(value, dict):
        own = value.get(field)
        names = own if isinstance(own, dict | list) else [own]
        yield from (name for name in names if isinstance(name, str))
        value = list(value.values())
    for part in value if isinstance(value, list) else ():
        yield from _named(part, field)


@cache
def _shipped() -> dict[str, Any]:
    return _entries(DATA.shipped)


def _entries(tables: Tables, unchanged: dict[str, Any] | None = None) -> dict[str, Any]:
    return tables.validate(KINDS, lexicon(tables), unchanged)


def _spared(tables: Tables) -> Tables:
    """The lists that name an entry left out lose it; anything else that needs it is a mistake."""

    def spare(field: str, value: object) -> object:
        if isinstance(value, dict):
            return {key: part for key, part in value.items() if key not in tables.left_out}
        if isinstance(value, list):
            return [part for part in value if part not in tables.left_out]
        return value

    return tables.rewritten(spare)


def _gaps(written: Tables, kept: Tables) -> Iterator[BadSetting]:
    for key, table in written.items():
        if (table.kind in _FIXED or key in (*_NEEDED, *_NEEDED_BY_THE_GUILD)) and key not in kept:
            yield mistake(SETTINGS, ["without"], f"the dungeon cannot do without {key!r}")
        elif key in _TAKEN:
            yield table.mistake("the rules keep this key for themselves; choose another")
        elif table.kind == "figures" and key != FIGURES:
            yield table.mistake(f"there is one table of figures: [figures.{FIGURES}]")
        elif table.kind == "charter" and key != campaign.GUILD:
            yield table.mistake(f"there is one charter: [charter.{campaign.GUILD}]")
        elif table.kind == "action" and not table.shipped:
            yield table.mistake("an action can only be renamed; add an item, a spell or a power")
