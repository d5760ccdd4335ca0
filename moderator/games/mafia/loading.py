"""Builds the book from the data files and a host's settings."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from moderator.engine.datafiles import refuse
from moderator.engine.tables import DataFolder, Table, Tables, with_dependants
from moderator.engine.vocabulary import Lexicon
from moderator.games.mafia import conditions, effects, selectors  # noqa: F401 (they register)
from moderator.games.mafia.book import Book
from moderator.games.mafia.entries import KINDS, Action, Entry, Held, Role
from moderator.games.mafia.settings import Settings
from moderator.games.mafia.turn.effect import effects_of
from moderator.games.mafia.vocabulary import STOPPABLE, VOCABULARY

DATA = DataFolder(files(__package__) / "data", KINDS)


def build_book(settings: Settings) -> Book:
    tables = DATA.with_house_rules(settings)
    entries = _entries(tables, unchanged=_shipped())
    gone = with_dependants(tables.left_out, {key: _needs(one) for key, one in entries.items()})
    kept = {key: _without(entry, gone) for key, entry in entries.items() if key not in gone}
    book = Book(kept, tables.only(kept), settings)
    refuse(
        tables[key].mistake(problem, field)
        for key, entry in kept.items()
        if tables[key].own
        for field, problem in _problems(book, entry)
    )
    book.ranks = _ranks(book)
    return book


@cache
def _shipped() -> dict[str, Entry]:
    return _entries(DATA.shipped)


def _entries(tables: Tables, unchanged: dict[str, Entry] | None = None) -> dict[str, Entry]:
    lexicon = _lexicon(tables)
    return tables.build(lambda table: _entry(table, lexicon), unchanged)


def _lexicon(tables: Tables) -> Lexicon:
    keys: dict[str, list[str]] = defaultdict(list)
    for key, table in tables.items():
        keys[table.kind].append(key)
    keys["flip_side"], keys["flip_role"] = keys["side"], keys["role"]
    keys["entry"] = list(tables)
    keys["trait"] = keys["role"] + keys["modifier"] + keys["status"]
    keys["effect"] = list(VOCABULARY.effects)
    keys["thing to stop"] = [*STOPPABLE, *(do for do in VOCABULARY.effects if do != "die")]
    return Lexicon(VOCABULARY, keys)


def _entry(table: Table, lexicon: Lexicon) -> Entry:
    if not table.key.replace("_", "").replace("-", "").replace(".", "").isalnum():
        raise table.mistake("a key may hold only letters, digits, _ and -")
    return table.validate(KINDS[table.kind], context=lexicon, key=table.key, kind=table.kind)


def _problems(book: Book, entry: Entry) -> Iterator[tuple[str, str]]:
    """What only the whole book shows, with the field in which it lies."""
    if isinstance(entry, Role):
        try:
            book.check(entry.key, entry.side)
        except ValueError as error:
            yield "has" if "has" in book.tables[entry.key].fields else "modifiers", str(error)
    if isinstance(entry, Action):
        for effect in effects_of(entry):
            if effect.sways(book) and effect.to.name not in selectors.KNOWN_AT_NIGHTFALL:
                choices = ", ".join(selectors.KNOWN_AT_NIGHTFALL)
                problem = f"{effect.do} changes actions, so it comes before anyone has visited"
                yield "effects", f"{problem}; `to` may be: {choices}"
    if isinstance(entry, Held):
        for modifier in entry.modifiers:
            if (modifier.stat == "vote") != (modifier.becomes is None):
                yield "modifiers", "a vote takes set, add or times; a side or a role takes becomes"
            elif modifier.stat == "vote" and modifier.chance is not None:
                yield "modifiers", "a vote is counted as it is cast, so it cannot have a chance"


def _ranks(book: Book) -> dict[str, int]:
    found, precedence = {}, book.settings.precedence
    for key, action in book.actions.items():
        ranks = [rank for rank in precedence if rank in action.does]
        swaying = {effect.do for effect in effects_of(action) if effect.sways(book)}
        if swaying:
            found[key] = precedence.index(action.rank or next(r for r in ranks if r in swaying))
    return found


def _needs(entry: Entry) -> set[str]:
    if isinstance(entry, Role):
        return {*entry.gives, *entry.actions, entry.side, entry.seems or entry.key}
    return set(entry.gives)


def _without(entry: Entry, left_out: set[str]) -> Entry:
    """A side goes on without its kill, and a Mason without his circle."""
    if not isinstance(entry, Held) or left_out.isdisjoint([entry.circle, *entry.actions]):
        return entry
    actions = tuple(key for key in entry.actions if key not in left_out)
    circle = None if entry.circle in left_out else entry.circle
    return entry.model_copy(update={"actions": actions, "circle": circle})
