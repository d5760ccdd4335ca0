"""Free questions about the guild and the catalogue."""

from contextlib import suppress

from moderator.engine.orders import Note, OrderError, Said
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign.entries import Upgrade
from moderator.games.dungeon.campaign.orders.clauses import evened, without, word
from moderator.games.dungeon.campaign.orders.naming import attribute, named
from moderator.games.dungeon.world.entries import Destination
from moderator.reading.names import Names

_LONGEST = 80  # characters of a question


def answer(book: Book, text: str) -> list[Note]:
    """For one who is in the guild."""
    asked = evened(text.strip(" ?!.\n"))
    return [Note("guild_help")] if word("help").fullmatch(asked) else about(book, Said(text))


def about(book: Book, said: Said) -> list[Note]:
    """An entry's card. What monsters can do is left for players to find out."""
    asked = evened(said.text.strip(" ?!.\n"))
    if not said.in_thread and word("stock").fullmatch(asked):
        return [Note("see_status")]
    found = word("about").match(asked)
    if found and not said.in_thread and len(asked) <= _LONGEST:
        with suppress(OrderError):
            subject = without(asked[found.end() :], "article", "does")
            if attribute(book, subject):
                return [Note("attributes")]
            return [Note("card", {"thing": book.derived(_subjects).one(subject)})]
    return []


def _subjects(book: Book) -> Names[str]:
    return named(book, (*book.wares, *book.statuses, *book.all(Upgrade), *book.all(Destination)))
