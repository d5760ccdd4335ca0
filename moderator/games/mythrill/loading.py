"""Builds the book from the data files and a host's settings."""

from collections import defaultdict
from functools import cache
from importlib.resources import files

from moderator.engine.tables import DataFolder, Table, Tables, with_dependants
from moderator.engine.vocabulary import Lexicon
from moderator.games.mythrill import conditions, effects, selectors  # noqa: F401 (they register)
from moderator.games.mythrill.book import Book
from moderator.games.mythrill.effects.statuses import Attach
from moderator.games.mythrill.entries import EVERYONE, KINDS, Doer, Entry, Role
from moderator.games.mythrill.settings import Settings
from moderator.games.mythrill.vocabulary import STOPPABLE, VOCABULARY

DATA = DataFolder(files(__package__) / "data", KINDS)


def build_book(settings: Settings) -> Book:
    tables = DATA.with_house_rules(settings)
    entries = _entries(tables, unchanged=_shipped())
    left_out = set(tables.left_out)
    if not settings.incidents:
        left_out |= {key for key, entry in entries.items() if entry.kind == "incident"}
    gone = with_dependants(left_out, {key: _needs(entry) for key, entry in entries.items()})
    kept = [entry for key, entry in entries.items() if key not in gone]
    _check_owners(kept, tables)
    return Book(kept, tables.only(entry.key for entry in kept), settings)


@cache
def _shipped() -> dict[str, Entry]:
    return _entries(DATA.shipped)


def _entries(tables: Tables, unchanged: dict[str, Entry] | None = None) -> dict[str, Entry]:
    lexicon = _lexicon(tables)
    return tables.build(lambda table: _entry(table, lexicon), unchanged)


def _lexicon(tables: Tables) -> Lexicon:
    keys: dict[str, list[str]] = defaultdict(list)
    for key, table in tables.items():
        sorts = {"entry", table.kind} | (table.fields.keys() & {"status", "resource"})
        for sort in sorts:
            keys[sort].append(key)
    keys["owner"] = [EVERYONE, *tables]
    keys["role or team"] = keys["role"] + keys["team"]
    keys["thing to stop"] = [*STOPPABLE, *keys["status"]]
    return Lexicon(VOCABULARY, keys)


def _entry(table: Table, lexicon: Lexicon) -> Entry:
    implied = {"of": table.key.rpartition(".")[0] or None, "key": table.key, "kind": table.kind}
    entry = table.validate(KINDS[table.kind], context=lexicon, **implied)
    if problem := _problem(entry):
        raise table.mistake(problem)
    return entry


def _problem(entry: Entry) -> str | None:
    if entry.of is None and entry.kind not in ("team", "role", "form", "double", "status", "pack"):
        return f'it belongs to nothing: begin its key with its owner\'s, as in "chief.{entry.key}"'
    has_status = isinstance(entry, Doer) and entry.status is not None
    if not has_status and any(isinstance(e, Attach) and not e.status for e in entry.all_effects):
        return "an attach effect names no status, and the entry has none of its own"
    return None


def _check_owners(entries: list[Entry], tables: Tables) -> None:
    owners = {entry.key: entry.of for entry in entries}
    for key, owner in owners.items():
        chain = [key]
        while owner and owner not in chain:
            chain.append(owner)
            owner = owners.get(owner)
        if owner == key:
            problem = f"it belongs to itself: {' < '.join([*chain, key])}"
            raise tables[key].mistake(problem, "of")


def _needs(entry: Entry) -> tuple[str | None, ...]:
    return (entry.of, entry.team) if isinstance(entry, Role) else (entry.of,)
