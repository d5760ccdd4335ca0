"""The book as templates see it."""

from moderator.engine.effects import Trait
from moderator.engine.events import Json
from moderator.games.mythrill.book import Book
from moderator.games.mythrill.effects.health import Hit
from moderator.games.mythrill.entries import Action, Body, Entry, Execution, Feature, Role
from moderator.games.mythrill.night.effect import does, harms
from moderator.games.mythrill.wording import WORDS

_GATES = {"inside": "inside", "hosting": "hosting", "host_team": "hosting", "altar": "altar"}


def reference(book: Book, language: str) -> Json:
    return {
        "settings": book.settings.model_dump(mode="json"),
        "house_rules": book.tables.house_rules(),
        "entries": {key: _entry(book, entry, language) for key, entry in book.entries.items()},
        "teams": list(book.teams),
        "roles": list(book.roles),
        "events": list(book.events),
    }


def _entry(book: Book, entry: Entry, language: str) -> Json:
    conditions = entry.when if isinstance(entry, Trait | Action) else ()
    if isinstance(entry, Feature):
        conditions += entry.unlock
    facts = {
        "key": entry.key,
        "kind": entry.kind,
        "of": entry.of,
        "parts": [part.key for part in book.parts(entry.key, Entry)],
        "gate": next((_GATES[c.text] for c in conditions if c.text in _GATES), None),
        "data": book.tables[entry.key].fields,
    }
    return WORDS.of(book.tables, entry.key, language) | facts | _figures(book, entry)


def _figures(book: Book, entry: Entry) -> Json:
    if isinstance(entry, Role):
        return entry.model_dump(include={"hp", "team", "seats", "newcomer"})
    if isinstance(entry, Body):
        return {"hp": entry.hp}
    if isinstance(entry, Execution):
        return {"cycle": entry.cycle, "for_dead": entry.for_dead, "harmful": harms(book, entry)}
    if not isinstance(entry, Action):
        return {}
    hit = next((e for e in entry.all_effects if isinstance(e, Hit) and e.amount), None)
    shown = {"cycle", "targets", "charges", "cooldown", "together", "cost"}
    return entry.model_dump(include=shown) | {
        "damage": hit.amount if hit else None,
        "type": hit.type if hit else None,
        "harmful": harms(book, entry),
        "attack": does(entry, "hit", "kill"),
    }
