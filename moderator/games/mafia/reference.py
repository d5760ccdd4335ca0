"""The book as templates see it."""

from moderator.engine.events import Json
from moderator.games.mafia.book import WORDS, Book
from moderator.games.mafia.entries import Action, Entry, Held, Role, Side
from moderator.games.mafia.settings import SPLITS

_WRITTEN_BY_THE_HOST = {"rules_files", "house_rules", "without"}


def reference(book: Book, language: str) -> Json:
    """A closed setup keeps the host's roles and house rules to themselves."""
    is_open = book.settings.open_setup
    hidden = set() if is_open else {"setup", "roles", *_WRITTEN_BY_THE_HOST}
    settings = book.settings.model_dump(mode="json", exclude=hidden)
    house_rules = book.tables.house_rules()
    return {
        "settings": settings,
        "splits": {name: settings[name] for name in SPLITS},
        "house_rules": house_rules if is_open else {change: [] for change in house_rules},
        "entries": {key: _entry(book, entry, language) for key, entry in book.entries.items()},
    }


def _entry(book: Book, entry: Entry, language: str) -> Json:
    words = WORDS.of(book.tables, entry.key, language)
    facts: Json = {"key": entry.key, "kind": entry.kind, "data": book.tables[entry.key].fields}
    if isinstance(entry, Action):
        shown = {"phase", "targets", "aim", "shared", "free", "public", "shots", "repeat"}
        facts |= entry.model_dump(include=shown) | {"verb": words["name"]}
    if isinstance(entry, Held):
        facts |= {"actions": list(entry.actions), "circle": entry.circle}
    if isinstance(entry, Side):
        facts |= {"wins": entry.wins, "hostile": entry.hostile}
    if isinstance(entry, Role):
        parts = book.character(entry.key).parts
        facts |= {"side": entry.side, "parts": [{"text_key": p.key, "n": p.number} for p in parts]}
    return words | facts
