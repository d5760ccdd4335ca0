"""What in a host's rules loads, but cannot work."""

from collections.abc import Iterator

from moderator.games.mafia.book import Book
from moderator.games.mafia.entries import Action, Circle, Entry, Held, Role, Status
from moderator.games.mafia.setups import Deck, possible_traits


def doubts(book: Book, deck: Deck) -> list[str]:
    return [
        str(book.tables[key].mistake(doubt))
        for key, entry in book.entries.items()
        if book.tables[key].own
        for doubt in _of(book, deck, entry)
    ]


def _of(book: Book, deck: Deck, entry: Entry) -> Iterator[str]:
    key, held = entry.key, book.held.values()
    if isinstance(entry, Action) and not any(key in trait.actions for trait in held):
        yield f'nobody has this action; give a role: actions = ["{key}"]'
    if isinstance(entry, Action) and entry.phase == "day":
        for do in sorted(entry.does & {"block", "redirect", "swap", "hide", "protect", "guard"}):
            yield f"a day action is over at once, so its {do} changes nothing; attach a status"
    if isinstance(entry, Status) and not any(key in e.gives for e in book.entries.values()):
        yield f'nothing attaches this status; add an effect: {{ do = "attach", status = "{key}" }}'
    if isinstance(entry, Circle) and not any(trait.circle == key for trait in held):
        yield f'nobody is in this circle; give a role or a side: circle = "{key}"'
    if (
        isinstance(entry, Role)
        and not book.tables[key].shipped
        and not _is_dealt(book, deck, entry)
    ):
        yield "the setup in force never deals this role; name it in the setting `roles`"


def _is_dealt(book: Book, deck: Deck, role: Held) -> bool:
    return any(trait is role for trait in possible_traits(book, deck, deck.seats[-1]))
