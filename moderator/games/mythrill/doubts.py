"""What in a host's rules loads, but cannot work as they must have meant."""

from collections.abc import Iterator

from moderator.engine.effects import Modifier
from moderator.games.mythrill.book import Book
from moderator.games.mythrill.effects.possessions import Gain
from moderator.games.mythrill.effects.statuses import Attach
from moderator.games.mythrill.entries import Action, Doer, Entry, Feature, Role, Status

Doubt = tuple[str, ...]  # what is wrong, and then the field, if it is one


def doubts(book: Book) -> list[str]:
    granted = _granted(book)
    return [
        str(book.tables[key].mistake(*doubt))
        for key, entry in book.entries.items()
        if book.tables[key].own
        for doubt in (*_unreachable(book, entry, granted), *_idle(book, entry))
    ]


def _granted(book: Book) -> set[str]:
    effects = [effect for entry in book.entries.values() for effect in entry.all_effects]
    return {
        *(action for status in book.statuses.values() for action in status.grants),
        *(effect.key for effect in effects if isinstance(effect, Gain)),
        *(effect.status for effect in effects if isinstance(effect, Attach) and effect.status),
    }


def _unreachable(book: Book, entry: Entry, granted: set[str]) -> Iterator[Doubt]:
    if isinstance(entry, Status) and entry.key not in granted:
        yield (f'nothing attaches it; add an effect {{ do = "attach", status = "{entry.key}" }}',)
    elif entry.dormant and entry.key not in granted and not getattr(entry, "unlock", ()):
        yield "nothing grants it, so nobody will ever have it", "dormant"
    if isinstance(entry, Doer) and entry.status and entry.key not in granted:
        attaches = (e for e in entry.all_effects if isinstance(e, Attach) and not e.status)
        if not any(attaches):
            yield 'nothing attaches it; add an effect { do = "attach" }', "status"
    if isinstance(entry, Action):
        for resource in entry.cost:
            if book.root.get(resource) not in _owners(book, entry):
                yield f"whoever has this action has no {resource!r} to pay with", "cost"


def _owners(book: Book, entry: Entry) -> set[str | None]:
    root = book.root.get(entry.key)
    if root not in book.roles:
        return set(book.root.values())
    return {root, book.roles[root].team, "everyone"}


def _idle(book: Book, entry: Entry) -> Iterator[Doubt]:
    is_new = not book.tables[entry.key].shipped
    if isinstance(entry, Action) and not entry.effects and is_new:
        yield ("it has no effects, so ordering it does nothing",)
    is_held = isinstance(entry, Feature) and not entry.must_be_gained and entry.kind != "incident"
    if is_held and is_new and "effects" in book.tables[entry.key].fields:
        yield "these come with gaining it, and it is held from the start; use triggers", "effects"
    if is_new and not entry.text and entry.kind in ("action", "passive", "bonus", "artifact"):
        yield ("it has no text, so its card will not say what it does",)
    if isinstance(entry, Role) and is_new:
        twins = [r for r in book.roles.values() if r is not entry and r.name == entry.name]
        if twins:
            yield (
                f"the role {twins[0].key!r} has this name too; players cannot tell them apart",
                "name",
            )
    for piece in entry.pieces:
        if isinstance(piece, Modifier) and piece.of and "/" in piece.of:
            key = piece.of.partition("/")[0]
            other = book.entries.get(key)
            if other and piece.of not in {part.address(key) for part in other.pieces}:
                yield f"nothing in {key!r} has the label of {piece.of!r}", "modifiers"
