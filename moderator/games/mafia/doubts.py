"""What in a host's rules loads, but cannot work as it was meant to."""

from collections.abc import Iterator

from moderator.games.mafia.book import Book
from moderator.games.mafia.effects.steering import Attach
from moderator.games.mafia.entries import Action, Circle, Entry, Role, Status
from moderator.games.mafia.setups import Deck, possible_traits

_FOR_ONE_NIGHT = {"block", "redirect", "swap", "hide", "protect", "guard"}
_WHAT_A_TEXT_TELLS = {"effects", "triggers", "vetoes", "modifiers", "pierces", "when", "wins"}


def doubts(book: Book, deck: Deck) -> list[str]:
    return [
        str(book.tables[key].mistake(doubt))
        for key, entry in book.entries.items()
        if book.tables[key].own
        for doubt in (
            *_misdescribed(book, entry),
            *_unused(book, deck, entry),
            *_mistimed(book, entry),
        )
    ]


def _unused(book: Book, deck: Deck, entry: Entry) -> Iterator[str]:
    key, held = entry.key, book.held.values()
    if isinstance(entry, Action) and not any(key in trait.actions for trait in held):
        yield f'nobody has this action; give a role: actions = ["{key}"]'
    if isinstance(entry, Status) and not any(key in e.gives for e in book.entries.values()):
        yield f'nothing attaches this status; add an effect: {{ do = "attach", status = "{key}" }}'
    if isinstance(entry, Circle) and not any(trait.circle == key for trait in held):
        yield f'nobody is in this circle; give a role or a side: circle = "{key}"'
    is_new = isinstance(entry, Role) and not book.tables[key].shipped
    if is_new and not _is_dealt(book, deck, entry):
        yield "the setup in force never deals this role; name it in the setting `roles`"


def _mistimed(book: Book, entry: Entry) -> Iterator[str]:
    if not isinstance(entry, Action):
        return
    if entry.phase == "day":
        for do in sorted(entry.does & _FOR_ONE_NIGHT):
            yield f"a day action is over at once, so its {do} changes nothing; attach a status"
        return
    for effect in entry.effects:
        if isinstance(effect, Attach) and (effect.wait, effect.turns) == (0, 1):
            kit = book.kit((effect.status,))
            if "vote" in kit.modifiers or "elimination" in kit.vetoes:
                yield f"{effect.status!r} ends at dawn, before there is a vote; add wait = 1"


def _misdescribed(book: Book, entry: Entry) -> Iterator[str]:
    table = book.tables[entry.key]
    changed = sorted(table.changed.keys() & _WHAT_A_TEXT_TELLS)
    if table.shipped and entry.text and changed and "text" not in table.changed:
        yield f"`{changed[0]}` is changed, and players still read the old `text`; give a new one"
    conditional = "when" in table.fields or any(piece.when for piece in entry.pieces)
    if conditional and not entry.text and not isinstance(entry, Status):
        yield "it has conditions, which only a `text` can explain to its player"


def _is_dealt(book: Book, deck: Deck, role: Entry) -> bool:
    return any(trait is role for trait in possible_traits(book, deck, deck.seats[-1]))
