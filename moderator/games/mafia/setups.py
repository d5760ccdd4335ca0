"""Which roles are dealt."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from moderator.engine.datafiles import Mistakes, mistake, refuse, suggestion
from moderator.engine.events import Json
from moderator.engine.tables import SETTINGS
from moderator.games.mafia.book import Book
from moderator.games.mafia.entries import Held, Setup
from moderator.games.mafia.role_names import Calling
from moderator.games.mafia.settings import Settings
from moderator.games.mafia.state import State, Unit
from moderator.games.mafia.victory import victory
from moderator.games.mafia.world import World

FEWEST = 3


@dataclass(frozen=True)
class Deck:
    key: str | None  # of the setup; None for a host's own list
    roles: Sequence[Calling]
    one_of: Sequence[Sequence[Calling]] = ((),)
    extra: Sequence[Calling] = ()

    @property
    def seats(self) -> range:
        least = len(self.roles) + len(self.one_of[0])
        return range(least, least + len(self.extra) + 1)

    def certain(self, seats: int) -> list[Calling]:
        return [*self.roles, *self.extra[: max(seats - self.seats[0], 0)]]

    def possible(self, seats: int) -> list[Calling]:
        return self.certain(seats) + [calling for row in self.one_of for calling in row]

    def shown(self, seats: int) -> Json:
        one_of = [_counted(row) for row in self.one_of if row]
        return {"key": self.key, "roles": _counted(self.certain(seats)), "one_of": one_of}


def _counted(callings: Iterable[Calling]) -> list[Json]:
    return [calling._asdict() | {"count": count} for calling, count in Counter(callings).items()]


def possible_traits(book: Book, deck: Deck, seats: int) -> list[Held]:
    """All that a player may come to hold."""
    found: set[str] = set()
    edge = [key for calling in set(deck.possible(seats)) for key in calling]
    while edge:
        if (key := edge.pop()) in found:
            continue
        found.add(key)
        entry = book.entries.get(key)
        if entry is None or entry.kind == "role":
            edge += book.character(key).traits
        if entry:
            edge += entry.gives + (entry.actions if isinstance(entry, Held) else ())
    return [held for key, held in book.held.items() if key in found]


def calling_named(book: Book, name: str, side: str | None = None) -> Calling:
    """Raises `ValueError` for a name that the book cannot make a role of."""
    calling = book.role_names.calling(name, side)
    if side is None:
        book.role_names.check_side(name)
    try:
        book.check(*calling)
    except ValueError as error:
        raise ValueError(f"{name!r}: {error}") from None
    return calling


def chosen_deck(book: Book) -> Deck:
    """Also checks each setup that a host has written, chosen or not."""
    settings, mistakes = book.settings, Mistakes()
    decks = {}
    for key, setup in book.setups.items():
        if book.tables[key].own or (key == settings.setup and not settings.roles):
            with mistakes.noted():
                decks[key] = _deck(book, setup)
    mistakes.refuse()
    if settings.roles and settings.setup != Settings.model_fields["setup"].default:
        problem = "`roles` is set too, and would be dealt in its place; give roles = [] with it"
        raise mistake(SETTINGS, ["setup"], problem)
    if settings.roles:
        return _own_deck(book)
    if settings.setup not in decks:
        hint = suggestion(settings.setup, book.setups)
        raise mistake(SETTINGS, ["setup"], f"there is no setup {settings.setup!r}; {hint}")
    return decks[settings.setup]


def _own_deck(book: Book) -> Deck:
    problems: list[str] = []
    deck = Deck(None, _callings(book, book.settings.roles, problems))
    refuse(mistake(SETTINGS, ["roles"], problem) for problem in problems or _unplayable(book, deck))
    return deck


def _deck(book: Book, setup: Setup) -> Deck:
    problems: dict[str, list[str]] = {"roles": [], "one_of": [], "extra": []}
    deck = Deck(
        setup.key,
        _callings(book, setup.roles, problems["roles"]),
        [_callings(book, row, problems["one_of"]) for row in setup.one_of or [()]],
        _callings(book, setup.extra, problems["extra"]),
    )
    if not any(problems.values()):
        problems["roles"] = _unplayable(book, deck)
    elif book.tables.left_out and not book.tables[setup.key].own:
        problem = f"the setup {setup.key!r} deals a role that is left out"
        raise mistake(SETTINGS, ["setup"], f"{problem}; choose another, or give `roles`")
    table = book.tables[setup.key]
    refuse(table.mistake(problem, field) for field, found in problems.items() for problem in found)
    return deck


def _callings(book: Book, names: Sequence[str], problems: list[str]) -> list[Calling]:
    found = {}
    for name in dict.fromkeys(names):
        try:
            found[name] = calling_named(book, name)
        except ValueError as error:
            problems.append(str(error))
    return [found[name] for name in names if name in found]


def _unplayable(book: Book, deck: Deck) -> list[str]:
    if deck.seats[0] < FEWEST:
        return [f"a game needs at least {FEWEST} roles, and this has {deck.seats[0]}"]
    for row in deck.one_of:
        if not any(book.sides[calling.side].hostile for calling in (*deck.roles, *row)):
            return ['no role is hostile, so the town has won already; add one, such as "Goon"']
        dealt = enumerate((*deck.roles, *row))
        units = {str(seat): Unit(str(seat), *calling, calling) for seat, calling in dealt}
        if (won := victory(World(book, State(units)))) and won.side:
            return [f"{book.sides[won.side].name} would have won at the deal; add other roles"]
    return []
