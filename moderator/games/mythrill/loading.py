"""Builds the book from the data files and a host's settings."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from moderator.engine.datafiles import mistake, read_toml, suggestion, validate
from moderator.engine.events import Json
from moderator.engine.vocabulary import Lexicon
from moderator.games.mythrill import conditions, effects, selectors  # noqa: F401 (they register)
from moderator.games.mythrill.book import Book
from moderator.games.mythrill.effects.statuses import Attach
from moderator.games.mythrill.entries import EVERYONE, KINDS, Doer, Entry, Role
from moderator.games.mythrill.settings import Settings
from moderator.games.mythrill.vocabulary import STOPPABLE, VOCABULARY

SETTINGS = "settings"


class _Table(NamedTuple):
    source: str
    path: tuple[str, ...]
    kind: str
    fields: Json


def build_book(settings: Settings) -> Book:
    tables, entries = _shipped()
    if settings.house_rules:
        added = dict(_tables(settings.house_rules, SETTINGS, "house_rules"))
        for key in added.keys() & tables.keys():
            new, old = added[key], tables[key]
            if new.kind != old.kind:
                raise mistake(SETTINGS, new.path, f"this key is taken by the {old.kind} {key!r}")
            added[key] = new._replace(fields=old.fields | new.fields)
        tables = tables | added
        entries = entries | _entries(added, _lexicon(tables))
    for key in settings.without:
        if key not in entries:
            problem = f"there is no entry {key!r}; {suggestion(key, entries)}"
            raise mistake(SETTINGS, ["without"], problem)
    left_out = set(settings.without)
    if not settings.incidents:
        left_out |= {key for key, entry in entries.items() if entry.kind == "incident"}
    kept = _pruned(entries, left_out)
    _check_owners(kept, tables)
    return Book(kept, {entry.key: tables[entry.key].fields for entry in kept}, settings)


@cache
def _shipped() -> tuple[dict[str, _Table], dict[str, Entry]]:
    tables: dict[str, _Table] = {}
    for file in sorted((files(__package__) / "data").iterdir(), key=lambda file: file.name):
        tables.update(_tables(read_toml(file), file.name))
    return tables, _entries(tables, _lexicon(tables))


def _tables(document: Json, source: str, *path: str) -> Iterator[tuple[str, _Table]]:
    seen = set()
    for kind, tables in document.items():
        if kind not in KINDS:
            raise mistake(source, [*path, kind], f"unknown kind; {suggestion(kind, KINDS)}")
        if not isinstance(tables, dict):
            raise mistake(source, [*path, kind], "should be a table of entries, by key")
        for key, fields in tables.items():
            if not isinstance(fields, dict):
                raise mistake(source, [*path, kind, key], "should be a table")
            if key in seen:
                raise mistake(source, [*path, kind, key], "another entry has this key")
            seen.add(key)
            yield key, _Table(source, (*path, kind, key), kind, fields)


def _lexicon(tables: dict[str, _Table]) -> Lexicon:
    keys: dict[str, list[str]] = defaultdict(list)
    for key, table in tables.items():
        sorts = {"entry", table.kind} | (table.fields.keys() & {"status", "resource"})
        for sort in sorts:
            keys[sort].append(key)
    keys["owner"] = [EVERYONE, *tables]
    keys["role or team"] = keys["role"] + keys["team"]
    keys["thing to stop"] = [*STOPPABLE, *keys["status"]]
    return Lexicon(VOCABULARY, keys)


def _entries(tables: dict[str, _Table], lexicon: Lexicon) -> dict[str, Entry]:
    entries = {}
    for key, table in tables.items():
        fields = {"of": key.rpartition(".")[0] or None} | table.fields
        fields |= {"key": key, "kind": table.kind}
        entry = validate(KINDS[table.kind], fields, table.source, *table.path, context=lexicon)
        if problem := _problem(entry):
            raise mistake(table.source, table.path, problem)
        entries[key] = entry
    return entries


def _problem(entry: Entry) -> str | None:
    if entry.of is None and entry.kind not in ("team", "role", "form", "double", "status", "pack"):
        return f'it belongs to nothing: begin its key with its owner\'s, as in "chief.{entry.key}"'
    has_status = isinstance(entry, Doer) and entry.status is not None
    if not has_status and any(isinstance(e, Attach) and not e.status for e in entry.all_effects):
        return "an attach effect names no status, and the entry has none of its own"
    return None


def _check_owners(entries: list[Entry], tables: dict[str, _Table]) -> None:
    owners = {entry.key: entry.of for entry in entries}
    for key, owner in owners.items():
        chain = [key]
        while owner and owner not in chain:
            chain.append(owner)
            owner = owners.get(owner)
        if owner == key:
            problem = f"it belongs to itself: {' < '.join([*chain, key])}"
            raise mistake(tables[key].source, [*tables[key].path, "of"], problem)


def _pruned(entries: dict[str, Entry], left_out: set[str]) -> list[Entry]:
    """Without the entries left out, and whatever belongs to them."""
    while orphans := {
        key
        for key, entry in entries.items()
        if key not in left_out
        and (entry.of in left_out or (isinstance(entry, Role) and entry.team in left_out))
    }:
        left_out = left_out | orphans
    return [entry for key, entry in entries.items() if key not in left_out]
