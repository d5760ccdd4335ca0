"""What in a host's rules for the guild loads, but cannot work."""

from collections.abc import Iterator

from moderator.engine.datafiles import suggestion
from moderator.games.dungeon.book import Book
from moderator.games.dungeon.campaign.characters import starting_spells
from moderator.games.dungeon.campaign.entries import GUILD
from moderator.games.dungeon.campaign.hall import charter
from moderator.games.dungeon.world.entries import Destination


def doubts(book: Book) -> Iterator[str]:
    table, rules, spells = book.tables[GUILD], charter(book), starting_spells(book)
    for key in rules.starting_items:
        if key not in book.wares:
            problem = f"there is no item {key!r}, so nobody gets it; {suggestion(key, book.wares)}"
            yield str(table.mistake(problem, "starting_items"))
    if (key := rules.starting_spell) and key not in spells:
        problem = f"{key!r} is no starting spell, so nobody gets it; {suggestion(key, spells)}"
        yield str(table.mistake(problem, "starting_spell"))
    for key, ware in book.wares.items():
        if ware.stocked and not ware.price.at(ware.tiers[0])[0]:
            yield str(
                book.tables[key].mistake("the store sells nothing without a price", "stocked")
            )
    if not book.all(Destination):
        yield "there is no map, so nobody can leave the guild"
